//! What all three containers do.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use super::array::Array;
use super::growth::{Move, or_panic};
use super::items::{fill, fit};
use super::{GoElem, GoRuntime};
use crate::{Error, Slice};

/// A [`GoSlice`](super::GoSlice), a `SyncGoSlice` or a [`GoVec`](super::GoVec). Write one of those
/// names, which fill in `A`.
///
/// Where Go panics, a method panics at its caller's line. If an element's `Clone` or `Drop` panics,
/// the container stays usable. Both may use the container's array, except that a `Clone` which
/// writes to the array that it is being read from panics.
pub struct Container<T, G, A> {
    pub(super) array: A,
    /// Where the window starts in the array.
    pub(super) start: usize,
    pub(super) len: usize,
    pub(super) cap: usize,
    pub(super) origin: Origin,
    pub(super) kinds: PhantomData<fn() -> (T, G)>,
}

/// Where Go has the array.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Nil,
    Stack,
    Heap {
        /// That of the whole array.
        cap: usize,
    },
}

impl<T, G, A: Array<Item = T>> Container<T, G, A> {
    /// `nil`. It allocates nothing.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoSlice::<u8>::nil().is_nil());
    /// ```
    #[inline]
    pub const fn nil() -> Self {
        Self::on(A::EMPTY, 0, Origin::Nil)
    }

    /// `s == nil`. An empty slice need not be nil.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(!GoSlice::<u8>::make(0, 0).is_nil());
    /// ```
    #[inline]
    pub fn is_nil(&self) -> bool {
        self.origin == Origin::Nil
    }

    /// `len(s)`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<u8>::make(2, 5).len(), 2);
    /// ```
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// `len(s) == 0`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoSlice::<u8>::make(0, 5).is_empty());
    /// ```
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// `cap(s)`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<u8>::make(2, 5).cap(), 5);
    /// ```
    #[inline]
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
    #[inline]
    pub fn clip(&mut self) {
        self.cap = self.len;
    }

    /// Clones of the elements.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<u8>::make(2, 5).to_vec(), [0, 0]);
    /// ```
    pub fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        self.read(<[T]>::to_vec)
    }

    /// An empty header at the start of `array`.
    #[inline]
    pub(super) const fn on(array: A, cap: usize, origin: Origin) -> Self {
        Self { array, start: 0, len: 0, cap, origin, kinds: PhantomData }
    }

    /// The same header on another kind of array.
    #[inline]
    pub(super) fn with_array<B>(&self, array: B) -> Container<T, G, B> {
        let Self { start, len, cap, origin, kinds, .. } = *self;
        Container { array, start, len, cap, origin, kinds }
    }

    #[inline]
    pub(super) fn window(&self) -> Range<usize> {
        self.start..self.start + self.len
    }

    #[inline]
    pub(super) fn read<R>(&self, reader: impl FnOnce(&[T]) -> R) -> R {
        self.array.read(|items| reader(&items[self.window()]))
    }
}

impl<T: GoElem, G: GoRuntime, A: Array<Item = T>> Container<T, G, A> {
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
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoSlice::<i64>::try_make(0, usize::MAX).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Where [`make`](Self::make) panics.
    #[inline]
    pub fn try_make(len: usize, cap: usize) -> Result<Self, Error> {
        G::RUNTIME.make_bytes(Self::ELEM, Slice { len, cap })?;
        let mut items = Vec::new();
        fit(&mut items, cap)?;
        fill(&mut items, len);
        Ok(Self { len, ..Self::on(A::new(items), cap, Origin::Heap { cap }) })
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
        let len = self.len;
        if let Err(value) = self.push_in_place(value) {
            self.push_in_general(value);
        }
        // Set on both paths, so that a loop keeps the length in a register.
        self.len = len + 1;
    }

    #[inline(never)]
    #[track_caller]
    fn push_in_general(&mut self, value: T) {
        if self.len == self.cap {
            or_panic(self.make_room(1));
        }
        self.put(value);
    }

    /// [`push`](Self::push), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::nil().try_push(7), Ok(()));
    /// ```
    ///
    /// # Errors
    ///
    /// Where [`push`](Self::push) panics.
    #[inline]
    pub fn try_push(&mut self, value: T) -> Result<(), Error> {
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
    /// Where Go panics because the slice would be too large, or if memory runs out.
    #[inline]
    #[track_caller]
    pub fn extend_from_slice(&mut self, values: &[T]) {
        or_panic(self.try_extend_from_slice(values));
    }

    /// [`extend_from_slice`](Self::extend_from_slice), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoVec::<i64>::nil().try_extend_from_slice(&[1, 2]), Ok(()));
    /// ```
    ///
    /// # Errors
    ///
    /// Where [`extend_from_slice`](Self::extend_from_slice) panics.
    #[inline]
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
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoSlice::<i64>::nil().try_grow(usize::MAX).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Where [`grow`](Self::grow) panics.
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
    /// If `index` is above the length, and as [`grow`](Self::grow).
    #[track_caller]
    pub fn insert_from_slice(&mut self, index: usize, values: &[T]) {
        assert!(index <= self.len, "slice bounds out of range [{index}:{}]", self.len);
        or_panic(G::RUNTIME.slices_insert(Self::ELEM, self.header(), values.len()));
        self.extend_from_slice(values);
        let window = self.window();
        self.array.edit(|items| items[window][index..].rotate_right(values.len()));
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
    /// them. An array in a [`CallBuffer`](super::CallBuffer) takes none.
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
        match self.origin {
            Origin::Heap { cap } => or_panic(G::RUNTIME.make_bytes(Self::ELEM, Slice::full(cap))),
            Origin::Nil | Origin::Stack => 0,
        }
    }
}
