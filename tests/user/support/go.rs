//! Real Go, for the tests that are ignored without it.

use std::path::{Path, PathBuf};
use std::process::Command;

use gogrow::slices::GoRuntime;
use gogrow::{Arch, Checkout, Release, Runtime};
use tempfile::TempDir;

/// The toolchains in `GO_TREES`, which is the output of `scripts/install-go`.
pub fn trees() -> Vec<(Release, PathBuf)> {
    let tree = |root: &str| (Checkout::open(root).unwrap().release().unwrap(), root.into());
    let trees: Vec<_> = std::env::var("GO_TREES").unwrap().lines().map(tree).collect();
    assert!(!trees.is_empty());
    trees
}

pub fn tree(release: Release) -> PathBuf {
    trees().into_iter().find(|(installed, _)| *installed == release).unwrap().1
}

/// A release on amd64 or 386, for the containers.
pub struct Go<const MINOR: u32, const IS_386: bool = false>;

impl<const MINOR: u32, const IS_386: bool> GoRuntime for Go<MINOR, IS_386> {
    const RUNTIME: Runtime = match Release::from_minor(MINOR) {
        Ok(release) => gogrow::runtime(release, if IS_386 { Arch::I386 } else { Arch::Amd64 }),
        Err(_) => panic!(),
    };
}

/// What a program of one file prints.
pub fn run(root: &Path, arch: Arch, source: &str) -> String {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("main.go"), source).unwrap();
    let mut go = Command::new(root.join("bin/go"));
    go.args(["run", "main.go"]).current_dir(&folder).env("GOROOT", root).env("GOARCH", arch.name());
    let output =
        go.envs([("CGO_ENABLED", "0"), ("GOFLAGS", ""), ("GO111MODULE", "off")]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
