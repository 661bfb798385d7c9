//! Go's releases, and the rules that tell them apart.

use crate::Error;
use crate::text::leading_number;

named_enum! {
    /// A release of Go. Its patch releases all follow the same rules.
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

/// Declares [`Rule`] from one row for each change.
macro_rules! rules {
    ($($since:ident $rule:ident $summary:literal,)+) => {
        /// A change in how Go picks a capacity. It holds from its first release on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("The rule that ", $summary, ".")] $rule,)+
        }

        impl Rule {
            /// Every rule, oldest first.
            pub const ALL: &'static [Self] = &[$(Self::$rule),+];

            /// The first release with this rule.
            #[inline]
            pub const fn since(self) -> Release {
                match self {
                    $(Self::$rule => Release::$since,)+
                }
            }

            /// The change in a few words.
            pub const fn summary(self) -> &'static str {
                match self {
                    $(Self::$rule => $summary,)+
                }
            }
        }

        impl Release {
            pub(crate) const fn brings_a_rule(self) -> bool {
                $(matches!(self, Self::$since))||+
            }
        }
    };
}

rules! {
    Go1_11 WideHeap "the largest 64-bit allocation is 2^48 bytes, not 2^39 - 1",
    Go1_16 ThresholdOnCapacity "the doubling threshold applies to the capacity, not the length",
    Go1_18 SmoothGrowth "doubling ends at 256, not 1024, and a step adds (c + 768) / 4, not c / 4",
    Go1_19 BufferRounds "bytes.Buffer doubles and rounds up to a block",
    Go1_22 PointerHeader "larger blocks that hold pointers lose 8 bytes to a header",
    Go1_23 BuilderRounds "strings.Builder.Grow rounds up to a block",
    Go1_25 LocalBuffer "a slice that stays in its function starts in a 32-byte stack buffer",
    Go1_26 MovedBuffer "a slice that is handed off later starts in the stack buffer too",
}

const OLDEST_MINOR: u32 = 9;

impl Release {
    /// The oldest release that gogrow knows.
    pub const OLDEST: Self = Self::ALL[0];

    /// The newest release that gogrow knows.
    pub const NEWEST: Self = Self::ALL[Self::ALL.len() - 1];

    /// The release that applies when nothing names one. It changes only with a major version of
    /// gogrow, so that `cargo update` never resizes an array.
    pub const STANDARD: Self = Self::Go1_27;

    /// Reads `1.22`, `1.22.3`, `go1.22.3`, `1.26rc1` or `1.21beta1`.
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
    pub const fn from_minor(minor: u32) -> Result<Self, Error> {
        if minor < OLDEST_MINOR || minor > Self::NEWEST.minor() {
            return Err(Error::UnknownRelease);
        }
        Ok(Self::ALL[(minor - OLDEST_MINOR) as usize])
    }

    /// The 22 of 1.22.
    #[inline]
    pub const fn minor(self) -> u32 {
        OLDEST_MINOR + self as u32
    }

    /// Whether this release follows `rule`.
    #[inline]
    pub const fn has(self, rule: Rule) -> bool {
        !self.is_before(rule.since())
    }

    #[inline]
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
