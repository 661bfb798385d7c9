//! Go's releases.

use super::Error;
use crate::text::leading_number;

named_enum! {
    /// A release of Go. Its patch releases all follow the same rules.
    #[non_exhaustive]
    pub enum Release {
        Go1_9 = "1.9",
        Go1_10 = "1.10",
        Go1_11 = "1.11",
        Go1_12 = "1.12",
        Go1_13 = "1.13",
        Go1_14 = "1.14",
        Go1_15 = "1.15",
        Go1_16 = "1.16",
        Go1_17 = "1.17",
        Go1_18 = "1.18",
        Go1_19 = "1.19",
        Go1_20 = "1.20",
        Go1_21 = "1.21",
        Go1_22 = "1.22",
        Go1_23 = "1.23",
        Go1_24 = "1.24",
        Go1_25 = "1.25",
        Go1_26 = "1.26",
        Go1_27 = "1.27",
    }
}

const OLDEST_MINOR: u32 = 9;

impl Release {
    /// The oldest release that gogrow knows.
    pub const OLDEST: Self = Self::ALL[0];

    /// The newest release that gogrow knows.
    pub const NEWEST: Self = Self::ALL[Self::ALL.len() - 1];

    /// The release that applies when nothing names one. It changes only with a major version of
    /// gogrow.
    pub const STANDARD: Self = Self::Go1_27;

    /// Reads `1.22`, `1.22.3`, `go1.22.3`, `1.26rc1` or `1.21beta1`.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(Release::parse("go1.22.3"), Ok(Release::Go1_22));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnknownRelease`] for other text, or a release that gogrow does not know.
    pub const fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_bytes(text.as_bytes())
    }

    pub(crate) const fn parse_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let ([b'g', b'o', b'1', b'.', rest @ ..] | [b'1', b'.', rest @ ..]) = bytes else {
            return Err(Error::UnknownRelease);
        };
        match leading_number(rest) {
            Some((minor, suffix)) if is_patch_suffix(suffix) => Self::from_minor(minor),
            _ => Err(Error::UnknownRelease),
        }
    }

    /// Go 1.`minor`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownRelease`] if gogrow does not know it.
    pub const fn from_minor(minor: u32) -> Result<Self, Error> {
        if minor < OLDEST_MINOR || minor > Self::NEWEST.minor() {
            return Err(Error::UnknownRelease);
        }
        Ok(Self::ALL[(minor - OLDEST_MINOR) as usize])
    }

    /// The second number in its name.
    pub const fn minor(self) -> u32 {
        OLDEST_MINOR + self as u32
    }

    pub(crate) const fn is_before(self, other: Self) -> bool {
        (self as u8) < other as u8
    }
}

const fn is_patch_suffix(suffix: &[u8]) -> bool {
    match suffix {
        [] => true,
        [b'.', number @ ..] | [b'r', b'c', number @ ..] | [b'b', b'e', b't', b'a', number @ ..] => {
            matches!(leading_number(number), Some((_, [])))
        }
        _ => false,
    }
}
