//! Finding the table and the release in a tree of Go's source.

use std::path::{Path, PathBuf};
use std::prelude::rust_2024::*;
use std::{format, fs};

use super::{Table, TableError, Version, read_text};
use crate::Release;

/// The folders that have held `sizeclasses.go`, below `src`: from 1.25, and before.
const HOMES: [&str; 2] = ["internal/runtime/gc", "runtime"];

/// What gogrow reads from a tree of Go's source. No Go binary is needed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checkout {
    /// The size classes.
    pub table: Table,
    /// The file that they come from.
    pub table_file: PathBuf,
    /// The folder that holds `src`, unless the file stands alone.
    pub root: Option<PathBuf>,
    /// The release that the tree names.
    pub version: Option<Version>,
    /// The files that were read in search of the release.
    pub version_files: Vec<PathBuf>,
}

impl Checkout {
    /// Reads a checkout, given its root, its `src` folder or a `sizeclasses.go`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let path = path.as_ref();
        let unreadable = |error| TableError::unreadable(path, &error);
        let resolved = fs::canonicalize(path).map_err(unreadable)?;
        // The path as given comes first, because a tree may hold links into another.
        let root = find_root(&std::path::absolute(path).map_err(unreadable)?)
            .or_else(|| find_root(&resolved));
        let mut version_files = Vec::new();
        let version = match &root {
            Some(root) => read_version(root, &mut version_files)?,
            None => None,
        };
        if let Some(Err(too_old)) = version.map(Version::nearest_release) {
            return Err(too_old.in_file(path));
        }
        let table_file = if resolved.is_dir() { find_table(path)? } else { path.to_owned() };
        Ok(Self { table: Table::read(&table_file)?, table_file, root, version, version_files })
    }

    /// The release whose rules apply. If gogrow cannot know, the error tells the user to say so
    /// with `setting`, such as `GOGROW_GO`.
    pub fn release(&self, setting: &str) -> Result<Release, TableError> {
        self.version.and_then(Version::release).ok_or_else(|| {
            let newest = Release::NEWEST;
            let problem = match self.version {
                Some(version) => {
                    format!("Go {version} is newer than {newest}, the newest that gogrow knows")
                }
                None => "no VERSION or goversion.go tells which Go release this belongs to".into(),
            };
            let cause = format!(
                "{problem}; set {setting} to the release whose rules apply, such as {newest}"
            );
            TableError::new(cause).in_file(&self.table_file)
        })
    }
}

impl Release {
    /// The release that the user `named` with `setting`, else the checkout's, else the standard one.
    #[doc(hidden)]
    pub fn choose(
        named: Option<Self>,
        checkout: Option<&Checkout>,
        setting: &str,
    ) -> Result<Self, TableError> {
        match (named, checkout) {
            (Some(release), _) => Ok(release),
            (None, Some(checkout)) => checkout.release(setting),
            (None, None) => Ok(Self::STANDARD),
        }
    }
}

fn find_root(path: &Path) -> Option<PathBuf> {
    for folder in path.ancestors() {
        if HOMES.iter().any(|home| folder.join("src").join(home).is_dir()) {
            return Some(folder.to_owned());
        }
        // What stands before `..` is not above the path.
        if folder.ends_with("..") {
            break;
        }
    }
    None
}

fn find_table(folder: &Path) -> Result<PathBuf, TableError> {
    let sources = [folder.join("src"), folder.to_owned()];
    let homes = sources.iter().flat_map(|src| HOMES.map(|home| src.join(home)));
    let mut found = homes.map(|home| home.join("sizeclasses.go")).filter(|file| file.exists());
    let cause = match (found.next(), found.next()) {
        (Some(only), None) => return Ok(only),
        (Some(one), Some(other)) => {
            format!(
                "holds both {} and {}; give the path of the right one",
                one.display(),
                other.display()
            )
        }
        (None, _) => format!(
            "no sizeclasses.go in src/{} or src/{}; give a Go checkout, its src folder or the file",
            HOMES[0], HOMES[1]
        ),
    };
    Err(TableError::new(cause).in_file(folder))
}

fn read_version(root: &Path, files_read: &mut Vec<PathBuf>) -> Result<Option<Version>, TableError> {
    type Reader = fn(&str) -> Option<Version>;
    let sources: [(&str, Reader); 2] = [
        ("VERSION", Version::find),
        ("src/internal/goversion/goversion.go", Version::in_goversion),
    ];
    for (name, read) in sources {
        let file = root.join(name);
        if file.exists() {
            let version = read(&read_text(&file)?);
            files_read.push(file);
            if version.is_some() {
                return Ok(version);
            }
        }
    }
    Ok(None)
}
