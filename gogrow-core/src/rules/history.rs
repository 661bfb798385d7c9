//! What changed in each release.

use crate::Release;

/// The part of Go that a rule belongs to.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// It bears on every operation.
    Heap,
    /// It bears only on appends that use the stack buffer.
    Stack,
    /// It bears only on operations other than `append`.
    Library,
    /// It changes no answer, but gives one where Go used to panic.
    Limit,
}

/// A set of rules, one bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Rules(u32);

impl Rules {
    /// Those that `release` follows.
    pub const fn of(release: Release) -> Self {
        const OF: &[Rules; Release::ALL.len()] = &{
            let (mut sets, mut index, mut count) = ([Rules(0); Release::ALL.len()], 0, 0);
            while index < sets.len() {
                while count < Rule::ALL.len() && Release::ALL[index].has(Rule::ALL[count]) {
                    count += 1;
                }
                sets[index] = Rules((1 << count) - 1);
                index += 1;
            }
            sets
        };
        OF[release as usize]
    }

    pub const fn has(self, rule: Rule) -> bool {
        self.0 & (1 << rule as u32) != 0
    }

    /// These rules, but with `rule` as `other` has it.
    pub const fn adopt(self, rule: Rule, other: Self) -> Self {
        Self(self.0 ^ ((self.0 ^ other.0) & (1 << rule as u32)))
    }
}

/// Declares [`Rule`] from one row for each change, oldest first.
macro_rules! rules {
    ($($since:ident $part:ident $rule:ident $summary:literal,)+) => {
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
            ///
            /// ```
            /// # use gogrow::*;
            /// assert_eq!(Rule::SmoothGrowth.since(), Release::Go1_18);
            /// ```
            pub const fn since(self) -> Release {
                match self {
                    $(Self::$rule => Release::$since,)+
                }
            }

            /// The change in a few words.
            ///
            /// ```
            /// # use gogrow::*;
            /// assert!(Rule::SmoothGrowth.summary().starts_with("doubling ends at 256"));
            /// ```
            pub const fn summary(self) -> &'static str {
                match self {
                    $(Self::$rule => $summary,)+
                }
            }
        }

        /// For each [`Part`], a bit for each release that changes it.
        pub(crate) const CHANGED_IN: [u64; 4] = {
            let mut releases = [0; 4];
            $(releases[Part::$part as usize] |= 1 << Release::$since as u32;)+
            releases
        };
    };
}

rules! {
    Go1_11 Limit WideHeap "the largest 64-bit allocation is 2^48 bytes, not 2^39 - 1",
    Go1_12 Library ConstantBytes "`[]byte` of a constant string gets just its length",
    Go1_16 Heap ThresholdOnCapacity "the doubling threshold applies to the capacity, not the length",
    Go1_16 Library ReadAllAppends "ReadAll grows by append, not in a bytes.Buffer",
    Go1_18 Heap SmoothGrowth "doubling ends at 256, not 1024, and a step adds (c + 768) / 4, not c / 4",
    Go1_19 Library BufferRounds "bytes.Buffer doubles and rounds up to a block",
    Go1_20 Library ReflectAppends "reflect.Append grows as append does",
    Go1_21 Library JsonAppends "json.Unmarshal grows as append does, not by half",
    Go1_22 Heap PointerHeader "larger blocks that hold pointers lose 8 bytes to a header",
    Go1_22 Library ZeroCopy "bytes that are never written share the string's memory",
    Go1_23 Library BuilderRounds "strings.Builder.Grow rounds up to a block",
    Go1_24 Library DirectConcat "`[]byte(a + b)` builds its bytes directly, without a stack buffer",
    Go1_25 Stack LocalBuffer "a slice that stays in its function starts in a 32-byte stack buffer",
    Go1_25 Library ConcatBuffer "a local `[]byte(a + b)` that is not empty gets a stack buffer again",
    Go1_26 Stack MovedBuffer "a slice that is handed off later starts in the stack buffer too",
    Go1_26 Library ReadAllTrims "io.ReadAll copies what it has read into a block for that length",
}
