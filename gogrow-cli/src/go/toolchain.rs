//! Finding a `go` command, and what it says about itself.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use gogrow::__private::{CATALOG, Version};
use gogrow::{Arch, Checkout, Release, SizeClasses};
use gogrow_core::internal::is_patched;
use tempfile::TempDir;

use super::flags::{self, Flag};
use super::process::{run, scratch_folder};

#[derive(Default)]
pub struct Toolchain {
    /// `None` for the `go` on `PATH`.
    root: Option<PathBuf>,
    /// The file that the user has chosen, in a tree that has several tables of size classes.
    table_file: Option<PathBuf>,
    /// Whether it builds without any of the user's settings.
    is_isolated: bool,
    /// For Go's temporary files and ours.
    pub scratch: PathBuf,
    /// It deletes that folder when it is dropped.
    _guard: Option<TempDir>,
    pub host_os: String,
    pub host_arch: String,
    pub version: Option<Version>,
    /// What `go env` prints, if this is the user's toolchain.
    settings: HashMap<String, String>,
    /// What is left of the user's `GOFLAGS`.
    pub flags: Vec<Flag>,
}

impl Toolchain {
    /// Exactly the Go in `root`, or on `PATH`, for programs of gogrow's own.
    pub fn isolated(root: Option<&Path>) -> Result<Self> {
        Self::start(root, true)
    }

    /// The Go whose tree or table is at `path`, or else the one that the user's `go build` would use
    /// in this folder.
    pub fn of_user(path: Option<&Path>) -> Result<Self> {
        let table_file = path.filter(|path| Self::is_table(path));
        let root = table_file.map(Checkout::open).transpose()?.and_then(|checkout| checkout.root);
        let mut toolchain = Self::start(root.as_deref().or(path), false)?;
        toolchain.table_file = table_file.map(Path::to_owned);
        let mut command = toolchain.go();
        command.args(["env", "-json"]);
        // `GOFLAGS="-ldflags=-s -w"` holds a `-w` of its own, which `go env` would take for itself.
        if toolchain.version >= Some(Release::Go1_13.into()) {
            command.args(["-w=false", "-u=false"]);
        }
        let printed = run(&mut command)?;
        toolchain.settings = serde_json::from_str(&printed).context(unrecognised("`go env`"))?;
        toolchain.flags = flags::for_building(toolchain.setting("GOFLAGS"))?;
        Ok(toolchain)
    }

    fn start(root: Option<&Path>, is_isolated: bool) -> Result<Self> {
        let root = root.map(std::path::absolute).transpose()?;
        let advice = match root.as_deref().map(Path::display) {
            Some(root) => format!("no working Go in {root}; give a tree that has bin/go"),
            None => "no working `go` on PATH; install Go, or give --goroot".to_owned(),
        };
        let folder = scratch_folder()?;
        let scratch = folder.path().to_owned();
        let _guard = Some(folder);
        let toolchain = Self { root, is_isolated, scratch, _guard, ..Self::default() };
        // As in "go version go1.22.3 linux/amd64".
        let banner = run(toolchain.go().arg("version").env("GOFLAGS", flags::join([])));
        let banner = banner.context(advice)?;
        let platform = banner.split_whitespace().rev().find_map(|word| word.split_once('/'));
        let (os, arch) =
            platform.context(format!("`go version` names no platform in {banner:?}"))?;
        let version = Version::find(&banner);
        Ok(Self { host_os: os.into(), host_arch: arch.into(), version, ..toolchain })
    }

    pub fn go(&self) -> Command {
        let program = self.root.as_ref().map_or("go".into(), |root| root.join("bin").join("go"));
        let mut command = Command::new(program);
        command.env("GOTMPDIR", &self.scratch);
        if let Some(root) = &self.root {
            command.env("GOROOT", root);
        }
        // Else a go.mod may make it hand over to another Go.
        if self.is_isolated || self.root.is_some() {
            command.env("GOTOOLCHAIN", "local");
        }
        // Flags such as -race and -gcflags=-N turn the stack buffer off.
        if self.is_isolated {
            command.env("GOENV", "off").env("GOFLAGS", "");
            command.env("GO111MODULE", "off").env("CGO_ENABLED", "0");
        }
        command
    }

    /// Whether `path` names a Go by one of its tables of size classes.
    pub fn is_table(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        name.to_string_lossy().starts_with("sizeclasses") && path.is_file()
    }

    /// Its size classes, unless they are those of its release.
    pub fn patched_table(&self) -> Result<Option<&'static SizeClasses>> {
        let path = self.table_file.as_deref().unwrap_or(Path::new(self.setting("GOROOT")));
        let own = Checkout::open(path)?.table.leak();
        let go = CATALOG.with_table(self.release()?, Arch::default(), own);
        Ok(is_patched(&go).then_some(own))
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
