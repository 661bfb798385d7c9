//! What all three containers do. The module that includes this one names its type `This`.

mod bytes;
mod comparing;
#[cfg(feature = "serde")]
mod serde;
mod traits;

use super::{This, zeros};
use crate::slices::growth::{Growable, Move, or_panic};
use crate::slices::{GoElem, GoRuntime};
use crate::{Error, Rule, Slice};

impl<T, G> This<T, G> {
    /// `nil`. It allocates nothing.
    pub const fn nil() -> Self {
        Self::NIL
    }

    /// `len(s)`
    pub fn len(&self) -> usize {
        self.len
    }

    /// `len(s) == 0`
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// `cap(s)`
    pub fn cap(&self) -> usize {
        self.cap
    }

    /// `s = slices.Clip(s)`: gives up the spare capacity, so that the next append moves to a new array.
    pub fn clip(&mut self) {
        self.cap = self.len;
    }
}

impl<T: GoElem, G> This<T, G> {
    #[track_caller]
    fn view<R>(&self, viewer: impl FnOnce(&[T]) -> R) -> R {
        self.view_part(0..self.len, viewer)
    }
}

/// # Making and growing
impl<T, G: GoRuntime> This<T, G> {
    /// `make([]T, len, cap)`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::make(2, 5), [0, 0]);
    /// ```
    ///
    /// # Panics
    ///
    /// Where Go does: if `len` is above `cap`, or the slice is too large. And if memory runs out.
    #[track_caller]
    pub fn make(len: usize, cap: usize) -> Self
    where
        T: GoElem,
    {
        or_panic(Self::try_make(len, cap))
    }

    /// [`make`](Self::make), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoSlice::<i64>::try_make(3, 2).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Where `make` panics.
    #[inline]
    pub fn try_make(len: usize, cap: usize) -> Result<Self, Error>
    where
        T: GoElem,
    {
        G::RUNTIME.make_bytes(Self::ELEM, Slice { len, cap })?;
        Ok(Self::holding(zeros(len, cap)?, Slice { len, cap }, cap))
    }

    /// `s = append(s, value)`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoSlice::<i64>::make(300, 300);
    /// s.push(7);
    /// assert_eq!(s.cap(), 608);
    /// ```
    ///
    /// # Panics
    ///
    /// Where Go does, for a slice that would be too large, and if memory runs out. Also inside a
    /// borrow or an `update` of an array that it fits in.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, value: T)
    where
        T: GoElem,
    {
        if self.len == self.cap {
            self.grow_by_one();
        }
        self.put(value);
    }

    #[inline(never)]
    #[track_caller]
    fn grow_by_one(&mut self)
    where
        T: GoElem,
    {
        or_panic(self.make_room(1));
    }

    /// [`push`](Self::push), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoSlice::<i64>::nil();
    /// s.try_push(7)?;
    /// assert_eq!(s, [7]);
    /// # Ok::<(), gogrow::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the slice would be too large for Go, or memory runs out.
    pub fn try_push(&mut self, value: T) -> Result<(), Error>
    where
        T: GoElem,
    {
        self.make_room(1)?;
        self.put(value);
        Ok(())
    }

    /// `s = append(s, values...)`. That is one growth at most, where [`Extend`] appends one by one.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::nil();
    /// s.extend_from_slice(&[1, 2, 3, 4, 5]);
    /// assert_eq!(s.cap(), 6);
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[track_caller]
    pub fn extend_from_slice(&mut self, values: &[T])
    where
        T: GoElem,
    {
        or_panic(self.try_extend_from_slice(values));
    }

    /// [`extend_from_slice`](Self::extend_from_slice), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoSlice::<i64>::nil();
    /// s.try_extend_from_slice(&[1, 2, 3, 4, 5])?;
    /// assert_eq!(s.cap(), 6);
    /// # Ok::<(), gogrow::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`try_push`](Self::try_push).
    #[inline]
    #[track_caller]
    pub fn try_extend_from_slice(&mut self, values: &[T]) -> Result<(), Error>
    where
        T: GoElem,
    {
        self.make_room(values.len())?;
        self.put_all(values);
        Ok(())
    }

    /// `s = slices.Grow(s, add)`: makes room for `add` more elements. What stands between the length
    /// and the old capacity comes along.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoSlice::<i64>::nil();
    /// s.grow(5);
    /// assert_eq!((s.len(), s.cap()), (0, 6));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push), and on a release before 1.21, which has no such function.
    #[track_caller]
    pub fn grow(&mut self, add: usize)
    where
        T: GoElem,
    {
        or_panic(self.try_grow(add));
    }

    /// [`grow`](Self::grow), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoSlice::<i64>::nil().try_grow(usize::MAX).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// As [`try_push`](Self::try_push), and [`Error::Unavailable`] before Go 1.21.
    #[track_caller]
    pub fn try_grow(&mut self, add: usize) -> Result<(), Error>
    where
        T: GoElem,
    {
        let Slice { cap, .. } = G::RUNTIME.slices_grow(Self::ELEM, self.header(), add)?;
        if cap == self.cap { Ok(()) } else { self.relocate(Move::to_heap(cap, self.cap)) }
    }

    /// `s = slices.Insert(s, index, values...)`. If they fit, the later elements move up in the array.
    /// Go 1.21 does not check the index if there are no values.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoSlice::<i64>::from([1, 4]);
    /// s.insert_from_slice(1, &[2, 3]);
    /// assert_eq!(s, [1, 2, 3, 4]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is above the length, as [`push`](Self::push), and on a release before 1.21, which
    /// has no such function.
    #[track_caller]
    pub fn insert_from_slice(&mut self, index: usize, values: &[T])
    where
        T: GoElem,
    {
        or_panic(G::RUNTIME.slices_insert(Self::ELEM, self.header(), values.len()));
        let is_checked = !values.is_empty() || G::RUNTIME.release().has(Rule::InsertChecksIndex);
        let len = self.len;
        assert!(index <= len || !is_checked, "slice bounds out of range [{index}:{len}]");
        if !values.is_empty() {
            self.extend_from_slice(values);
            self.edit_within(index..self.len, |items| items.rotate_right(values.len()));
        }
    }

    /// `slices.Clone(s)`: the elements on a new array. A clone of nil is nil.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::make(5, 100).go_clone().cap(), 6);
    /// ```
    ///
    /// # Panics
    ///
    /// If memory runs out, and on a release before 1.21, which has no such function.
    #[must_use]
    #[track_caller]
    pub fn go_clone(&self) -> Self
    where
        T: GoElem,
    {
        let Slice { len, cap } = or_panic(G::RUNTIME.slices_clone(Self::ELEM, self.len));
        if self.is_nil() { Self::nil() } else { or_panic(self.relocated(Move::to_heap(cap, len))) }
    }

    /// `slices.Concat(parts...)`: their elements on a new array. It is nil if there are none.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let joined = GoSlice::<i64>::concat(&[[1, 2].into(), [3, 4, 5].into()]);
    /// assert_eq!((joined.to_vec(), joined.cap()), (vec![1, 2, 3, 4, 5], 6));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push), and on a release before 1.22, which has no such function.
    #[must_use]
    #[track_caller]
    pub fn concat(parts: &[Self]) -> Self
    where
        T: GoElem,
    {
        let len = parts.iter().fold(0usize, |len, part| len.saturating_add(part.len));
        let Slice { cap, .. } = or_panic(G::RUNTIME.slices_concat(Self::ELEM, len));
        let mut joined = Self::nil();
        if len > 0 {
            or_panic(joined.relocate(Move::to_heap(cap, 0)));
        }
        for part in parts {
            part.view(|items| joined.put_all(items));
        }
        joined
    }

    /// The bytes that Go would have allocated for the whole array, as [`Runtime::make_bytes`] counts
    /// them. An array in a [`CallBuffer`](crate::slices::CallBuffer) takes none.
    ///
    /// [`Runtime::make_bytes`]: crate::Runtime::make_bytes
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<String>::make(0, 64).slice3(0, 0, 1).allocated_bytes(), 1152);
    /// ```
    ///
    /// # Panics
    ///
    /// If the array was built from a Rust collection that is too large for this Go.
    #[track_caller]
    pub fn allocated_bytes(&self) -> u64
    where
        T: GoElem,
    {
        or_panic(G::RUNTIME.make_bytes(Self::ELEM, Slice::full(self.heap_cap())))
    }
}
