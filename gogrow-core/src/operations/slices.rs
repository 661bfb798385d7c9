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
///
/// Each fails as [`append`](Self::append) does, and with [`Error::Unavailable`] in a release before
/// its [`Op::since`].
///
/// ```
/// # use gogrow::*;
/// let int = DEFAULT.elem("int")?;
/// assert_eq!(DEFAULT.slices_grow(int, Slice::full(300), 1)?, Slice { len: 300, cap: 608 });
/// assert_eq!(DEFAULT.slices_insert(int, Slice::full(300), 1)?, Slice { len: 301, cap: 608 });
/// assert_eq!((DEFAULT.slices_clone(int, 5)?.cap, DEFAULT.slices_concat(int, 5)?.cap), (6, 6));
/// assert_eq!(DEFAULT.bytes_clone(100), Ok(Slice { len: 100, cap: 112 }));
/// # Ok::<(), Error>(())
/// ```
impl Runtime {
    /// `slices.Grow(slice, add)`
    pub const fn slices_grow(self, elem: Elem, slice: Slice, add: usize) -> Result<Slice, Error> {
        tri!(Plan::slices_grow(self, Appends::once(elem, slice, add))).slice()
    }

    /// `slices.Insert` of `add` elements, at any index.
    pub const fn slices_insert(self, elem: Elem, slice: Slice, add: usize) -> Result<Slice, Error> {
        tri!(Plan::slices_insert(self, Appends::once(elem, slice, add))).slice()
    }

    /// `slices.Clone` of `len` elements.
    pub const fn slices_clone(self, elem: Elem, len: usize) -> Result<Slice, Error> {
        tri!(Plan::copy(self, Op::SlicesClone, elem, len)).slice()
    }

    /// `slices.Concat` of `len` elements in all.
    pub const fn slices_concat(self, elem: Elem, len: usize) -> Result<Slice, Error> {
        tri!(Plan::copy(self, Op::SlicesConcat, elem, len)).slice()
    }

    /// `bytes.Clone` of `len` bytes.
    pub const fn bytes_clone(self, len: usize) -> Result<Slice, Error> {
        tri!(Plan::copy(self, Op::BytesClone, Elem::BYTE, len)).slice()
    }
}
