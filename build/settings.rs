//! The variables that choose a project's own Go, and when Cargo must read them again.

use std::env::{self, VarError};
use std::path::Path;

use gogrow_core::Release;

use crate::source::{Checkout, choose_release};

const GO: &str = "GOGROW_GO";
const GOROOT: &str = "GOGROW_GOROOT";

/// Cargo reruns a build script on every build while a file that it watches is missing, and
/// `cargo build -v` prints that file's name. So the name is the reason.
const NEVER_WRITTEN: &str = "GOGROW_GOROOT names a Go tree, which is read afresh on every build \
                             (to stop that, see Quiet builds in gogrow's docs)";

// Cargo 1.85 does not rerun a build script for a change in the `[env]` of its config, but it does
// recompile one that reads the variable like this (rust-lang/cargo#10358).
const _: [Option<&str>; 2] = [option_env!("GOGROW_GO"), option_env!("GOGROW_GOROOT")];

pub struct Project {
    pub release: Release,
    pub checkout: Option<Checkout>,
}

impl Project {
    pub fn from_env(out_dir: &Path) -> Result<Self, String> {
        let mut named = None;
        let mut checkout = None;
        if let Some(text) = variable(GO)? {
            let release = Release::parse(text.trim());
            named = Some(release.map_err(|error| format!("{GO}={text:?}: {error}"))?);
        }
        if let Some(path) = variable(GOROOT)? {
            let opened = open_checkout(&path)?;
            // Cargo goes by dates, and a tree is often swapped for one with old dates.
            if opened.root.is_some() || Path::new(&path).is_dir() {
                watch(&out_dir.join(NEVER_WRITTEN))?;
            } else {
                watch(&opened.table_file)?;
            }
            checkout = Some(opened);
        }
        Ok(Self { release: choose_release(named, checkout.as_ref(), GO)?, checkout })
    }
}

fn variable(name: &str) -> Result<Option<String>, String> {
    println!("cargo::rerun-if-env-changed={name}");
    match env::var(name) {
        Ok(value) if !value.is_empty() => Ok(Some(value)),
        Ok(_) | Err(VarError::NotPresent) => Ok(None),
        Err(error) => Err(format!("{name}: {error}")),
    }
}

fn watch(path: &Path) -> Result<(), String> {
    match path.to_str() {
        // A line break would end the instruction, and start another.
        Some(text) if !text.contains('\n') => println!("cargo::rerun-if-changed={text}"),
        _ => return Err(format!("Cargo cannot watch {path:?}; use a path of plain text")),
    }
    Ok(())
}

fn open_checkout(path: &str) -> Result<Checkout, String> {
    if Path::new(path).is_relative() {
        return Err(format!(
            "{GOROOT}={path:?} is relative, but a build script runs in gogrow's folder, not in yours.\n\
             Give an absolute path, or put this in .cargo/config.toml:\n\
             [env]\n\
             {GOROOT} = {{ value = {path:?}, relative = true }}"
        ));
    }
    Checkout::open(path).map_err(|error| format!("{GOROOT}: {error}"))
}
