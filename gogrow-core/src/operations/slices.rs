//! The helpers in the packages `slices` and `bytes`, which are built on append.

use super::Work;
use crate::{Appends, Elem, Error, Op, Runtime, Slice};

impl Work<'_, '_> {
    pub(super) const fn slices_grow(&mut self, call: Appends) -> Result<Slice, Error> {
        let Appends { elem, start, add, .. } = call;
        let missing = tri!(self.go.need(start, add as u64)).saturating_sub(start.cap);
        let grown = if missing == 0 {
            tri!(self.append(elem, start, add))
        } else {
            note! {
                self, "call", "Go appends the missing ", missing, " to a full slice of ", start.cap
            }
            tri!(self.append(elem, Slice::full(start.cap), missing))
        };
        Ok(Slice { len: start.len, cap: grown.cap })
    }

    pub(super) const fn slices_insert(&mut self, call: Appends) -> Result<Slice, Error> {
        note!(self, "call", "wherever the elements go, Go makes room as an append does");
        self.append(call.elem, call.start, call.add)
    }

    pub(super) const fn copy(&mut self, call: Appends) -> Result<Slice, Error> {
        note!(self, "call", "Go appends all ", call.add, " to an empty slice");
        self.append(call.elem, Slice::NIL, call.add)
    }
}

impl Runtime {
    /// `slices.Grow(slice, add)`
    ///
    /// ```
    /// # use gogrow::*;
    /// let grown = DEFAULT.slices_grow(DEFAULT.elem("int")?, Slice::full(300), 1)?;
    /// assert_eq!(grown, Slice { len: 300, cap: 608 });
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), and [`Error::Unavailable`] before Go 1.21.
    pub const fn slices_grow(self, elem: Elem, slice: Slice, add: usize) -> Result<Slice, Error> {
        self.perform(Op::SlicesGrow, Appends::once(elem, slice, add))
    }

    /// `slices.Insert` of `add` elements, at any index.
    ///
    /// ```
    /// # use gogrow::*;
    /// let grown = DEFAULT.slices_insert(DEFAULT.elem("int")?, Slice::full(300), 1)?;
    /// assert_eq!(grown, Slice { len: 301, cap: 608 });
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), and [`Error::Unavailable`] before Go 1.21.
    pub const fn slices_insert(self, elem: Elem, slice: Slice, add: usize) -> Result<Slice, Error> {
        self.perform(Op::SlicesInsert, Appends::once(elem, slice, add))
    }

    /// `slices.Clone` of `len` elements.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.slices_clone(DEFAULT.elem("int")?, 5)?.cap, 6);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), and [`Error::Unavailable`] before Go 1.21.
    pub const fn slices_clone(self, elem: Elem, len: usize) -> Result<Slice, Error> {
        self.perform(Op::SlicesClone, Appends::once(elem, Slice::NIL, len))
    }

    /// `slices.Concat` of `len` elements in all.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.slices_concat(DEFAULT.elem("int")?, 5)?.cap, 6);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), and [`Error::Unavailable`] before Go 1.22.
    pub const fn slices_concat(self, elem: Elem, len: usize) -> Result<Slice, Error> {
        self.perform(Op::SlicesConcat, Appends::once(elem, Slice::NIL, len))
    }

    /// `bytes.Clone` of `len` bytes.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.bytes_clone(100), Ok(Slice { len: 100, cap: 112 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), and [`Error::Unavailable`] before Go 1.20.
    pub const fn bytes_clone(self, len: usize) -> Result<Slice, Error> {
        self.perform(Op::BytesClone, Appends::once(Elem::BYTE, Slice::NIL, len))
    }
}
