//! Conversions, and the other usual traits.

use alloc::vec::Vec;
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

impl<T: GoElem + Hash, G> Hash for This<T, G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.view(|items| items.hash(state));
    }
}
