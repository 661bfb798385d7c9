//! The stack buffer that the compiler may put behind a slice.

use crate::{Elem, Error, Release, Rule, Runtime, Slice};

/// The size of the stack buffer.
pub(crate) const BUFFER_BYTES: usize = 32;

named_enum! {
    /// What the Go compiler knows about where a slice goes, which decides whether it starts in a
    /// stack buffer. In a release without the form, each behaves as `heap`.
    #[derive(Default)]
    pub enum Escape {
        /// covers everything else, such as `t.s = append(t.s, x)` or `append(s, t...)`.
        #[default]
        Heap = "heap",
        /// is a slice that never leaves its function. From 1.25.
        Local = "local",
        /// is a variable that starts as nil, is appended to in a loop and is handed off at
        /// exactly one place. From 1.26.
        Moved = "moved",
        /// is like `moved`, but the function reads the `cap` or starts from a literal. From 1.26.
        MovedCapRead = "moved_cap_read",
    }
}

impl Escape {
    /// Reads `heap`, `local`, `moved` or `moved_cap_read`.
    pub const fn parse(text: &str) -> Result<Self, Error> {
        match Self::from_name(text) {
            Some(escape) => Ok(escape),
            None => Err(Error::UnknownEscape),
        }
    }

    /// The rule that gives an append in this form the buffer.
    #[inline]
    pub(crate) const fn rule(self) -> Option<Rule> {
        match self {
            Self::Heap => None,
            Self::Local => Some(Rule::LocalBuffer),
            Self::Moved | Self::MovedCapRead => Some(Rule::MovedBuffer),
        }
    }

    /// Whether `release` has a buffer for an append in this form.
    #[inline]
    pub(crate) const fn can_apply(self, release: Release) -> bool {
        matches!(self.rule(), Some(rule) if release.has(rule))
    }

    /// How many elements the buffer holds, or 0 if there is none.
    #[inline]
    pub(crate) const fn buffer_len(self, release: Release, elem: Elem) -> usize {
        if self.can_apply(release) && elem.size != 0 { BUFFER_BYTES / elem.size } else { 0 }
    }
}

impl Runtime {
    /// The capacity of a slice that outgrows `slice` to hold `need`, if the buffer takes it.
    #[inline]
    pub(crate) const fn buffered_capacity(
        self,
        elem: Elem,
        slice: Slice,
        need: usize,
        escape: Escape,
    ) -> Result<Option<usize>, Error> {
        if let Escape::Heap = escape {
            return Ok(None);
        }
        let buffer_len = escape.buffer_len(self.release(), elem);
        Ok(match escape {
            _ if need > buffer_len => None,
            // The move to the heap must keep this capacity, so it is one that the heap can give.
            Escape::MovedCapRead => {
                Some(tri!(self.capacity_of(tri!(self.allocate(elem, need as u64)), elem)))
            }
            _ if slice.len == 0 => Some(buffer_len),
            _ => None,
        })
    }
}
