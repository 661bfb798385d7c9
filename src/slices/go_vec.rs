//! What only the container with one owner does, after the manner of `Vec`.

use alloc::vec::{self, Vec};
use core::ops::{Deref, DerefMut, RangeBounds};

use super::growth::{Move, or_panic};
use super::{GoElem, GoRuntime, GoVec};

/// Sets a container's length from its `Vec`, even after a panic.
struct Lent<'owner, T> {
    items: &'owner mut Vec<T>,
    len: &'owner mut usize,
}

impl<T> Drop for Lent<'_, T> {
    #[inline]
    fn drop(&mut self) {
        *self.len = self.items.len();
    }
}

/// For [`GoVec`]. Removing elements keeps the capacity.
impl<T: GoElem, G: GoRuntime> GoVec<T, G> {
    /// The same as [`nil`](Self::nil).
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoVec::<i64>::new().is_nil());
    /// ```
    pub const fn new() -> Self {
        Self::nil()
    }

    /// `make([]T, 0, cap)`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoVec::<i64>::with_capacity(5).capacity(), 5);
    /// ```
    ///
    /// # Panics
    ///
    /// As [`make`](Self::make).
    #[track_caller]
    pub fn with_capacity(cap: usize) -> Self {
        Self::make(0, cap)
    }

    /// The same as [`cap`](Self::cap).
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoVec::<i64>::make(0, 5).capacity(), 5);
    /// ```
    pub fn capacity(&self) -> usize {
        self.cap
    }

    /// The elements.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoVec::<i64>::from([1]).as_slice(), [1]);
    /// ```
    pub fn as_slice(&self) -> &[T] {
        self
    }

    /// The elements, to change.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// s.as_mut_slice().reverse();
    /// assert_eq!(s, [3, 2, 1]);
    /// ```
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }

    /// Grows as an append of `add` elements would.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// s.reserve(1);
    /// assert_eq!(s.cap(), 6);
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[track_caller]
    pub fn reserve(&mut self, add: usize) {
        or_panic(self.make_room(add));
    }

    /// Inserts an element, and grows as an append does.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// s.insert(0, 9);
    /// assert_eq!(s, [9, 1, 2, 3]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is above the length, and as [`push`](Self::push).
    #[track_caller]
    pub fn insert(&mut self, index: usize, value: T) {
        assert!(index <= self.len, "slice bounds out of range [{index}:{}]", self.len);
        self.push(value);
        self[index..].rotate_right(1);
    }

    /// Truncates, or adds clones of `value` in one append.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// s.resize(4, 9);
    /// assert_eq!((s[3], s.cap()), (9, 6));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[track_caller]
    pub fn resize(&mut self, len: usize, value: T) {
        self.reserve(len.saturating_sub(self.len));
        self.lend().items.resize(len, value);
    }

    /// Removes the last element.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// assert_eq!((s.pop(), s.cap()), (Some(3), 3));
    /// ```
    pub fn pop(&mut self) -> Option<T> {
        self.lend().items.pop()
    }

    /// Removes an element, and moves the later ones down.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// assert_eq!((s.remove(0), s[0]), (1, 2));
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is not below the length.
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> T {
        self.lend().items.remove(index)
    }

    /// Removes an element, and puts the last in its place.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// assert_eq!((s.swap_remove(0), s[0]), (1, 3));
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is not below the length.
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> T {
        self.lend().items.swap_remove(index)
    }

    /// `s = s[:len]`, if it is longer.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// s.truncate(1);
    /// assert_eq!((s.len(), s.cap()), (1, 3));
    /// ```
    pub fn truncate(&mut self, len: usize) {
        self.lend().items.truncate(len);
    }

    /// `s = s[:0]`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// s.clear();
    /// assert_eq!((s.len(), s.cap()), (0, 3));
    /// ```
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Removes the elements that `keep` turns down.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// s.retain(|&number| number != 2);
    /// assert_eq!(s, [1, 3]);
    /// ```
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.lend().items.retain(keep);
    }

    /// Removes a range at once, and gives its elements.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// assert!(s.drain(..2).eq([1, 2]));
    /// ```
    ///
    /// # Panics
    ///
    /// If the range is not within the length.
    #[track_caller]
    pub fn drain(&mut self, range: impl RangeBounds<usize>) -> vec::IntoIter<T> {
        Vec::from_iter(self.lend().items.drain(range)).into_iter()
    }

    /// Moves all of `other` to the end, in one append.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let (mut s, mut other) = (GoVec::<i64>::from([1]), GoVec::from([2, 3]));
    /// s.append(&mut other);
    /// assert_eq!((s.cap(), other.len()), (3, 0));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[track_caller]
    pub fn append(&mut self, other: &mut Self) {
        self.reserve(other.len);
        self.lend().items.append(other.lend().items);
    }

    /// Removes each element that equals the one before it.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 1, 2]);
    /// s.dedup();
    /// assert_eq!(s, [1, 2]);
    /// ```
    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.lend().items.dedup();
    }

    #[inline]
    fn lend(&mut self) -> Lent<'_, T> {
        // A clone that panicked may have left some behind the length.
        self.array.0.truncate(self.len);
        Lent { items: &mut self.array.0, len: &mut self.len }
    }
}

/// The clone has its own array, of the same capacity.
impl<T: GoElem, G: GoRuntime> Clone for GoVec<T, G> {
    fn clone(&self) -> Self {
        or_panic(self.relocated(Move { cap: self.cap, kept: self.len, origin: self.origin }))
    }
}

impl<T, G> Deref for GoVec<T, G> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.array.0[..self.len]
    }
}

impl<T, G> DerefMut for GoVec<T, G> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.array.0[..self.len]
    }
}

impl<T, G> AsRef<[T]> for GoVec<T, G> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T, G> AsMut<[T]> for GoVec<T, G> {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}
