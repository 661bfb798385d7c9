//! What `src/source` needs from the core, which the build script does not wait for.
//!
//! The generated code asserts that the core knows the same releases.

use std::fmt;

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

    /// Reads `1.22`, `1.22.3`, `go1.22.3` or `1.26rc1`.
    pub fn parse(text: &str) -> Option<Self> {
        let version = text.strip_prefix("go").unwrap_or(text).strip_prefix("1.")?;
        let (minor, patch) =
            version.split_at(version.bytes().take_while(u8::is_ascii_digit).count());
        let is_patch = |mark| {
            patch.strip_prefix(mark).is_some_and(|number: &str| number.parse::<u32>().is_ok())
        };
        let is_valid = patch.is_empty() || is_patch(".") || is_patch("rc") || is_patch("beta");
        Self::from_minor(minor.parse().ok()?).ok().filter(|_| is_valid)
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
