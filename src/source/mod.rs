//! Size-class tables read from Go's source.
//!
//! The build script compiles this folder too, so it may use only `std` and `gogrow_core`.

mod checkout;
mod comment;
mod declarations;
mod error;
mod render;
mod version;

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use gogrow_core::internal::size_classes;
use gogrow_core::{SizeClass, SizeClasses};

pub use checkout::{Checkout, choose_release, version_of};
use declarations::Declarations;
pub use error::TableError;
pub use render::PAGE_LINE;
pub use version::Version;

/// A checked table of size classes, as read from Go's `sizeclasses.go`.
///
/// It displays as [`to_comment`](Self::to_comment), which [`parse`](Self::parse) accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    rows: Vec<SizeClass>,
    page_size: u32,
}

impl Table {
    /// The largest file that is read. Go's is below 16 KiB, and one with every possible class fits.
    pub const MAX_FILE_BYTES: usize = 2 * 1024 * 1024;

    /// Reads the text of a `sizeclasses.go`, or just its comment table with the header line.
    ///
    /// Nothing is trusted: each row must agree with itself, with its neighbours, and with the
    /// constants and the size array where the text has them.
    ///
    /// ```
    /// # use gogrow::*;
    /// let table = Table::from(&tables::GO1_16);
    /// assert_eq!(Table::parse(&table.to_comment()), Ok(table));
    /// ```
    ///
    /// # Errors
    ///
    /// If anything disagrees, or the text is above [`MAX_FILE_BYTES`](Self::MAX_FILE_BYTES).
    pub fn parse(source: &str) -> Result<Self, TableError> {
        check_size(source.len())?;
        let source = source.trim_start_matches('\u{feff}');
        let rows = comment::rows(source)?;
        let page_size = Declarations::find(source)?.check(&rows)?;
        Ok(Self { rows: rows.into_iter().map(|row| row.value).collect(), page_size })
    }

    /// [`parse`](Self::parse) for a file.
    ///
    /// ```no_run
    /// // In a build script of your own.
    /// let table = gogrow::Table::read("go/sizeclasses.go")?;
    /// let out_dir = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    /// std::fs::write(out_dir.join("size_classes.rs"), table.to_rust())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`parse`](Self::parse), and if the file cannot be read or is not UTF-8.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let path = path.as_ref();
        Self::parse(&read_text(path)?).map_err(|error| error.in_file(path))
    }

    /// The classes, smallest first.
    pub fn rows(&self) -> &[SizeClass] {
        &self.rows
    }

    /// The bytes in a page.
    pub fn page_size(&self) -> u32 {
        self.page_size
    }

    /// The form that [`Runtime::new`](crate::Runtime::new) takes. Its memory, about 18 KiB, is
    /// never freed, so that a `Runtime` needs no lifetime.
    pub fn leak(self) -> &'static SizeClasses {
        Box::leak(Box::new(size_classes(self.rows.leak(), self.page_size)))
    }
}

impl From<&SizeClasses> for Table {
    fn from(classes: &SizeClasses) -> Self {
        Self { rows: classes.rows().to_vec(), page_size: classes.page_size() }
    }
}

impl std::str::FromStr for Table {
    type Err = TableError;

    fn from_str(source: &str) -> Result<Self, TableError> {
        Self::parse(source)
    }
}

/// A value and the line that it stands on.
#[derive(Clone, Copy)]
struct Located<T> {
    line: usize,
    value: T,
}

impl<T> Located<T> {
    /// Fails at its line.
    fn fail<R>(&self, cause: impl Into<String>) -> Result<R, TableError> {
        Err(TableError::at(self.line, cause))
    }
}

fn check_size(bytes: usize) -> Result<(), TableError> {
    if bytes > Table::MAX_FILE_BYTES {
        let limit = Table::MAX_FILE_BYTES >> 20;
        return Err(TableError::new(format!("larger than the limit of {limit} MiB")));
    }
    Ok(())
}

fn read_text(path: &Path) -> Result<String, TableError> {
    let fail = |error| TableError::unreadable(path, error);
    // Opening a pipe could wait for ever.
    if !fs::metadata(path).map_err(fail)?.is_file() {
        return Err(TableError::new("not a regular file").in_file(path));
    }
    let mut bytes = Vec::new();
    let mut file = File::open(path).map_err(fail)?.take(Table::MAX_FILE_BYTES as u64 + 1);
    file.read_to_end(&mut bytes).map_err(fail)?;
    check_size(bytes.len()).map_err(|error| error.in_file(path))?;
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
        TableError::at(line, "not UTF-8 text; save the file as UTF-8").in_file(path)
    })
}
