//! A query with every default filled in.

use crate::{Appends, Elem, Error, Escape, Runtime, Slice};

/// An operation with all of its arguments. [`Runtime`] has a method for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Call {
    /// [`Runtime::append_run`]
    Append(Appends),
    /// [`Runtime::slices_grow`]: the element, the slice and the room asked for.
    SlicesGrow(Elem, Slice, usize),
    /// [`Runtime::slices_clone`]: the element and the length.
    SlicesClone(Elem, usize),
    /// [`Runtime::string_to_bytes`]: the length and the escape.
    StringToBytes(usize, Escape),
    /// [`Runtime::string_to_runes`]: the length and the escape.
    StringToRunes(usize, Escape),
    /// [`Runtime::builder_grow`]: the builder and the room asked for.
    BuilderGrow(Slice, usize),
    /// [`Runtime::buffer_grow`]: the buffer and the room asked for.
    BufferGrow(Slice, usize),
    /// [`Runtime::buffer_write`]: the buffer and the bytes written.
    BufferWrite(Slice, usize),
}

impl Runtime {
    /// The capacity that `call` leaves, or `None` where Go panics. An error is then a fault in the
    /// question, not an answer.
    #[inline]
    pub const fn answer(self, call: Call) -> Result<Option<usize>, Error> {
        match self.call(call) {
            Ok(slice) => Ok(Some(slice.cap)),
            Err(Error::OutOfRange { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The slice that `call` leaves.
    pub const fn call(self, call: Call) -> Result<Slice, Error> {
        match call {
            Call::Append(Appends { elem, start, add, times: 1, escape: Escape::Heap }) => {
                self.append(elem, start, add)
            }
            Call::Append(run) => self.append_run(run),
            Call::SlicesGrow(elem, slice, add) => self.slices_grow(elem, slice, add),
            Call::SlicesClone(elem, len) => self.slices_clone(elem, len),
            Call::StringToBytes(len, escape) => self.string_to_bytes(len, escape),
            Call::StringToRunes(len, escape) => self.string_to_runes(len, escape),
            Call::BuilderGrow(builder, add) => self.builder_grow(builder, add),
            Call::BufferGrow(buffer, add) => self.buffer_grow(buffer, add),
            Call::BufferWrite(buffer, add) => self.buffer_write(buffer, add),
        }
    }
}
