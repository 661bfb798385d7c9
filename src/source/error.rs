//! Why a table or a checkout cannot be used.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

/// Why a table or a checkout cannot be used. It displays as `file:line: cause`.
#[derive(Clone, Debug)]
pub struct TableError {
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
    source: Option<Arc<io::Error>>,
}

impl TableError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { file: None, line: None, cause: cause.into(), source: None }
    }

    pub(super) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub(super) fn unreadable(path: &Path, error: io::Error) -> Self {
        let cause = format!("cannot be read: {error}");
        Self { source: Some(Arc::new(error)), ..Self::new(cause) }.in_file(path)
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.to_owned()), ..self }
    }

    /// The line of the fault, from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for TableError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_deref()?)
    }
}

impl PartialEq for TableError {
    fn eq(&self, other: &Self) -> bool {
        (&self.file, self.line, &self.cause) == (&other.file, other.line, &other.cause)
    }
}

impl Eq for TableError {}

/// The start of some text from a file, fit to quote in a one-line message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).flat_map(char::escape_debug).collect()
}
