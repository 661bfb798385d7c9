//! Iterating over containers, and building them from iterators.

use alloc::vec::{self, Vec};
use core::iter::FusedIterator;
use core::ops::Range;
use core::slice;

use super::array::{Array, Shared};
use super::{Container, GoElem, GoRuntime, GoVec};

/// Clones of a slice's elements, as Go's `range` gives them: the length is fixed at the start, and
/// a write to a later element is seen.
pub struct Iter<S> {
    slice: S,
    indices: Range<usize>,
}

impl<T: GoElem, G: GoRuntime, A: Shared<Item = T>> Container<T, G, A> {
    /// `for _, v := range s`. The loop may write to the array and append to `s`.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::from([4, 5]).iter().sum::<i64>(), 9);
    /// ```
    pub fn iter(&self) -> Iter<Self> {
        self.clone().into_iter()
    }
}

impl<T: GoElem, G: GoRuntime, A: Shared<Item = T>> Iterator for Iter<Container<T, G, A>> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.indices.next().map(|index| self.slice.at(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T: GoElem, G: GoRuntime, A: Shared<Item = T>> DoubleEndedIterator
    for Iter<Container<T, G, A>>
{
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.indices.next_back().map(|index| self.slice.at(index))
    }
}

impl<S> ExactSizeIterator for Iter<S> where Self: Iterator {}

impl<S> FusedIterator for Iter<S> where Self: Iterator {}

impl<T: GoElem, G: GoRuntime, A: Shared<Item = T>> IntoIterator for Container<T, G, A> {
    type Item = T;
    type IntoIter = Iter<Self>;

    fn into_iter(self) -> Iter<Self> {
        Iter { indices: 0..self.len, slice: self }
    }
}

impl<T: GoElem, G: GoRuntime, A: Shared<Item = T>> IntoIterator for &Container<T, G, A> {
    type Item = T;
    type IntoIter = Iter<Container<T, G, A>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Clone, G> IntoIterator for GoVec<T, G> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> vec::IntoIter<T> {
        Vec::from(self).into_iter()
    }
}

impl<'owner, T, G> IntoIterator for &'owner GoVec<T, G> {
    type Item = &'owner T;
    type IntoIter = slice::Iter<'owner, T>;

    fn into_iter(self) -> Self::IntoIter {
        <[T]>::iter(self)
    }
}

impl<'owner, T, G> IntoIterator for &'owner mut GoVec<T, G> {
    type Item = &'owner mut T;
    type IntoIter = slice::IterMut<'owner, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

/// One append for each element, as in a Go loop.
impl<T: GoElem, G: GoRuntime, A: Array<Item = T>> Extend<T> for Container<T, G, A> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        for value in values {
            self.push(value);
        }
    }
}

impl<'value, T: GoElem + Copy, G: GoRuntime, A: Array<Item = T>> Extend<&'value T>
    for Container<T, G, A>
{
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'value T>>(&mut self, values: I) {
        self.extend(values.into_iter().copied());
    }
}

/// One append to nil for each element, on the heap.
impl<T: GoElem, G: GoRuntime, A: Array<Item = T>> FromIterator<T> for Container<T, G, A> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut container = Self::nil();
        container.extend(values);
        container
    }
}
