//! What `src/source` needs from the core, which the build script does not wait for.
//!
//! The generated code asserts that the core knows the same releases.

use std::fmt;

use crate::source::Version;

pub struct Unknown;

/// The 22 of Go 1.22.
#[derive(Clone, Copy, PartialEq)]
pub struct Release(u32);

impl Release {
    pub const OLDEST: Self = Self(9);
    pub const NEWEST: Self = Self(27);
    pub const STANDARD: Self = Self(27);

    pub fn all() -> impl Iterator<Item = Self> {
        (Self::OLDEST.0..Self::NEWEST.0 + 1).map(Self)
    }

    /// Reads `1.22`, `1.22.3` or `go1.22.3`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix("go").unwrap_or(text);
        let is_one_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
        Version::find(&format!("go{text}"))
            .filter(|_| is_one_word && !text.contains(".."))?
            .release()
    }

    pub fn from_minor(minor: u32) -> Result<Self, Unknown> {
        if (Self::OLDEST.0..=Self::NEWEST.0).contains(&minor) {
            Ok(Self(minor))
        } else {
            Err(Unknown)
        }
    }

    pub fn minor(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeClass {
    pub class: u32,
    pub size: u16,
    pub span: u32,
    pub objects: u32,
    pub tail_waste: u32,
    pub max_waste: Option<u32>,
    pub min_align: Option<u32>,
}
