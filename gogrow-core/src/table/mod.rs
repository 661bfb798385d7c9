//! Size-class tables read from Go's source.

mod checkout;
mod comment;
mod declarations;
mod error;
mod render;
pub mod token;
mod version;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::prelude::rust_2024::*;
use std::{format, fs};

pub use checkout::Checkout;
use declarations::Declarations;
pub use error::TableError;
pub use version::Version;

use crate::size_classes::GRAIN_BITS;
use crate::{SizeClass, SizeClasses};

/// A checked table of size classes, as read from Go's `sizeclasses.go`.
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
    pub fn parse(source: &str) -> Result<Self, TableError> {
        check_size(source.len())?;
        let source = source.trim_start_matches('\u{feff}');
        let rows = comment::rows(source)?;
        let page_size = Declarations::find(source)?.check(&rows)?;
        Ok(Self { rows: rows.into_iter().map(|row| row.value).collect(), page_size })
    }

    /// [`parse`](Self::parse) for a file. An error names the file.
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

    /// The lookup table for rounding: the block for `n` bytes stands at `(n - 1) / 8`. Zeros pad
    /// its length to a power of two.
    #[doc(hidden)]
    pub fn blocks(&self) -> Vec<u16> {
        let mut blocks = Vec::new();
        for row in &self.rows {
            blocks.resize(usize::from(row.size) >> GRAIN_BITS, row.size);
        }
        blocks.resize(blocks.len().next_power_of_two(), 0);
        blocks
    }

    /// The form that [`Runtime::new`](crate::Runtime::new) takes. Its memory, about 12 KiB, is
    /// never freed, so that a `Runtime` needs no lifetime.
    pub fn leak(self) -> &'static SizeClasses {
        let blocks = self.blocks().leak();
        Box::leak(Box::new(SizeClasses::from_parts(self.rows.leak(), blocks, self.page_size)))
    }
}

impl From<&SizeClasses> for Table {
    fn from(classes: &SizeClasses) -> Self {
        Self { rows: classes.rows().to_vec(), page_size: classes.page_size() }
    }
}

/// A value and the line that it stands on.
#[derive(Clone, Copy)]
struct Located<T> {
    line: usize,
    value: T,
}

fn check_size(bytes: usize) -> Result<(), TableError> {
    if bytes > Table::MAX_FILE_BYTES {
        let limit = Table::MAX_FILE_BYTES >> 20;
        return Err(TableError::new(format!("larger than the limit of {limit} MiB")));
    }
    Ok(())
}

fn read_text(path: &Path) -> Result<String, TableError> {
    let fail = |error| TableError::unreadable(path, &error);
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
