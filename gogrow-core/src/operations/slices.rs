//! The helpers in the packages `slices` and `bytes`, which are built on append.

use super::{Plan, Reason};
use crate::rules::{Appends, Runtime};
use crate::terms::{Elem, Error, Op, Slice};

impl Plan {
    pub const fn slices_grow(go: Runtime, append: Appends) -> Result<Self, Error> {
        tri!(go.check_has(Op::SlicesGrow));
        let Appends { elem, start, add, .. } = append;
        let plan = match tri!(go.need(start, add as u64)).saturating_sub(start.cap) {
            0 => tri!(Self::appends(go, append)),
            missing => {
                let to_full = Appends::once(elem, Slice::full(start.cap), missing);
                tri!(Self::appends(go, to_full)).because(Reason::GrowAppends)
            }
        };
        Ok(Self { len: start.len, ..plan })
    }

    pub const fn slices_insert(go: Runtime, append: Appends) -> Result<Self, Error> {
        tri!(go.check_has(Op::SlicesInsert));
        Ok(tri!(Self::appends(go, append)).because(Reason::InsertAppends))
    }

    /// A `Clone` or a `Concat`.
    pub const fn copy(go: Runtime, op: Op, elem: Elem, len: usize) -> Result<Self, Error> {
        tri!(go.check_has(op));
        let append = Appends::once(elem, Slice::NIL, len);
        Ok(tri!(Self::appends(go, append)).because(Reason::CopyAppends))
    }
}

/// # The package `slices`, and `bytes.Clone`
impl Runtime {
    /// `slices.Grow(slice, add)`
    ///
    /// ```
    /// # use gogrow::*;
    /// let int = DEFAULT.elem("int")?;
    /// assert_eq!(DEFAULT.slices_grow(int, Slice::full(300), 1)?, Slice { len: 300, cap: 608 });
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), and [`Error::Unavailable`] before Go 1.21.
    pub const fn slices_grow(self, elem: Elem, slice: Slice, add: usize) -> Result<Slice, Error> {
        tri!(Plan::slices_grow(self, Appends::once(elem, slice, add))).slice()
    }

    /// `slices.Insert` of `add` elements, at any index.
    ///
    /// ```
    /// # use gogrow::*;
    /// let int = DEFAULT.elem("int")?;
    /// assert_eq!(DEFAULT.slices_insert(int, Slice::full(300), 1)?, Slice { len: 301, cap: 608 });
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), and [`Error::Unavailable`] before Go 1.21.
    pub const fn slices_insert(self, elem: Elem, slice: Slice, add: usize) -> Result<Slice, Error> {
        tri!(Plan::slices_insert(self, Appends::once(elem, slice, add))).slice()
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
        tri!(Plan::copy(self, Op::SlicesClone, elem, len)).slice()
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
        tri!(Plan::copy(self, Op::SlicesConcat, elem, len)).slice()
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
        tri!(Plan::copy(self, Op::BytesClone, Elem::BYTE, len)).slice()
    }
}
