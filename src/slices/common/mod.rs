//! What all three containers do. The module that includes this one names its type `This`.

mod bytes;
#[cfg(feature = "serde")]
mod serde;
mod traits;

use super::This;
use crate::slices::growth::{AnySlice, Move, or_panic};
use crate::slices::{GoElem, GoRuntime};
use crate::{Error, Rule, Slice};

impl<T, G> This<T, G> {
    /// `nil`. It allocates nothing.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoSlice::<u8>::nil().is_nil());
    /// ```
    pub const fn nil() -> Self {
        Self::NIL
    }

    /// `s == nil`. An empty slice need not be nil.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(!GoSlice::<u8>::make(0, 0).is_nil());
    /// ```
    pub fn is_nil(&self) -> bool {
        self.has_nil_mark()
    }

    /// `len(s)`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<u8>::make(2, 5).len(), 2);
    /// ```
    pub fn len(&self) -> usize {
        self.len
    }

    /// `len(s) == 0`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoSlice::<u8>::make(0, 5).is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// `cap(s)`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<u8>::make(2, 5).cap(), 5);
    /// ```
    pub fn cap(&self) -> usize {
        self.cap
    }

    /// `s = slices.Clip(s)`: gives up the spare capacity, so that the next append moves to a new array.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoSlice::<u8>::make(2, 5);
    /// s.clip();
    /// assert_eq!(s.cap(), 2);
    /// ```
    pub fn clip(&mut self) {
        self.cap = self.len;
    }
}

impl<T: GoElem, G: GoRuntime> This<T, G> {
    /// `make([]T, len, cap)`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::make(2, 5), [0, 0]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `len` is above `cap`, if Go cannot allocate that much, or if memory runs out.
    #[inline]
    #[track_caller]
    pub fn make(len: usize, cap: usize) -> Self {
        or_panic(Self::try_make(len, cap))
    }

    /// [`make`](Self::make), with an error in place of a panic.
    #[inline]
    pub fn try_make(len: usize, cap: usize) -> Result<Self, Error> {
        G::RUNTIME.make_bytes(Self::ELEM, Slice { len, cap })?;
        Ok(Self::holding(Self::zeros(len, cap)?, Slice { len, cap }, cap))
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
    /// Where Go panics because the slice would be too large, or if memory runs out.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, value: T) {
        if self.len == self.cap {
            self.grow_by_one();
        }
        self.put(value);
    }

    #[inline(never)]
    #[track_caller]
    fn grow_by_one(&mut self) {
        or_panic(self.make_room(1));
    }

    /// [`push`](Self::push), with an error in place of a panic.
    pub fn try_push(&mut self, value: T) -> Result<(), Error> {
        self.make_room(1).map(|()| self.put(value))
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
    /// Where Go panics because the slice would be too large, or if memory runs out.
    #[inline]
    #[track_caller]
    pub fn extend_from_slice(&mut self, values: &[T]) {
        or_panic(self.try_extend_from_slice(values));
    }

    /// [`extend_from_slice`](Self::extend_from_slice), with an error in place of a panic.
    #[inline]
    #[track_caller]
    pub fn try_extend_from_slice(&mut self, values: &[T]) -> Result<(), Error> {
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
    /// As [`push`](Self::push), and before Go 1.21, which has no package `slices`.
    #[track_caller]
    pub fn grow(&mut self, add: usize) {
        or_panic(self.try_grow(add));
    }

    /// [`grow`](Self::grow), with an error in place of a panic.
    #[track_caller]
    pub fn try_grow(&mut self, add: usize) -> Result<(), Error> {
        let Slice { cap, .. } = G::RUNTIME.slices_grow(Self::ELEM, self.header(), add)?;
        if cap == self.cap { Ok(()) } else { self.relocate(Move::to_heap(cap, self.cap)) }
    }

    /// `s = slices.Insert(s, index, values...)`. If they fit, the later elements move up in the array.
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
    /// If `index` is above the length, unless `values` is empty on Go 1.21. Also as [`grow`](Self::grow).
    #[track_caller]
    pub fn insert_from_slice(&mut self, index: usize, values: &[T]) {
        or_panic(G::RUNTIME.slices_insert(Self::ELEM, self.header(), values.len()));
        let is_checked = !values.is_empty() || G::RUNTIME.release().has(Rule::InsertChecksIndex);
        assert!(
            index <= self.len || !is_checked,
            "slice bounds out of range [{index}:{}]",
            self.len
        );
        if !values.is_empty() {
            self.extend_from_slice(values);
            self.edit(|items| items[index..].rotate_right(values.len()));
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
    /// As [`grow`](Self::grow).
    #[must_use]
    #[track_caller]
    pub fn go_clone(&self) -> Self {
        let Slice { len, cap } = or_panic(G::RUNTIME.slices_clone(Self::ELEM, self.len));
        if self.is_nil() { Self::nil() } else { or_panic(self.relocated(Move::to_heap(cap, len))) }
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
    /// If it came from a `Vec` that is too large for Go.
    #[track_caller]
    pub fn allocated_bytes(&self) -> u64 {
        or_panic(G::RUNTIME.make_bytes(Self::ELEM, Slice::full(self.heap_cap())))
    }
}
