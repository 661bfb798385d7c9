//! Reading to the end.
//!
//! The reader fills all that it is offered, and reports the end in a call of its own.

use super::Work;
use crate::{Appends, Elem, Error, Op, Rule, Runtime, Slice};

/// The room that a `bytes.Buffer` makes before each read, and that `io.ReadAll` starts with.
const MIN_READ: usize = 512;

/// From 1.26 `io.ReadAll` reads on into an array while a sixteenth of it is free.
const fn kept_up_to(cap: usize) -> usize {
    cap - cap / 16
}

impl Work<'_, '_> {
    pub(super) const fn buffer_read_from(&mut self, call: Appends) -> Result<Slice, Error> {
        let len = tri!(self.go.need(call.start, call.add as u64));
        note! {
            self, "call",
            "before each read, even the one that finds the end, the Buffer makes room for ",
            MIN_READ, " bytes; the last growth follows"
        }
        let (mut before, mut slice) = (Slice { len, cap: call.start.cap }, call.start);
        loop {
            let cap = tri!(self.quietly().buffer_room(slice, MIN_READ));
            if cap != slice.cap {
                before = slice;
                tri!(self.grew(Elem::BYTE, slice, Slice { len: slice.len, cap }));
            }
            if slice.len == len {
                if self.notes.is_some() {
                    tri!(self.buffer_room(before, MIN_READ));
                }
                return Ok(Slice { len, cap });
            }
            slice = Slice { len: min!(len, cap), cap };
        }
    }

    pub(super) const fn read_all(&mut self, call: Appends) -> Result<Slice, Error> {
        let (len, start) = (call.add, Slice { len: 0, cap: MIN_READ });
        tri!(self.grew(Elem::BYTE, Slice::NIL, start));
        let cap = if !self.go.rules.has(Rule::ReadAllAppends) {
            note!(self, "call", "Go reads into a bytes.Buffer of ", MIN_READ, " bytes");
            tri!(self.buffer_read_from(Appends { start, ..call })).cap
        } else if !self.go.rules.has(Rule::ReadAllTrims) {
            note! {
                self, "call", "Go starts with ", MIN_READ,
                " bytes and appends one whenever they are full, so it needs room for ", len, " + 1"
            }
            let times = tri!(self.go.need(Slice::full(len), 1));
            tri!(self.run(Appends { start, ..Appends::one_by_one(Elem::BYTE, times) })).cap
        } else if len <= kept_up_to(MIN_READ) {
            note! {
                self, "call", "Go keeps its first array for up to ", kept_up_to(MIN_READ), " bytes"
            }
            tri!(self.exactly(Elem::BYTE, MIN_READ as u64))
        } else {
            note! {
                self, "call", "Go reads in pieces, and copies them into a block for the length ",
                len
            }
            let cap = tri!(self.rounded(Elem::BYTE, len as u64));
            if self.tally.is_some() {
                tri!(self.count_pieces(Slice { len, cap }));
            }
            cap
        };
        Ok(Slice { len, cap })
    }

    /// Counts the arrays after the first that `io.ReadAll` reads into, and then the `whole`.
    const fn count_pieces(&mut self, whole: Slice) -> Result<(), Error> {
        let (mut read, mut room, mut wanted) = (0, MIN_READ, MIN_READ as u64 / 2);
        while whole.len - read > kept_up_to(room) {
            read += min!(room, whole.len - read);
            room = tri!(self.go.rounded(Elem::BYTE, wanted));
            wanted += wanted / 2;
            tri!(self.grew(Elem::BYTE, Slice::NIL, Slice { len: 0, cap: room }));
        }
        self.grew(Elem::BYTE, Slice { len: whole.len, cap: 0 }, whole)
    }
}

impl Runtime {
    /// A `bytes.Buffer` that nothing has been read from, after `ReadFrom` a reader of `add` bytes.
    ///
    /// The reader reports the end in a call of its own, as `strings.Reader` does. One that
    /// reports it with the last bytes can leave less.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.buffer_read_from(Slice::NIL, 22), Ok(Slice { len: 22, cap: 1024 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn buffer_read_from(self, buffer: Slice, add: usize) -> Result<Slice, Error> {
        self.perform(Op::BufferReadFrom, Appends::once(Elem::BYTE, buffer, add))
    }

    /// `io.ReadAll` of `len` bytes, or `ioutil.ReadAll` before Go 1.16. The reader is as for
    /// [`buffer_read_from`](Self::buffer_read_from).
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(runtime(Release::Go1_25, Arch::Amd64).read_all(1000)?.cap, 1408);
    /// assert_eq!(runtime(Release::Go1_26, Arch::Amd64).read_all(1000)?.cap, 1024);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn read_all(self, len: usize) -> Result<Slice, Error> {
        self.perform(Op::ReadAll, Appends::once(Elem::BYTE, Slice::NIL, len))
    }
}
