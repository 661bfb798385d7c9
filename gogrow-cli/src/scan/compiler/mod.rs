//! What Go's compiler says about the appends and conversions that it builds.
//!
//! None of it is a stable interface, so `gogrow verify` checks each new compiler.

mod dump;
mod flags;
mod flow;
mod form;
mod function;
#[cfg(test)]
mod tests;
mod tree;

use anyhow::{Context, Result, ensure};
pub use dump::Dump;
pub use flags::Buffers;
pub use flow::Signs;
pub use form::Form;
pub use function::Found;
use indicatif::{ProgressBar, ProgressFinish};
pub use tree::{LAST_COLUMN, Position};

use crate::go::{Build, Package, unrecognised};

pub struct Compilation {
    /// Each comes after those that it imports.
    pub packages: Vec<Package>,
    pub dump: Dump,
    pub buffers: Buffers,
}

/// Compiles the packages and their tests. `go list -export` does that without linking, and tells
/// where each compiled package is.
pub fn compile(build: &Build, patterns: &[&str]) -> Result<Compilation> {
    let (flags, buffers) = flags::for_scan(&build.toolchain.flags)?;
    let progress =
        ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear).with_message("compiling");
    progress.enable_steady_tick(std::time::Duration::from_millis(100));
    let mut dump = Dump::default();
    let mut count = 0;
    let mut command = build.go("list");
    command.args(["-export", "-compiled", "-deps", "-test"]).args(flags);
    let listed = build.list(&mut command, patterns, &mut |line| {
        if let Some(package) = line.strip_prefix("# ") {
            count += 1;
            progress.set_message(format!("package {count}: {package}"));
        }
        dump.read(line)
    });
    let mut packages = listed.context("the packages or their tests do not build")?;
    packages.retain(|package| !package.is_test_main());
    for package in &mut packages {
        // Before Go 1.20 the list has assembly files too (golang/go#28749).
        package.compiled_go_files.retain(|file| file.extension().is_none_or(|kind| kind == "go"));
    }
    dump.close_package();
    let is_named = |package: &Package| !package.dep_only;
    ensure!(packages.iter().any(is_named), "{} names no Go package", patterns.join(" "));
    ensure!(!dump.is_strange, unrecognised("Go's compiler"));
    Ok(Compilation { packages, dump, buffers })
}
