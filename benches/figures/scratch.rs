//! Throwaway crates to time Cargo on.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Scratch(TempDir);

impl Scratch {
    pub fn go_module() -> Self {
        let scratch = Self::empty();
        scratch.write("go.mod", "module peer\ngo 1.27\n");
        scratch
    }

    pub fn go(&self) -> Command {
        let root = goroot();
        let mut command = Command::new(root.join("bin/go"));
        command.env("GOROOT", root).env("CGO_ENABLED", "0").current_dir(&self.0);
        command
    }

    fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A library with these dependencies, at the versions in gogrow's lock file.
    pub fn library(dependencies: &str, source: &str) -> Self {
        let scratch = Self::empty();
        scratch.write(
            "Cargo.toml",
            &format!(
                "[package]\nname = \"user\"\nedition = \"2024\"\n[dependencies]\n{dependencies}"
            ),
        );
        scratch.write(
            "Cargo.lock",
            &fs::read_to_string(Path::new(CHECKOUT).join("Cargo.lock")).unwrap(),
        );
        scratch.write("src/lib.rs", source);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn remove(&self, folder: &str) {
        if self.path(folder).exists() {
            fs::remove_dir_all(self.path(folder)).unwrap();
        }
    }

    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command
            .args([subcommand, "--offline"])
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", self.path("target"));
        command
    }
}

pub fn gogrow_dependency(default_features: bool) -> String {
    format!("gogrow = {{ path = {CHECKOUT:?}, default-features = {default_features} }}")
}

/// The GOROOT of Go 1.27, which is installed if it is not there yet.
pub fn goroot() -> PathBuf {
    let installer = Path::new(CHECKOUT).join("scripts/install-go");
    std::env::var("BENCH_GOROOT")
        .unwrap_or_else(|_| crate::measure::output(Command::new(installer).arg("1.27")))
        .trim()
        .into()
}
