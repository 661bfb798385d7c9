//! Finding a `go` command, and what it says about itself.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use gogrow::__private::Version;
use gogrow::{Arch, Release};
use tempfile::TempDir;

use super::process::{run, scratch_folder};

pub struct Toolchain {
    /// `None` for the `go` on `PATH`.
    root: Option<PathBuf>,
    /// Whether it builds without any of the user's settings.
    is_isolated: bool,
    /// For Go's temporary files and ours.
    pub scratch: TempDir,
    pub host_os: String,
    pub host_arch: String,
    pub version: Option<Version>,
    /// What `go env` prints, if this is the user's toolchain.
    settings: HashMap<String, String>,
}

impl Toolchain {
    /// Exactly the Go in `root`, or on `PATH`, for programs of gogrow's own.
    pub fn isolated(root: Option<&Path>) -> Result<Self> {
        Self::start(root, true)
    }

    /// The Go in `root`, or else the one that the user's `go build` would use in this folder.
    pub fn of_user(root: Option<&Path>) -> Result<Self> {
        let mut toolchain = Self::start(root, false)?;
        let printed = run(toolchain.go().args(["env", "-json"]))?;
        toolchain.settings = serde_json::from_str(&printed).context(unrecognised("`go env`"))?;
        Ok(toolchain)
    }

    fn start(root: Option<&Path>, is_isolated: bool) -> Result<Self> {
        let root = root.map(std::path::absolute).transpose()?;
        let advice = match &root {
            Some(root) => {
                format!("no working Go in {}; give a tree that has bin/go", root.display())
            }
            None => "no working `go` on PATH; install Go, or give --goroot".to_owned(),
        };
        let (host_os, host_arch, version, settings) = Default::default();
        let scratch = scratch_folder()?;
        let mut toolchain =
            Self { root, is_isolated, scratch, host_os, host_arch, version, settings };
        // As in "go version go1.22.3 linux/amd64".
        let banner = run(toolchain.go().arg("version")).context(advice)?;
        let (os, arch) =
            banner.split_whitespace().rev().find_map(|word| word.split_once('/')).with_context(
                || format!("`go version` printed {:?}, which names no platform", banner.trim()),
            )?;
        (toolchain.host_os, toolchain.host_arch, toolchain.version) =
            (os.into(), arch.into(), Version::find(&banner));
        Ok(toolchain)
    }

    pub fn go(&self) -> Command {
        let program = self.root.as_ref().map_or("go".into(), |root| root.join("bin").join("go"));
        let mut command = Command::new(program);
        command
            .env("GOTMPDIR", self.scratch.path())
            .envs(self.root.iter().map(|root| ("GOROOT", root)));
        // Else a go.mod may make it hand over to another Go.
        if self.is_isolated || self.root.is_some() {
            command.env("GOTOOLCHAIN", "local");
        }
        // Flags such as -race and -gcflags=-N turn the stack buffer off.
        if self.is_isolated {
            command.envs([
                ("GOENV", "off"),
                ("GOFLAGS", ""),
                ("GO111MODULE", "off"),
                ("CGO_ENABLED", "0"),
            ]);
        }
        command
    }

    /// A variable of `go env`, or nothing.
    pub fn setting(&self, name: &str) -> &str {
        self.settings.get(name).map_or("", String::as_str)
    }

    /// The architecture that the user's `go build` builds for.
    pub fn arch(&self) -> Result<Arch> {
        Arch::parse(self.setting("GOARCH"))
            .with_context(|| format!("GOARCH={}", self.setting("GOARCH")))
    }

    /// A system that Go has for `arch`, if the user names none.
    pub fn usual_os(&self, arch: Arch) -> &str {
        match arch {
            Arch::Wasm => "js",
            _ if arch.name() == self.host_arch => &self.host_os,
            _ => "linux",
        }
    }

    pub fn known_version(&self) -> Result<Version> {
        self.version.context("this Go does not say which release it is")
    }

    /// Its release, if gogrow knows that.
    pub fn release(&self) -> Result<Release> {
        Ok(self.known_version()?.known_release()?)
    }
}

pub fn unrecognised(what: &str) -> String {
    format!("gogrow does not recognise the output of {what}")
}
