//! Conversions, comparisons and the other usual traits.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::This;
use crate::slices::element::parsed;
use crate::slices::{GoElem, GoRuntime};
use crate::{GoType, Slice};

/// Nil.
impl<T, G> Default for This<T, G> {
    fn default() -> Self {
        Self::nil()
    }
}

impl<T, G> GoElem for This<T, G>
where
    Self: Clone,
{
    const GO_TYPE: GoType = parsed("[]T");

    fn zero() -> Self {
        Self::nil()
    }
}

/// As a slice literal: the capacity is the length, and it is not nil.
impl<T, G> From<Vec<T>> for This<T, G> {
    fn from(mut items: Vec<T>) -> Self {
        items.shrink_to_fit();
        let header = Slice::full(items.len());
        Self::holding(items, header, header.cap)
    }
}

/// `[]T{...}`
impl<T, G, const LEN: usize> From<[T; LEN]> for This<T, G> {
    fn from(items: [T; LEN]) -> Self {
        Vec::from(items).into()
    }
}

/// As a slice literal. For `[]byte(text)`, convert the `&str` itself.
impl<T: Clone, G> From<&[T]> for This<T, G> {
    fn from(items: &[T]) -> Self {
        items.to_vec().into()
    }
}

/// One append for each element, as in a Go loop.
impl<T: GoElem, G: GoRuntime> Extend<T> for This<T, G> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        for value in values {
            self.push(value);
        }
    }
}

impl<'value, T: GoElem + Copy, G: GoRuntime> Extend<&'value T> for This<T, G> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'value T>>(&mut self, values: I) {
        self.extend(values.into_iter().copied());
    }
}

/// One append to nil for each element, on the heap.
impl<T: GoElem, G: GoRuntime> FromIterator<T> for This<T, G> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut container = Self::nil();
        container.extend(values);
        container
    }
}

impl<T: GoElem + fmt::Debug, G> fmt::Debug for This<T, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view(|items| items.fmt(f))
    }
}

/// As `slices.Equal`: only the elements count, so nil equals empty.
impl<T: GoElem + PartialEq, G> PartialEq for This<T, G> {
    #[track_caller]
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.view_both(other, <[T]>::eq)
    }
}

impl<T: GoElem + Eq, G> Eq for This<T, G> {}

macro_rules! equal_to {
    ($([$($generics:tt)*] $other:ty),+) => {$(
        impl<T: GoElem + PartialEq<U>, U, G, $($generics)*> PartialEq<$other> for This<T, G> {
            #[track_caller]
            fn eq(&self, other: &$other) -> bool {
                self.view(|items| *items == other[..])
            }
        }
    )+};
}

equal_to!([] [U], [] &[U], [] Vec<U>, [const LEN: usize] [U; LEN], [const LEN: usize] &[U; LEN]);

impl<T: GoElem + PartialOrd, G> PartialOrd for This<T, G> {
    #[track_caller]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.view_both(other, <[T]>::partial_cmp)
    }
}

/// As `slices.Compare`.
impl<T: GoElem + Ord, G> Ord for This<T, G> {
    #[track_caller]
    fn cmp(&self, other: &Self) -> Ordering {
        self.view_both(other, <[T]>::cmp)
    }
}

impl<T: GoElem + Hash, G> Hash for This<T, G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.view(|items| items.hash(state));
    }
}
