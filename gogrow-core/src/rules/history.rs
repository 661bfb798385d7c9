//! What changed in each release.

use crate::terms::Release;

/// The rules in force: the first so many of [`Rule::ALL`]. A count between those of two releases
/// shows what a single rule changes.
#[derive(Clone, Copy)]
pub(crate) struct Rules(pub usize);

impl Rules {
    pub const fn of(release: Release) -> Self {
        let mut count = Rule::ALL.len();
        while count > 0 && !release.has(Rule::ALL[count - 1]) {
            count -= 1;
        }
        Self(count)
    }

    pub const fn has(self, rule: Rule) -> bool {
        (rule as usize) < self.0
    }
}

impl Release {
    /// Whether this release follows `rule`.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert!(!Release::Go1_21.has(Rule::PointerHeader));
    /// ```
    pub const fn has(self, rule: Rule) -> bool {
        self as u8 >= rule.since() as u8
    }
}

/// Declares [`Rule`] from one row for each change, oldest first.
macro_rules! rules {
    ($($since:ident $rule:ident $summary:literal,)+) => {
        /// A change in how Go treats slices. It holds from its first release on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("The rule that ", $summary, ".")] $rule,)+
        }

        impl Rule {
            /// Every rule, oldest first.
            pub const ALL: &'static [Self] = &[$(Self::$rule),+];

            /// The first release with this rule.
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
    };
}

rules! {
    Go1_10 ReadFileAnySize "ReadFile goes by the file's size from 1,000,000,000 bytes on too",
    Go1_11 WideHeap "the largest 64-bit allocation is 2^48 bytes, not 2^39 - 1",
    Go1_12 ConstantBytes "`[]byte` of a constant string gets just its length",
    Go1_16 ThresholdOnCapacity "the doubling threshold applies to the capacity, not the length",
    Go1_16 ReadAllAppends "ReadAll grows by append, not in a bytes.Buffer",
    Go1_16 ReadFileAddsOne "ReadFile makes room for one byte more than the file, not 512",
    Go1_18 SmoothGrowth "doubling ends at 256, not 1024, and a step adds (c + 768) / 4, not c / 4",
    Go1_19 BufferRounds "bytes.Buffer doubles and rounds up to a block",
    Go1_20 ReflectAppends "reflect.Append grows as append does",
    Go1_21 JsonAppends "json.Unmarshal grows as append does, not by half",
    Go1_21 StaticCalls "the compiler may work out a call that initializes a package's variable",
    Go1_22 PointerHeader "larger blocks that hold pointers lose 8 bytes to a header",
    Go1_22 ZeroCopy "bytes that are never written share the string's memory",
    Go1_22 DeleteClears "slices.Delete sets the elements that it frees to zero",
    Go1_22 InsertChecksIndex "slices.Insert checks its index even if it inserts nothing",
    Go1_23 BuilderRounds "strings.Builder.Grow rounds up to a block",
    Go1_24 DirectConcat "`[]byte(a + b)` builds its bytes directly, without a stack buffer",
    Go1_25 LocalBuffer "a slice that stays in its function starts in a 32-byte stack buffer",
    Go1_25 ConcatBuffer "a local `[]byte(a + b)` that is not empty gets a stack buffer again",
    Go1_26 MovedBuffer "a slice that is handed off later starts in the stack buffer too",
    Go1_26 ReadAllTrims "io.ReadAll copies what it has read into a block for that length",
    Go1_27 Base64Rounds "json.Unmarshal gives bytes from base64 a block for their length",
}
