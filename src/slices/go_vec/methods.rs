//! The methods that `GoVec` has from `Vec`.

use alloc::vec::{self, Vec};
use core::mem;
use core::ops::RangeBounds;

use super::GoVec;
use crate::slices::growth::{Growable, or_panic};
use crate::slices::{GoElem, GoRuntime};

/// # As on `Vec`
///
/// Removing elements keeps the capacity. [`truncate`](Self::truncate) and [`clear`](Self::clear)
/// leave them in the array, as reslicing does. The others leave zero values, as `slices.Delete` does.
///
/// ```
/// let mut s = gogrow::slices::GoVec::<i64>::from([1, 2, 2]);
/// s.insert(0, 9);
/// s.dedup();
/// assert_eq!((s.remove(1), s.pop(), s.cap()), (1, Some(2), 6));
/// ```
impl<T, G: GoRuntime> GoVec<T, G> {
    /// The same as [`nil`](Self::nil).
    pub const fn new() -> Self
    where
        T: GoElem,
    {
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
    pub fn with_capacity(cap: usize) -> Self
    where
        T: GoElem,
    {
        Self::make(0, cap)
    }

    /// The same as [`cap`](Self::cap).
    pub fn capacity(&self) -> usize
    where
        T: GoElem,
    {
        self.cap
    }

    /// The elements.
    pub fn as_slice(&self) -> &[T]
    where
        T: GoElem,
    {
        self
    }

    /// The elements, to change.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2]);
    /// s.as_mut_slice()[0] = 7;
    /// assert_eq!(s, [7, 2]);
    /// ```
    pub fn as_mut_slice(&mut self) -> &mut [T]
    where
        T: GoElem,
    {
        self
    }

    /// Grows as an append of `add` elements would.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::new();
    /// s.reserve(5);
    /// assert_eq!((s.as_slice(), s.capacity()), (&[][..], 6));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[track_caller]
    pub fn reserve(&mut self, add: usize)
    where
        T: GoElem,
    {
        or_panic(self.make_room(add));
    }

    /// Inserts an element, and grows as an append does.
    ///
    /// # Panics
    ///
    /// If `index` is above the length, and as [`push`](Self::push).
    #[track_caller]
    pub fn insert(&mut self, index: usize, value: T)
    where
        T: GoElem,
    {
        assert!(index <= self.len, "slice bounds out of range [{index}:{}]", self.len);
        self.push(value);
        self[index..].rotate_right(1);
    }

    /// Truncates, or adds clones of `value` in one append.
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[track_caller]
    pub fn resize(&mut self, len: usize, value: T)
    where
        T: GoElem,
    {
        self.truncate(len);
        self.reserve(len - self.len);
        self.extend(core::iter::repeat_n(value, len - self.len));
    }

    /// `s = s[:len]`, if it is longer. The other elements stay in the array until an append overwrites
    /// them, and are dropped only then.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2, 3]);
    /// s.truncate(1);
    /// assert_eq!((s.len(), s.cap()), (1, 3));
    /// assert_eq!(GoSlice::from(s).slice(..3), [1, 2, 3]);
    /// ```
    pub fn truncate(&mut self, len: usize)
    where
        T: GoElem,
    {
        self.len = self.len.min(len);
    }

    /// `s = s[:0]`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1, 2]);
    /// s.clear();
    /// assert_eq!((s.len(), s.cap()), (0, 2));
    /// ```
    pub fn clear(&mut self)
    where
        T: GoElem,
    {
        self.truncate(0);
    }

    /// Removes the last element.
    pub fn pop(&mut self) -> Option<T>
    where
        T: GoElem,
    {
        self.len = self.len.checked_sub(1)?;
        if self.items.len() == self.len + 1 {
            return self.items.pop();
        }
        Some(mem::replace(&mut self.items[self.len], T::zero()))
    }

    /// Removes an element, and moves the later ones down.
    ///
    /// # Panics
    ///
    /// Unless `index` is below the length.
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> T
    where
        T: GoElem,
    {
        assert!(index < self.len, "index out of range [{index}] with length {}", self.len);
        self[index..].rotate_left(1);
        self.swap_remove(self.len - 1)
    }

    /// Removes an element, and puts the last in its place.
    ///
    /// # Panics
    ///
    /// Unless `index` is below the length.
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> T
    where
        T: GoElem,
    {
        assert!(index < self.len, "index out of range [{index}] with length {}", self.len);
        let last = self.len - 1;
        self.swap(index, last);
        self.pop().expect("the swap has found an element")
    }

    /// Removes the elements that `keep` turns down.
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool)
    where
        T: GoElem,
    {
        self.retain_after(|_, element| keep(element));
    }

    /// Removes each element that equals the one before it.
    pub fn dedup(&mut self)
    where
        T: GoElem + PartialEq,
    {
        self.retain_after(|kept, element| kept.last() != Some(element));
    }

    /// `keep` also gets the elements that have been kept so far.
    fn retain_after(&mut self, mut keep: impl FnMut(&[T], &T) -> bool)
    where
        T: GoElem,
    {
        let mut kept = 0;
        for index in 0..self.len {
            if keep(&self[..kept], &self[index]) {
                self.swap(kept, index);
                kept += 1;
            }
        }
        while self.len > kept {
            self.pop();
        }
    }

    /// Removes a range at once, and gives its elements.
    ///
    /// # Panics
    ///
    /// For a range outside the length.
    #[track_caller]
    pub fn drain(&mut self, range: impl RangeBounds<usize>) -> vec::IntoIter<T>
    where
        T: GoElem,
    {
        let low = range.start_bound().cloned();
        let high = range.end_bound().cloned();
        let count = self[(low, high)].len();
        self[(low, core::ops::Bound::Unbounded)].rotate_left(count);
        let mut drained = Vec::from_iter((0..count).filter_map(|_| self.pop()));
        drained.reverse();
        drained.into_iter()
    }

    /// Moves all of `other` to the end, in one append.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoVec::<i64>::from([1]);
    /// let mut other = GoVec::from([2, 3, 4, 5]);
    /// s.append(&mut other);
    /// assert_eq!((s.len(), s.cap(), other.len()), (5, 6, 0));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[track_caller]
    pub fn append(&mut self, other: &mut Self)
    where
        T: GoElem,
    {
        self.reserve(other.len);
        self.extend(other.drain(..));
    }
}
