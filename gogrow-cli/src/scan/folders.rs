//! Files as the user sees them. The compiler names a file without its folder.

use std::collections::HashMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, PathBuf};

use anyhow::Result;

use super::compiler::Found;
use crate::go::Package;

pub struct Folders<'scan> {
    /// By import path. A folder is relative to the current one, if it is below that.
    shown: HashMap<&'scan str, PathBuf>,
    /// For a file's name, the packages that have such a file.
    owners: HashMap<&'scan str, Vec<&'scan Package>>,
}

impl<'scan> Folders<'scan> {
    pub fn new(packages: &[&'scan Package]) -> Result<Self> {
        // Go keeps the links in the path of the current folder, and this does not.
        let here = fs::canonicalize(".")?;
        let mut folders = Self { shown: HashMap::new(), owners: HashMap::new() };
        for &package in packages {
            let folder = fs::canonicalize(&package.dir).unwrap_or_default();
            let shown = folder.strip_prefix(&here).unwrap_or(&package.dir);
            folders.shown.insert(package.path(), shown.to_owned());
            for file in &package.go_files {
                folders.owners.entry(file).or_default().push(package);
            }
        }
        Ok(folders)
    }

    pub fn path(&self, package: &str, file: &str) -> String {
        self.shown[package].join(file).to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    /// The calls that a copy in `package` was inlined at, from the inside out. A file that could be
    /// of several packages stays without its folder.
    pub fn calls(&self, found: &Found, package: &str) -> Vec<String> {
        let mut calls = Vec::new();
        for (index, call) in found.positions.iter().enumerate().skip(1) {
            let is_outermost = index == found.positions.len() - 1;
            // Another package's generic code is compiled where it is used, under a name such as `lib.F[int]`.
            let is_instance_of = |owner: &Package| {
                found.function.starts_with(&format!("{}.", owner.name))
                    && found.function.contains('[')
            };
            let may_own = |owner: &&&Package| {
                owner.path() == package
                    || if is_outermost { is_instance_of(owner) } else { owner.name != "main" }
            };
            let owners = self.owners.get(call.file.as_str()).into_iter().flatten();
            let file = match Vec::from_iter(owners.filter(may_own))[..] {
                [only] => self.path(only.path(), &call.file),
                _ => call.file.clone(),
            };
            calls.push(format!("{file}:{}:{}", call.line, call.column));
        }
        calls
    }
}
