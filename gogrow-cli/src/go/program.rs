//! Building a one-file Go program, and running it on any architecture.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use gogrow::Arch;

use super::Toolchain;
use super::process::run;

/// Where releases have kept the script that runs wasm under node, newest first.
const WASM_LOADERS: [&str; 3] =
    ["lib/wasm/wasm_exec_node.js", "misc/wasm/wasm_exec_node.js", "misc/wasm/wasm_exec.js"];

/// What the program in `source` prints.
pub fn output_of(toolchain: &Toolchain, arch: Arch, source: &str) -> Result<String> {
    let binary = toolchain.scratch.join("cases.exe");
    fs::write(toolchain.scratch.join("main.go"), source)?;
    let mut build = toolchain.go();
    build.args(["build", "-o"]).arg(&binary).arg("main.go").current_dir(&toolchain.scratch);
    build.env("GOOS", toolchain.usual_os(arch)).env("GOARCH", arch.name());
    run(&mut build).context("Go cannot build the test program")?;
    run(&mut launcher(toolchain, arch, &binary)?).context("cannot run the test program")
}

fn launcher(toolchain: &Toolchain, arch: Arch, binary: &Path) -> Result<Command> {
    let runs_natively = arch.name() == toolchain.host_arch
        || (arch == Arch::I386 && toolchain.host_arch == "amd64" && toolchain.host_os == "linux");
    if runs_natively {
        return Ok(Command::new(binary));
    }
    let mut command = if arch == Arch::Wasm { node(toolchain)? } else { qemu(arch) };
    command.arg(binary);
    Ok(command)
}

fn node(toolchain: &Toolchain) -> Result<Command> {
    let root = run(toolchain.go().args(["env", "GOROOT"]))?;
    let mut loaders = WASM_LOADERS.iter().map(|loader| PathBuf::from(root.trim_end()).join(loader));
    let loader =
        loaders.find(|loader| loader.exists()).context("this Go has no wasm_exec_node.js")?;
    let mut command = Command::new("node");
    // The loader copies the environment into a few kilobytes, and fails if it does not fit.
    command.arg(loader).env_clear();
    if let Some(path) = std::env::var_os("PATH") {
        command.env("PATH", path);
    }
    Ok(command)
}

fn qemu(arch: Arch) -> Command {
    let name = match arch {
        Arch::I386 => "i386",
        Arch::Amd64 => "x86_64",
        Arch::Arm64 => "aarch64",
        Arch::Loong64 => "loongarch64",
        Arch::Mipsle => "mipsel",
        Arch::Mips64le => "mips64el",
        _ => arch.name(),
    };
    Command::new(format!("qemu-{name}"))
}
