//! Building the user's packages as their own `go build` would.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use gogrow::Arch;
use serde::{Deserialize, Serialize};

use super::process::{Reader, stream};
use super::{Toolchain, flags, unrecognised};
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
    /// The package whose tests it is built for.
    pub for_test: Option<String>,
    pub go_files: Vec<String>,
    pub cgo_files: Vec<String>,
    test_go_files: Vec<String>,
    x_test_go_files: Vec<String>,
    /// What the compiler is given: the Go files, and what cgo has made of the others.
    pub compiled_go_files: Vec<PathBuf>,
    pub imports: Vec<String>,
    pub import_map: BTreeMap<String, String>,
    pub module: Module,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "PascalCase")]
pub struct Module {
    /// The `go` line of its go.mod.
    pub go_version: String,
}

impl Package {
    /// The import path without the `[p.test]` that marks a build for a test or for a profile.
    pub fn path(&self) -> &str {
        plain_path(&self.import_path)
    }

    /// Whether it is the `main` that Go generates to run a package's tests.
    pub fn is_test_main(&self) -> bool {
        self.import_path.ends_with(".test")
            && self.go_files.iter().all(|file| Path::new(file).is_absolute())
    }

    pub fn imported_paths(&self) -> impl Iterator<Item = &str> {
        self.imports.iter().map(|import| plain_path(import))
    }
}

fn plain_path(import_path: &str) -> &str {
    import_path.split(' ').next().unwrap_or_default()
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct Overlay {
    #[serde(alias = "replace")]
    pub replace: BTreeMap<PathBuf, PathBuf>,
}

impl Toolchain {
    pub fn build(&self, arch: Arch, given: &BuildFlags) -> Build<'_> {
        let is_chosen = self.setting("GOOS") != self.host_os
            || std::env::var_os("GOOS").is_some_and(|os| !os.is_empty());
        let usual = if is_chosen { self.setting("GOOS") } else { self.usual_os(arch) };
        let os = given.os.clone().unwrap_or(usual.to_owned());
        Build { toolchain: self, arch, os, tags: given.tags.clone(), keeps_cgo: false }
    }
}

impl Build<'_> {
    /// The user's `-overlay`, which has Go read other files in place of some.
    pub fn overlay(&self) -> Result<Overlay> {
        let flag = self.toolchain.flags.iter().rfind(|flag| flag.name == "overlay");
        let file = flag.and_then(|flag| flag.value.as_ref()).filter(|file| !file.is_empty());
        let Some(file) = file else { return Ok(Overlay::default()) };
        let read = || anyhow::Ok(serde_json::from_str(&fs::read_to_string(file)?)?);
        read().with_context(|| format!("cannot read the overlay {file}"))
    }

    /// `go list` or `go build`.
    pub fn go(&self, subcommand: &str) -> Command {
        let mut command = self.toolchain.go();
        command.env("GOOS", &self.os).env("GOARCH", self.arch.name()).arg(subcommand);
        if let Some(tags) = &self.tags {
            command.arg(format!("-tags={tags}"));
        }
        if self.keeps_cgo {
            command.env("CGO_ENABLED", "1");
        }
        command.env("GOFLAGS", flags::join(&self.toolchain.flags));
        command
    }

    /// Runs `command`, and hands `read` what the compiler prints.
    pub fn compile(&self, command: &mut Command, read: Reader) -> Result<String> {
        let printed = stream(command, read);
        if !self.keeps_cgo {
            return printed;
        }
        let Self { os, arch, .. } = self;
        printed.context(format!(
            "your build uses cgo, so {os}/{arch} needs a C compiler in CC, or CGO_ENABLED=0 if you \
             build it without"
        ))
    }

    /// Runs a `go list` command on `patterns`.
    pub fn list(&self, go: &mut Command, patterns: &[&str], read: Reader) -> Result<Vec<Package>> {
        if let Some(flag) = patterns.iter().find(|pattern| pattern.starts_with('-')) {
            bail!("{flag} is no package");
        }
        let printed = self.compile(go.arg("-json").args(patterns), read)?;
        let packages = serde_json::Deserializer::from_str(&printed).into_iter();
        packages.collect::<Result<_, _>>().context(unrecognised("`go list`"))
    }

    /// Those of `paths` that are packages with a file in this build.
    pub fn existing(&self, paths: &[&str]) -> Result<Vec<String>> {
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        let listed = self.list(self.go("list").args(["-e", "-find"]), paths, &mut |_| false)?;
        let has_files = |package: &Package| {
            let Package { go_files, cgo_files, test_go_files, x_test_go_files, .. } = package;
            [go_files, cgo_files, test_go_files, x_test_go_files]
                .iter()
                .any(|files| !files.is_empty())
        };
        Ok(listed.into_iter().filter(has_files).map(|package| package.import_path).collect())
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
