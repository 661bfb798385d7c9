//! The stack buffer that the compiler may put behind a slice.

use super::{Rule, Runtime};
use crate::terms::{Elem, Error, Escape, Slice};

/// The size of the stack buffer.
pub(crate) const BUFFER_BYTES: usize = 32;

/// The stack buffer of one slice variable, during one call of a Go function.
///
/// From Go 1.25 the compiler may start a slice in 32 bytes on the stack, which changes its
/// capacities. Make one of these where the function starts, and put the variable's appends
/// through it. `gogrow::slices::CallBuffer` does the same for containers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackBuffer {
    escape: Escape,
    was_used: bool,
    holds_slice: bool,
}

impl StackBuffer {
    /// An unused buffer, for appends in the form that `gogrow scan` reports.
    pub const fn new(escape: Escape) -> Self {
        Self { escape, was_used: false, holds_slice: false }
    }

    /// The slice after an append of `add` listed values. A `local` or `moved` buffer serves once.
    ///
    /// ```
    /// # use gogrow::*;
    /// let int = DEFAULT.elem("int")?;
    /// let mut buffer = StackBuffer::new(Escape::Local);
    /// assert_eq!(buffer.append(DEFAULT, int, Slice::NIL, 1)?.cap, 4);
    /// assert_eq!(buffer.append(DEFAULT, int, Slice::NIL, 1)?.cap, 1);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Runtime::append`], and [`Error::ReadOnlyAppend`] for that form.
    pub const fn append(
        &mut self,
        go: Runtime,
        elem: Elem,
        slice: Slice,
        add: usize,
    ) -> Result<Slice, Error> {
        tri!(check_form(self.escape));
        let on_heap = tri!(go.append(elem, slice, add));
        if on_heap.len <= slice.cap {
            return Ok(on_heap);
        }
        let len = on_heap.len;
        let room = go.buffer_len(self.escape, elem);
        let cap = match self.escape {
            _ if len > room => None,
            // The move to the heap must keep this capacity, so it is one that the heap can give.
            Escape::MovedCapRead => Some(tri!(go.rounded(elem, len as u64))),
            _ if slice.len == 0 && !self.was_used => Some(room),
            _ => None,
        };
        self.holds_slice = cap.is_some();
        self.was_used |= self.holds_slice;
        Ok(Slice { len, cap: or!(cap, on_heap.cap) })
    }

    /// The slice after its hand-off: the one place where it leaves its variable, such as
    /// `return s`. A `moved` slice that is still in the buffer gets a block for its length.
    ///
    /// ```
    /// # use gogrow::*;
    /// let int = DEFAULT.elem("int")?;
    /// let mut buffer = StackBuffer::new(Escape::Moved);
    /// let slice = buffer.append(DEFAULT, int, Slice::NIL, 3)?;
    /// assert_eq!((slice.cap, buffer.hand_off(DEFAULT, int, slice)?.cap), (4, 3));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no Go has such an element or such a slice.
    pub const fn hand_off(
        &mut self,
        go: Runtime,
        elem: Elem,
        slice: Slice,
    ) -> Result<Slice, Error> {
        tri!(go.check_elem(elem));
        let len = tri!(go.need(slice, 0));
        if !self.awaits_move() {
            return Ok(slice);
        }
        self.holds_slice = false;
        // With another capacity, the slice has left the buffer through an append elsewhere.
        let is_whole_buffer = slice.cap != 0 && slice.cap == go.buffer_len(self.escape, elem);
        let shrinks = is_whole_buffer && matches!(self.escape, Escape::Moved);
        let cap = if shrinks { tri!(go.rounded(elem, len as u64)) } else { slice.cap };
        Ok(Slice { len, cap })
    }

    /// Whether a hand-off now would copy the slice to the heap.
    pub(crate) const fn awaits_move(&self) -> bool {
        self.holds_slice && !matches!(self.escape, Escape::Local)
    }
}

impl Escape {
    /// The rule that gives an append in this form the buffer.
    pub(crate) const fn rule(self) -> Option<Rule> {
        match self {
            Self::Heap | Self::ReadOnly => None,
            Self::Local => Some(Rule::LocalBuffer),
            Self::Moved | Self::MovedCapRead => Some(Rule::MovedBuffer),
        }
    }
}

impl Runtime {
    /// How many elements the buffer of an append in this form holds, or 0 if there is none.
    pub(crate) const fn buffer_len(&self, escape: Escape, elem: Elem) -> usize {
        match escape.rule() {
            Some(rule) if self.rules.has(rule) && fits_the_buffer(elem) => BUFFER_BYTES / elem.size,
            _ => 0,
        }
    }
}

/// Whether a slice of `elem` can have a stack buffer at all.
pub const fn fits_the_buffer(elem: Elem) -> bool {
    matches!(elem.size, 1..=BUFFER_BYTES)
}

/// Whether the last growth left the slice in `buffer`, and no hand-off has moved it.
pub const fn holds_slice(buffer: &StackBuffer) -> bool {
    buffer.holds_slice
}

pub(super) const fn check_form(escape: Escape) -> Result<(), Error> {
    if let Escape::ReadOnly = escape { Err(Error::ReadOnlyAppend) } else { Ok(()) }
}
