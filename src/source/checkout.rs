//! Finding the table and the release in a tree of Go's source.

use std::fs;
use std::path::{Path, PathBuf};

use gogrow_core::Release;

use super::{Table, TableError, Version, read_text};

/// The folders that have held `sizeclasses.go`, below `src`: from 1.25, and before.
const HOMES: [&str; 2] = ["internal/runtime/gc", "runtime"];

/// What gogrow reads from a tree of Go's source. No Go binary is needed.
#[derive(Clone, Debug)]
pub struct Checkout {
    /// The size classes.
    pub table: Table,
    /// The file that they come from.
    pub table_file: PathBuf,
    /// The folder that holds `src`, unless the file stands alone.
    pub root: Option<PathBuf>,
    version: Option<Version>,
}

impl Checkout {
    /// Reads a checkout, given its root, its `src` folder or a `sizeclasses.go`.
    ///
    /// ```no_run
    /// use gogrow::{Arch, Checkout, Runtime};
    ///
    /// let checkout = Checkout::open("third_party/go")?;
    /// let go = Runtime::new(checkout.release()?, Arch::Amd64, checkout.table.leak());
    /// # Ok::<(), gogrow::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Table::read`], and for a tree with no table, with several, or from before Go 1.9.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let path = path.as_ref();
        let unreadable = |error| TableError::unreadable(path, error);
        let resolved = fs::canonicalize(path).map_err(unreadable)?;
        // The path as given comes first, because a tree may hold links into another.
        let root = find_root(&std::path::absolute(path).map_err(unreadable)?)
            .or_else(|| find_root(&resolved));
        let version = root.as_deref().map_or(Ok(None), read_version)?;
        if let Some(Err(too_old)) = version.map(Version::nearest_release) {
            return Err(too_old.in_file(path));
        }
        let table_file = if resolved.is_dir() { find_table(path)? } else { path.to_owned() };
        Ok(Self { table: Table::read(&table_file)?, table_file, root, version })
    }

    /// The release that the tree says it is.
    ///
    /// # Errors
    ///
    /// If it names none, or one that is newer than gogrow knows.
    pub fn release(&self) -> Result<Release, TableError> {
        let unnamed = "no VERSION or goversion.go tells which Go release this belongs to";
        let version = self.version.ok_or_else(|| TableError::new(unnamed));
        version.and_then(Version::known_release).map_err(|error| error.in_file(&self.table_file))
    }
}

/// The version that `checkout` names, whether gogrow knows it or not.
pub fn version_of(checkout: &Checkout) -> Option<Version> {
    checkout.version
}

/// The release that the user `named` with `setting`, else the checkout's, else the standard one.
///
/// # Errors
///
/// If the checkout's is needed, and it names none that gogrow knows.
pub fn choose_release(
    named: Option<Release>,
    checkout: Option<&Checkout>,
    setting: &str,
) -> Result<Release, String> {
    match (named, checkout) {
        (Some(release), _) => Ok(release),
        (None, Some(checkout)) => checkout.release().map_err(|error| {
            let newest = Release::NEWEST;
            format!("{error}; set {setting} to the release whose rules apply, such as {newest}")
        }),
        (None, None) => Ok(Release::STANDARD),
    }
}

fn find_root(path: &Path) -> Option<PathBuf> {
    for folder in path.ancestors() {
        if !tables_in(&folder.join("src")).is_empty() {
            return Some(folder.to_owned());
        }
        // What stands before `..` is not above the path.
        if folder.ends_with("..") {
            break;
        }
    }
    None
}

/// `sizeclasses.go`, and any `sizeclasses_NAME.go` that a fork picks with build tags.
fn tables_in(src: &Path) -> Vec<PathBuf> {
    let is_table = |name: &str| match name.strip_prefix("sizeclasses") {
        Some(".go") => true,
        Some(rest) => rest.starts_with('_') && rest.ends_with(".go") && !rest.ends_with("_test.go"),
        None => false,
    };
    let entries = HOMES.iter().flat_map(|home| fs::read_dir(src.join(home))).flatten().flatten();
    let tables = entries.filter(|entry| is_table(&entry.file_name().to_string_lossy()));
    tables.map(|entry| entry.path()).collect()
}

fn find_table(folder: &Path) -> Result<PathBuf, TableError> {
    let mut found = [tables_in(&folder.join("src")), tables_in(folder)].concat();
    found.sort();
    let cause = match found.as_slice() {
        [only] => return Ok(only.clone()),
        [] => format!(
            "no sizeclasses.go in src/{} or src/{}; give a Go checkout, its src folder or the file",
            HOMES[0], HOMES[1]
        ),
        several => {
            let mut cause =
                "holds several tables; give the path of the one that your Go is built with:"
                    .to_owned();
            for file in several {
                cause += &format!("\n  {}", file.display());
            }
            cause
        }
    };
    Err(TableError::new(cause).in_file(folder))
}

fn read_version(root: &Path) -> Result<Option<Version>, TableError> {
    let read = |file: PathBuf| if file.exists() { read_text(&file) } else { Ok(String::new()) };
    Ok(match Version::find(&read(root.join("VERSION"))?) {
        None => Version::in_goversion(&read(root.join("src/internal/goversion/goversion.go"))?),
        found => found,
    })
}
