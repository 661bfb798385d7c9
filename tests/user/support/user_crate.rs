//! A user's crate outside this checkout, built by real Cargo.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use tempfile::TempDir;

/// The crates share a target folder, to build syn once, so they take turns.
static TARGET_FOLDER: Mutex<()> = Mutex::new(());

pub struct UserCrate {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

pub struct Outcome {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl UserCrate {
    /// A program that depends on gogrow under the name `dependency`.
    pub fn new(dependency: &str, main: &str) -> Self {
        let turn = TARGET_FOLDER.lock().unwrap_or_else(PoisonError::into_inner);
        let this = Self { folder: TempDir::new().unwrap(), _turn: turn };
        let checkout = env!("CARGO_MANIFEST_DIR");
        let manifest = format!(
            "[package]\nname = \"user\"\nedition = \"2021\"\n\n\
             [dependencies]\n{dependency} = {{ package = \"gogrow\", path = {checkout:?} }}\n"
        );
        write(&this.path("Cargo.toml"), manifest);
        write(&this.path("Cargo.lock"), fs::read(Path::new(checkout).join("Cargo.lock")).unwrap());
        write(&this.path("src/main.rs"), main);
        this
    }

    pub fn with_containers(self) -> Self {
        let manifest = fs::read_to_string(self.path("Cargo.toml")).unwrap();
        write(&self.path("Cargo.toml"), manifest.replace(" }", ", features = [\"alloc\"] }"));
        self
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn run(&self, variables: &[(&str, &str)]) -> Outcome {
        self.cargo("run", variables)
    }

    pub fn cargo(&self, subcommand: &str, variables: &[(&str, &str)]) -> Outcome {
        let output = Command::new(env!("CARGO"))
            .args(subcommand.split(' '))
            .args(["--verbose", "--offline", "--color=never"])
            .current_dir(self.folder.path())
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("user-crates"))
            .env_remove("GOGROW_GO")
            .env_remove("GOGROW_GOROOT")
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        Outcome {
            succeeded: output.status.success(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    #[track_caller]
    pub fn printed(&self) -> &str {
        assert!(self.succeeded, "{}", self.stderr);
        self.stdout.trim()
    }

    pub fn rebuilt_gogrow(&self) -> bool {
        self.stderr.contains("Compiling gogrow v")
    }

    #[track_caller]
    pub fn assert_refused(&self, parts: &[&str]) {
        assert!(!self.succeeded && !self.stderr.contains("stack backtrace"), "{}", self.stderr);
        assert!(!self.stderr.contains("__private"), "{}", self.stderr);
        for part in parts {
            assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr);
        }
    }
}

/// Writes a file, and the folders above it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}
