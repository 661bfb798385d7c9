//! Building the user's packages as their own `go build` would.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use gogrow::Arch;
use serde::Deserialize;

use super::process::stream;
use super::{Toolchain, unrecognised};
use crate::flags::BuildFlags;

/// A toolchain, set up for one system and architecture.
#[derive(Clone)]
pub struct Build<'toolchain> {
    pub toolchain: &'toolchain Toolchain,
    pub arch: Arch,
    pub os: String,
    tags: Option<String>,
    /// Whether cgo is kept on where Go would turn it off for a cross-compilation.
    keeps_cgo: bool,
}

/// What `go list` tells about a package.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "PascalCase")]
pub struct Package {
    pub import_path: String,
    pub name: String,
    pub dir: PathBuf,
    /// The compiled package.
    pub export: Option<PathBuf>,
    pub standard: bool,
    /// Whether it is listed only because another imports it.
    pub dep_only: bool,
    pub go_files: Vec<String>,
    pub cgo_files: Vec<String>,
    pub deps: Vec<String>,
}

impl Toolchain {
    pub fn build(&self, arch: Arch, flags: &BuildFlags) -> Build<'_> {
        let is_chosen = self.setting("GOOS") != self.host_os
            || std::env::var_os("GOOS").is_some_and(|os| !os.is_empty());
        let usual = if is_chosen { self.setting("GOOS") } else { self.usual_os(arch) };
        let os = flags.os.clone().unwrap_or(usual.to_owned());
        Build { toolchain: self, arch, os, tags: flags.tags.clone(), keeps_cgo: false }
    }
}

impl Build<'_> {
    /// The flags in `GOFLAGS`, each with one dash.
    pub fn user_flags(&self) -> Vec<String> {
        let flags = shlex::split(self.toolchain.setting("GOFLAGS")).unwrap_or_default();
        flags.iter().map(|flag| format!("-{}", flag.trim_start_matches('-'))).collect()
    }

    /// `go list` or `go build`.
    pub fn go(&self, subcommand: &str) -> Command {
        let mut command = self.toolchain.go();
        command.env("GOOS", &self.os).env("GOARCH", self.arch.name()).arg(subcommand);
        command.args(self.tags.iter().map(|tags| format!("-tags={tags}")));
        if self.keeps_cgo {
            command.env("CGO_ENABLED", "1");
        }
        // That would let Go rewrite go.mod.
        if self.user_flags().iter().any(|flag| flag == "-mod=mod") {
            command.arg("-mod=readonly");
        }
        command
    }

    /// Runs `command`, and hands `read` what the compiler prints.
    pub fn compile(
        &self,
        command: &mut Command,
        read: &mut dyn FnMut(&str) -> bool,
    ) -> Result<String> {
        let printed = stream(command, read);
        if !self.keeps_cgo {
            return printed;
        }
        printed.with_context(|| {
            format!(
                "your build uses cgo, so {}/{} needs a C compiler in CC, or CGO_ENABLED=0 if you \
                 build it without",
                self.os, self.arch
            )
        })
    }

    /// Runs a `go list` command on `patterns`.
    pub fn list(
        &self,
        command: &mut Command,
        patterns: &[&str],
        read: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Vec<Package>> {
        if let Some(flag) = patterns.iter().find(|pattern| pattern.starts_with('-')) {
            bail!("{flag} is no package");
        }
        let printed = self.compile(command.arg("-json").args(patterns), read)?;
        let packages = serde_json::Deserializer::from_str(&printed).into_iter();
        packages.collect::<Result<_, _>>().context(unrecognised("`go list`"))
    }

    /// The build for `patterns`. Go turns cgo off when it cross-compiles, and then picks other
    /// files than the user's own build does. Where it would, this keeps cgo on.
    pub fn with_cgo_for(&self, patterns: &[&str]) -> Result<Self> {
        let toolchain = self.toolchain;
        let is_native = self.os == toolchain.host_os && self.arch.name() == toolchain.host_arch;
        if is_native || toolchain.setting("CGO_ENABLED") != "1" {
            return Ok(self.clone());
        }
        let files = |cgo| -> Result<Vec<Vec<String>>> {
            let mut command = self.go("list");
            command.args(["-e", "-deps"]).env("CGO_ENABLED", cgo);
            let own = self.list(&mut command, patterns, &mut |_| false)?.into_iter();
            let own = own.filter(|package| !package.standard);
            Ok(own.map(|package| [package.go_files, package.cgo_files].concat()).collect())
        };
        // `go list` has `-deps` from 1.11.
        let can_tell = toolchain.version >= Some(gogrow::Release::Go1_11.into());
        Ok(Self { keeps_cgo: !can_tell || files("0")? != files("1")?, ..self.clone() })
    }
}
