//! The ways in which Go names its own release.

use std::fmt;

use gogrow_core::Release;
use gogrow_core::internal::leading_number;

use super::TableError;

/// The release that a checkout or a toolchain says it is, whether gogrow knows it or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    major: u32,
    minor: u32,
}

impl Version {
    /// Finds the version in the first line of a `VERSION` file or in the output of `go version`:
    /// `go1.24.13`, `go1.26rc1`, `go1.25-devel_1a2b3c` or `devel go1.22-1a2b3c`.
    pub fn find(text: &str) -> Option<Self> {
        let first_line = text.trim_start_matches('\u{feff}').trim_start().lines().next()?;
        first_line.split_whitespace().find_map(|word| {
            let (major, rest) = leading_number(word.strip_prefix("go")?.as_bytes())?;
            let (minor, _) = rest.strip_prefix(b".").and_then(leading_number).unwrap_or_default();
            Some(Self { major, minor })
        })
    }

    /// Finds `const Version = 22` in the text of `goversion.go`.
    pub(super) fn in_goversion(source: &str) -> Option<Self> {
        source.lines().find_map(|line| {
            let (left, right) = line.split_once('=')?;
            let name = left.trim().trim_start_matches("const").trim_start();
            let (minor, _) = leading_number(right.trim().as_bytes())?;
            (name == "Version").then_some(Self { major: 1, minor })
        })
    }

    /// The release, or the newest known for a later version.
    ///
    /// # Errors
    ///
    /// For a version before the oldest known.
    pub fn nearest_release(self) -> Result<Release, TableError> {
        if self < Release::OLDEST.into() {
            let cause =
                format!("this is Go {self}, and gogrow knows none before {}", Release::OLDEST);
            return Err(TableError::new(cause));
        }
        Ok(self.release().unwrap_or(Release::NEWEST))
    }

    /// Its release.
    ///
    /// # Errors
    ///
    /// If gogrow does not know it.
    pub fn known_release(self) -> Result<Release, TableError> {
        let nearest = self.nearest_release()?;
        let cause = format!("Go {self} is newer than {nearest}, the newest that gogrow knows");
        self.release().ok_or(TableError::new(cause))
    }

    /// The release, if gogrow knows it.
    pub fn release(self) -> Option<Release> {
        Release::from_minor(self.minor).ok().filter(|_| self.major == 1)
    }
}

impl From<Release> for Version {
    fn from(release: Release) -> Self {
        Self { major: 1, minor: release.minor() }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
