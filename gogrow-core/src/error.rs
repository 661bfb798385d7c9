//! Why gogrow gives no number.

use crate::text::Text;
use crate::{Arch, Escape, Key, Op, Release, Slice, Trace};

/// The limit of Go that a call runs into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The length does not fit in `int`.
    Length,
    /// The capacity does not fit in `int`.
    Capacity,
    /// The block is larger than the allocator's maximum.
    Allocation,
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Go panics.
    OutOfRange {
        /// What is too large.
        limit: Limit,
        /// The most that Go allows.
        max: u64,
    },
    /// A length or a capacity does not fit in the `usize` of this Rust target.
    ExceedsUsize(u64),
    /// No slice is longer than its capacity.
    LenAboveCap(Slice),
    /// No Go type of this size holds pointers.
    MisalignedPointers {
        /// The element's size.
        size: usize,
        /// The architecture, whose word the size is no multiple of.
        arch: Arch,
    },
    /// The release lacks the call.
    Unavailable {
        /// The call.
        op: Op,
        /// The release that lacks it.
        release: Release,
    },
    /// [`Escape::Moved`] on a slice that does not start as nil.
    MovedNeedsNil,
    /// A conversion with an escape other than `heap` or `local`.
    ConversionEscape(Escape),
    /// The query has a key that its call does not take.
    KeyNotTaken {
        /// The key.
        key: Key,
        /// The call.
        op: Op,
    },
    /// The query lacks `elem`.
    MissingElem,
    /// The query has `pointers` beside a Go type.
    PointersBesideType,
    /// The query has `times` and a non-zero `old`, but no `len`.
    TimesNeedsLen,
    /// The query has `upto` beside this key, which `upto` replaces.
    BesideUpto(Key),
    /// The query has `upto`, but asks for one capacity, not a maximum.
    UptoNeedsMaximum,
    /// The query asks for the growths of a call other than `append`.
    NotARun(Op),
    /// The run has this many steps, which is more than [`Trace::MAX_LISTED`].
    TooManySteps(u64),
    /// The text names no release that gogrow knows.
    UnknownRelease,
    /// The text is not written as a range of releases.
    MalformedRange,
    /// The range ends before it starts.
    ReversedRange,
    /// The text names no architecture that gogrow knows.
    UnknownArch,
    /// The text names no [`Escape`].
    UnknownEscape,
    /// The text names no [`Op`].
    UnknownOp,
}

/// Appends the names in an enum's `ALL`.
macro_rules! say_names {
    ($text:expr, $all:expr) => {{
        let mut remaining = $all;
        while let [item, rest @ ..] = remaining {
            say!($text, item.name(), if rest.is_empty() { "" } else { ", " });
            remaining = rest;
        }
    }};
}

impl Error {
    /// The key of a query that is most likely to need changing.
    pub const fn key(self) -> Key {
        match self {
            Self::OutOfRange { .. } | Self::ExceedsUsize(_) => Key::Add,
            Self::LenAboveCap(_) => Key::Len,
            Self::MisalignedPointers { .. } | Self::PointersBesideType => Key::Pointers,
            Self::Unavailable { .. } | Self::NotARun(_) | Self::UnknownOp => Key::Op,
            Self::MovedNeedsNil | Self::ConversionEscape(_) | Self::UnknownEscape => Key::Escape,
            Self::KeyNotTaken { key, .. } | Self::BesideUpto(key) => key,
            Self::MissingElem => Key::Elem,
            Self::TimesNeedsLen | Self::TooManySteps(_) => Key::Times,
            Self::UptoNeedsMaximum => Key::Upto,
            Self::UnknownRelease | Self::MalformedRange | Self::ReversedRange => Key::Go,
            Self::UnknownArch => Key::Arch,
        }
    }

    #[doc(hidden)]
    pub const fn describe(self, text: &mut Text) {
        match self {
            Self::OutOfRange { limit, max } => {
                let (what, unit) = match limit {
                    Limit::Length => ("the length overflows its `int`, which ends at ", ""),
                    Limit::Capacity => ("the capacity overflows its `int`, which ends at ", ""),
                    Limit::Allocation => ("the block is above its largest allocation, ", " bytes"),
                };
                say!(text, "out of range: Go panics, because ", what, max, unit);
                say!(text, "; use fewer or smaller elements");
            }
            Self::ExceedsUsize(value) => {
                say!(text, value, " is fine in Go, but does not fit in this target's `usize`");
            }
            Self::LenAboveCap(Slice { len, cap }) => {
                say!(text, "the length ", len, " is above the capacity ", cap);
                say!(text, "; lower `len` or raise `old`");
            }
            Self::MisalignedPointers { size, arch } => {
                say!(text, "an element of ", size, " bytes cannot hold pointers on ", arch.name());
                say!(text, "; make its size a multiple of ", arch.word(), " or drop `pointers`");
            }
            Self::Unavailable { op, release } => {
                say!(text, "Go ", release.name(), " has no ", op.name(), "; set `go` to ");
                say!(text, op.since().name(), ", the first release to have it, or later");
            }
            Self::MovedNeedsNil => {
                say!(text, "a `moved` slice starts as nil, so `old` must be 0; ");
                say!(text, "a start from a literal is `moved_cap_read`, and from `make` is `heap`");
            }
            Self::ConversionEscape(escape) => {
                say!(text, "a conversion is never `", escape.name(), "`; use `heap` or `local`");
            }
            Self::KeyNotTaken { key, op } => {
                say!(text, op.name(), " does not take `", key.name(), "`; it takes ");
                say_names!(text, op.keys());
            }
            Self::MissingElem => {
                say!(text, "missing `elem`; give a Go type such as \"string\", or a size in bytes");
            }
            Self::PointersBesideType => {
                say!(text, "a Go type already tells whether it holds pointers; remove `pointers`");
            }
            Self::TimesNeedsLen => {
                say!(text, "`times` beside a non-zero `old` needs `len`: ");
                say!(text, "0 for `make([]T, 0, n)`, or the same as `old` for a full slice");
            }
            Self::BesideUpto(key) => {
                say!(text, "`upto` covers every start and every batch; remove `", key.name(), "`");
            }
            Self::UptoNeedsMaximum => {
                say!(text, "`upto` asks for a bound; use `go_capacity_max!` or `max_capacity`");
            }
            Self::NotARun(op) => {
                say!(
                    text,
                    "only `append` has a run of growths, ",
                    op.name(),
                    " has none; remove `op`"
                );
            }
            Self::TooManySteps(steps) => {
                say!(text, "this run has ", steps, " steps, and at most ", Trace::MAX_LISTED);
                say!(text, " are listed; lower `times`");
            }
            Self::UnknownRelease => {
                say!(text, "unknown Go release; use one of ");
                say_names!(text, Release::ALL);
            }
            Self::MalformedRange => {
                say!(text, "write a range of releases as \"1.18..=1.27\" or \"1.18..\"");
            }
            Self::ReversedRange => say!(text, "the range is empty; put the older release first"),
            Self::UnknownArch => {
                say!(text, "unknown GOARCH; use one of ");
                say_names!(text, Arch::ALL);
            }
            Self::UnknownEscape => {
                say!(text, "unknown escape; use one of ");
                say_names!(text, Escape::ALL);
            }
            Self::UnknownOp => {
                say!(text, "unknown op; use one of ");
                say_names!(text, Op::ALL);
            }
        }
    }
}

impl core::fmt::Display for Error {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut buffer = [0; 512];
        let mut text = Text::new(&mut buffer);
        self.describe(&mut text);
        f.write_str(text.as_str())
    }
}

impl core::error::Error for Error {}
