//! Why gogrow gives no number.

use super::{Arch, Escape, Op, Release, Slice, TypeError, keys_of};
use crate::text::{Text, display};

/// [`Trace::MAX_LISTED`](crate::Trace::MAX_LISTED)
pub const MAX_LISTED_STEPS: u64 = 4096;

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
    /// Rust's allocator has no room for a container of this capacity.
    OutOfMemory(usize),
    /// No slice is longer than its capacity.
    LenAboveCap(Slice),
    /// No Go type of this size holds pointers.
    MisalignedPointers {
        /// The element's size.
        size: usize,
        /// The architecture, whose word the size is no multiple of.
        arch: Arch,
    },
    /// The text of a Go type gives no layout.
    Type(TypeError),
    /// The [`GoType`](crate::GoType) has no layout on this architecture.
    UnknownLayout(Arch),
    /// The release lacks the call.
    Unavailable {
        /// The call.
        op: Op,
        /// The release that lacks it.
        release: Release,
    },
    /// [`Escape::Moved`] on a run that does not start as nil.
    MovedNeedsNil,
    /// [`Escape::ReadOnly`] on an append.
    ReadOnlyAppend,
    /// A conversion in a form that it cannot have.
    ConversionEscape(Escape),
    /// The query has a key that its call does not take.
    KeyNotTaken {
        /// The key's name.
        key: &'static str,
        /// The call.
        op: Op,
    },
    /// The query lacks `elem`.
    MissingElem,
    /// The query has `pointers` beside a Go type.
    PointersBesideType,
    /// The query has `times` and a non-zero `old`, but no `len`.
    TimesNeedsLen,
    /// The query has `upto` beside the key of this name, which `upto` replaces.
    BesideUpto(&'static str),
    /// The query has `upto`, but asks for one capacity, not a maximum.
    UptoNeedsMaximum,
    /// The query asks for the growths of a call that grows at most once.
    NotARun(Op),
    /// The run has this many steps, which is more than [`Trace::MAX_LISTED`](crate::Trace::MAX_LISTED).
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

impl Error {
    /// The cause, in the words of the functions. `Advice` adds the keys to change.
    pub(crate) const fn describe(&self, text: &mut Text) {
        match *self {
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
            Self::OutOfMemory(cap) => say!(text, "out of memory for a capacity of ", cap),
            Self::LenAboveCap(Slice { len, cap }) => {
                say!(text, "the length ", len, " is above the capacity ", cap);
            }
            Self::MisalignedPointers { size, arch } => {
                say!(text, "an element of ", size, " bytes cannot hold pointers on ", arch.name());
                say!(text, "; make its size a multiple of ", arch.word());
            }
            Self::Type(ref error) => error.describe(text),
            Self::UnknownLayout(arch) => {
                say!(text, "this Go type has no layout on ", arch.name(), ": it is too large ");
                say!(text, "there, or `gogrow layout` was not run with that in --arch");
            }
            Self::Unavailable { op, release } => {
                say!(text, "Go ", release.name(), " has no ", op.name());
                say!(text, ", which came in ", op.since().name());
            }
            Self::MovedNeedsNil => say!(text, "a `moved` run starts from a nil slice"),
            Self::ReadOnlyAppend => say!(text, "an append writes, so it is never `read_only`"),
            Self::ConversionEscape(escape) => {
                say!(text, "this conversion is never `", escape.name(), "`; use `heap` or `local`");
            }
            Self::KeyNotTaken { key, op } => {
                say!(text, op.name(), " does not take `", key);
                say_names!(text, "`; it takes ", keys_of(op));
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
                say!(text, "`upto` covers every start and every batch; remove `", key, "`");
            }
            Self::UptoNeedsMaximum => {
                say!(text, "`upto` asks for a bound; use `go_capacity_max!` or `max_capacity`");
            }
            Self::NotARun(op) => {
                say!(text, op.name(), " grows at most once, so it has no growths to list");
            }
            Self::TooManySteps(steps) => {
                say!(text, "this run has ", steps, " steps, and at most ");
                say!(text, MAX_LISTED_STEPS, " are listed");
            }
            Self::UnknownRelease => {
                say_names!(text, "unknown Go release; use one of ", Release::ALL)
            }
            Self::MalformedRange => {
                say!(text, "write a range of releases as \"1.18..=1.27\" or \"1.18..\"");
            }
            Self::ReversedRange => say!(text, "the range is empty; put the older release first"),
            Self::UnknownArch => say_names!(text, "unknown GOARCH; use one of ", Arch::ALL),
            Self::UnknownEscape => say_names!(text, "unknown escape; use one of ", Escape::ALL),
            Self::UnknownOp => say_names!(text, "unknown op; use one of ", Op::ALL),
        }
    }
}

impl From<TypeError> for Error {
    fn from(error: TypeError) -> Self {
        Self::Type(error)
    }
}

impl core::fmt::Display for Error {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        display(f, |text| self.describe(text))
    }
}

impl core::error::Error for Error {}
