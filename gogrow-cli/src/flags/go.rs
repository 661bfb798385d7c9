//! The flags that choose a Go, and how it builds.

use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::Args;
use gogrow::__private::{CATALOG, choose_release};
use gogrow::{Arch, Checkout, Release, Runtime, SizeClasses};

use super::arch_parser;

#[derive(Args)]
pub struct GorootFlag {
    /// A Go checkout, its src folder or a sizeclasses.go, to take the size classes from
    #[arg(long, value_name = "PATH")]
    pub goroot: Option<PathBuf>,
}

impl GorootFlag {
    pub fn checkout(&self) -> Result<Option<Checkout>> {
        Ok(self.goroot.as_ref().map(Checkout::open).transpose()?)
    }
}

#[derive(Args)]
pub struct ReleaseFlag {
    /// The Go release whose rules apply [default: that of --goroot, else 1.27]
    #[arg(long, value_name = "RELEASE")]
    pub go: Option<Release>,
}

impl ReleaseFlag {
    /// Not `gogrow::DEFAULT`, which would depend on the variables at the time of installation.
    pub fn or_that_of(&self, checkout: Option<&Checkout>) -> Result<Release> {
        choose_release(self.go, checkout, "--go").map_err(Error::msg)
    }
}

#[derive(Args)]
pub struct ArchFlag {
    /// The GOARCH [default: amd64]
    #[arg(long, value_parser = arch_parser())]
    pub arch: Option<Arch>,
}

/// How Go builds the user's code, where that differs from their own `go build`.
#[derive(Args)]
pub struct BuildFlags {
    /// The GOOS to build your Go code for [default: as your go build]
    #[arg(long, value_name = "GOOS")]
    pub os: Option<String>,

    /// Build tags for your Go code, with commas between [default: as your go build]
    #[arg(long, value_name = "TAGS")]
    pub tags: Option<String>,
}

pub fn runtime(release: Release, arch: Arch, own_table: Option<&'static SizeClasses>) -> Runtime {
    match own_table {
        Some(table) => CATALOG.with_table(release, arch, table),
        None => gogrow::runtime(release, arch),
    }
}
