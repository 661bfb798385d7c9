//! Finding a `go` command, and running it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use gogrow::{Arch, Version};

/// A failing command's output is cut to this many lines.
const SHOWN_LINES: usize = 8;

pub struct Toolchain {
    /// `None` for the `go` on `PATH`.
    root: Option<PathBuf>,
    pub host_os: String,
    pub host_arch: String,
    pub version: Option<Version>,
}

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Toolchain {
    pub fn find(root: Option<&Path>) -> Result<Self> {
        let root = root.map(std::path::absolute).transpose()?;
        let advice = match &root {
            Some(root) => {
                format!("no working Go in {}; give --goroot a tree that has bin/go", root.display())
            }
            None => "no working `go` on PATH; install Go, or give --goroot".to_owned(),
        };
        let mut toolchain =
            Self { root, host_os: String::new(), host_arch: String::new(), version: None };
        // As in "go version go1.22.3 linux/amd64". A go.mod nearby must not swap the toolchain.
        let banner =
            run(toolchain.go().arg("version").env("GOTOOLCHAIN", "local")).context(advice)?.stdout;
        let (os, arch) =
            banner.split_whitespace().rev().find_map(|word| word.split_once('/')).with_context(
                || format!("`go version` printed {:?}, which names no platform", banner.trim()),
            )?;
        (toolchain.host_os, toolchain.host_arch, toolchain.version) =
            (os.into(), arch.into(), Version::find(&banner));
        Ok(toolchain)
    }

    pub fn go(&self) -> Command {
        let Some(root) = &self.root else { return Command::new("go") };
        let mut command = Command::new(root.join("bin").join("go"));
        command.env("GOROOT", root);
        command
    }

    /// The `go` command, set to build for `arch`.
    pub fn go_for(&self, arch: Arch) -> Command {
        let os = match arch {
            Arch::Wasm => "js",
            _ if arch.name() == self.host_arch => &self.host_os,
            _ => "linux",
        };
        let mut command = self.go();
        command.env("GOOS", os).env("GOARCH", arch.name());
        command
    }
}

/// Runs a command that must succeed.
pub fn run(command: &mut Command) -> Result<Printed> {
    let name = Path::new(command.get_program())
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let output =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot start `{name}`"))?;
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    if !output.status.success() {
        let shown: Vec<&str> = stderr.lines().take(SHOWN_LINES).collect();
        bail!("`{name}` failed ({})\n{}", output.status, shown.join("\n"));
    }
    Ok(Printed { stdout, stderr })
}
