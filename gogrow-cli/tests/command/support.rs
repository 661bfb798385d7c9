//! Running the command.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use gogrow::{Checkout, Release};
use serde_json::Value;
use tempfile::TempDir;

pub fn gogrow(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gogrow"));
    command.args(shlex::split(arguments).unwrap()).env_remove("CLICOLOR_FORCE");
    command
}

/// Checks the exit status, and gives standard output, or standard error for status 2.
#[track_caller]
pub fn exits(status: i32, command: &mut Command) -> String {
    let Output { status: actual, stdout, stderr } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(actual.code(), Some(status), "{command:?}\n{stdout}\n{stderr}");
    if status == 2 { stderr } else { stdout }
}

/// The toolchains in `GO_TREES`, which is the output of `scripts/install-go`. The last must be the
/// newest release.
pub fn trees() -> Vec<(Release, PathBuf)> {
    let tree = |root: &str| (Checkout::open(root).unwrap().release().unwrap(), root.into());
    let trees: Vec<_> = env::var("GO_TREES").unwrap().lines().map(tree).collect();
    assert_eq!(trees.last().unwrap().0, Release::NEWEST);
    trees
}

pub fn tree(release: Release) -> PathBuf {
    trees().into_iter().find(|(installed, _)| *installed == release).unwrap().1
}

pub fn newest() -> PathBuf {
    tree(Release::NEWEST)
}

/// A folder with these files in it.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The command in `module`, with the Go in `root`, which may fetch nothing.
pub fn with_go(root: &Path, module: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = gogrow(arguments);
    command.arg("--goroot").arg(root).current_dir(module);
    command.envs([("CGO_ENABLED", "0"), ("CC", "gcc"), ("GOFLAGS", ""), ("GOPROXY", "off")]);
    command
}

/// The Go in `root` itself, in `module`.
pub fn go(root: &Path, module: impl AsRef<Path>) -> Command {
    let mut command = Command::new(root.join("bin/go"));
    command.current_dir(module).env("GOROOT", root);
    command.envs([("CGO_ENABLED", "0"), ("GOFLAGS", ""), ("GOPROXY", "off")]);
    command
}

/// A module in `tests/testdata`.
pub fn testdata(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/testdata").join(path)
}

/// What a scan lists.
pub fn sites(command: &mut Command) -> Vec<Value> {
    serde_json::from_str(&exits(0, command.arg("--json"))).unwrap()
}

/// These fields of each site, with spaces between.
pub fn fields(sites: &[Value], names: &str) -> Vec<String> {
    let line = |site: &Value| {
        let values = names.split(' ').map(|name| site[name].to_string().replace('"', ""));
        Vec::from_iter(values).join(" ")
    };
    sites.iter().map(line).collect()
}
