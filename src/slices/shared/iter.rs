//! `range`

use core::iter::FusedIterator;

use super::This;
use crate::slices::{GoElem, GoRuntime, Iter};

impl<T, G: GoRuntime> This<T, G> {
    /// `for _, v := range s`. The loop may write to the array and append to `s`.
    pub fn iter(&self) -> Iter<Self>
    where
        T: GoElem,
    {
        self.clone().into_iter()
    }
}

impl<T: GoElem, G: GoRuntime> Iterator for Iter<This<T, G>> {
    type Item = T;

    #[inline]
    #[track_caller]
    fn next(&mut self) -> Option<T> {
        Some(self.slice.load(self.indices.next()?))
    }

    #[track_caller]
    fn nth(&mut self, skipped: usize) -> Option<T> {
        Some(self.slice.load(self.indices.nth(skipped)?))
    }

    #[track_caller]
    fn last(mut self) -> Option<T> {
        self.next_back()
    }

    fn count(self) -> usize {
        self.indices.len()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T: GoElem, G: GoRuntime> DoubleEndedIterator for Iter<This<T, G>> {
    #[track_caller]
    fn next_back(&mut self) -> Option<T> {
        self.nth_back(0)
    }

    #[inline]
    #[track_caller]
    fn nth_back(&mut self, skipped: usize) -> Option<T> {
        Some(self.slice.load(self.indices.nth_back(skipped)?))
    }
}

impl<T: GoElem, G: GoRuntime> ExactSizeIterator for Iter<This<T, G>> {}

impl<T: GoElem, G: GoRuntime> FusedIterator for Iter<This<T, G>> {}

impl<T: GoElem, G: GoRuntime> IntoIterator for This<T, G> {
    type Item = T;
    type IntoIter = Iter<Self>;

    fn into_iter(self) -> Iter<Self> {
        Iter { indices: 0..self.len, slice: self }
    }
}

impl<T: GoElem, G: GoRuntime> IntoIterator for &This<T, G> {
    type Item = T;
    type IntoIter = Iter<This<T, G>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
