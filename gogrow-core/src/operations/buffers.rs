//! `strings.Builder` and `bytes.Buffer`.

use super::Work;
use crate::{Appends, Elem, Error, Limit, Op, Rule, Runtime, Slice};

/// The first capacity of a zero `bytes.Buffer`, if that is enough.
const SMALL_BUFFER: usize = 64;

impl Work<'_, '_> {
    pub(super) const fn builder_grow(&mut self, call: Appends) -> Result<Slice, Error> {
        let Appends { start, add, .. } = call;
        let cap = if tri!(self.need(start, add)) <= start.cap {
            self.kept(start)
        } else {
            tri!(self.twice_old_plus_add(start, add, Rule::BuilderRounds))
        };
        Ok(Slice { len: start.len, cap })
    }

    pub(super) const fn buffer_grow(&mut self, call: Appends) -> Result<Slice, Error> {
        Ok(Slice { len: call.start.len, cap: tri!(self.buffer_room(call.start, call.add)) })
    }

    pub(super) const fn buffer_write(&mut self, call: Appends) -> Result<Slice, Error> {
        let len = tri!(self.go.final_len(&call));
        if call.times != 1 {
            note! {
                self, "run", call.times, " writes of ", call.add, " take len ", call.start.len,
                " to ", len
            }
        }
        let (mut before, mut slice, mut add) = (call.start, call.start, len - call.start.len);
        while slice.cap < len {
            (before, add) = (call.fill(slice), call.add);
            slice =
                Slice { len: before.len + add, cap: tri!(self.quietly().buffer_room(before, add)) };
            tri!(self.grew(Elem::BYTE, before, slice));
        }
        if self.notes.is_some() {
            tri!(self.buffer_room(before, add));
        }
        Ok(Slice { len, cap: slice.cap })
    }

    /// The capacity of a `bytes.Buffer` that has made room for `add` more bytes.
    pub(super) const fn buffer_room(&mut self, buffer: Slice, add: usize) -> Result<usize, Error> {
        let need = tri!(self.need(buffer, add));
        if need <= buffer.cap {
            return Ok(self.kept(buffer));
        }
        if buffer.cap == 0 && add <= SMALL_BUFFER {
            note!(self, "wanted", "a zero Buffer starts with ", SMALL_BUFFER, " bytes");
            return self.exactly(Elem::BYTE, SMALL_BUFFER as u64);
        }
        if !self.go.rules.has(Rule::BufferRounds) {
            return self.twice_old_plus_add(buffer, add, Rule::BufferRounds);
        }
        // Go still panics if this overflows, although it then asks for less.
        tri!(self.checked_twice_old_plus_add(buffer, add));
        let bytes = max!(need as u64, 2 * buffer.cap as u64);
        note! {
            self, "wanted", "the larger of the need and 2 * old ", buffer.cap, ", which is ", bytes
        }
        self.rounded(Elem::BYTE, bytes)
    }

    /// `2 * old + add`, or from the release of `rounding` a block for that.
    const fn twice_old_plus_add(
        &mut self,
        old: Slice,
        add: usize,
        rounding: Rule,
    ) -> Result<usize, Error> {
        let bytes = tri!(self.checked_twice_old_plus_add(old, add));
        let rounds = self.go.rules.has(rounding);
        let remark = if rounds { "" } else { ", which this release does not round" };
        note!(self, "wanted", "2 * old ", old.cap, " + add ", add, " = ", bytes, remark);
        if rounds { self.rounded(Elem::BYTE, bytes) } else { self.exactly(Elem::BYTE, bytes) }
    }

    const fn checked_twice_old_plus_add(&self, old: Slice, add: usize) -> Result<u64, Error> {
        self.go.within(Limit::Capacity, (2 * old.cap as u64).saturating_add(add as u64))
    }
}

impl Runtime {
    /// A `strings.Builder` after `Grow(add)`.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.builder_grow(Slice::NIL, 100), Ok(Slice { len: 0, cap: 112 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), and [`Error::Unavailable`] before Go 1.10.
    pub const fn builder_grow(self, builder: Slice, add: usize) -> Result<Slice, Error> {
        self.perform(Op::BuilderGrow, Appends::once(Elem::BYTE, builder, add))
    }

    /// A `bytes.Buffer` that nothing has been read from, after `Grow(add)`.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.buffer_grow(Slice::full(64), 10), Ok(Slice { len: 64, cap: 128 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn buffer_grow(self, buffer: Slice, add: usize) -> Result<Slice, Error> {
        self.perform(Op::BufferGrow, Appends::once(Elem::BYTE, buffer, add))
    }

    /// A `bytes.Buffer` that nothing has been read from, after a `Write` of `add` bytes.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.buffer_write(Slice::NIL, 10), Ok(Slice { len: 10, cap: 64 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn buffer_write(self, buffer: Slice, add: usize) -> Result<Slice, Error> {
        self.buffer_writes(buffer, add, 1)
    }

    /// [`buffer_write`](Self::buffer_write), `times` times over.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.buffer_writes(Slice::NIL, 10, 20), Ok(Slice { len: 200, cap: 256 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn buffer_writes(
        self,
        buffer: Slice,
        add: usize,
        times: usize,
    ) -> Result<Slice, Error> {
        self.perform(Op::BufferWrite, Appends { times, ..Appends::once(Elem::BYTE, buffer, add) })
    }
}
