//! `GoVec`: one owner, after the manner of `Vec`.

use alloc::vec::{self, Vec};
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut, Range};

use super::growth::{Growable, Move, fit, or_panic};
use super::{DefaultGo, GoElem, GoRuntime};
use crate::{Error, Runtime, Slice};

#[path = "common/mod.rs"]
mod common;
mod methods;

/// A `Vec` with Go's capacity. It derefs to `[T]`, and a clone has its own array.
///
/// ```
/// use gogrow::slices::GoVec;
///
/// let mut numbers: GoVec<i64> = (0..1000).collect();
/// numbers.reverse();
/// assert_eq!((numbers[0], numbers.cap()), (999, 1280));
/// ```
pub struct GoVec<T, G = DefaultGo> {
    /// The elements, and after them those that `truncate` has left in the array.
    items: Vec<T>,
    len: usize,
    cap: usize,
    /// `None` for nil.
    heap_cap: Option<usize>,
    go: PhantomData<fn() -> G>,
}

type This<T, G> = GoVec<T, G>;

impl<T, G> GoVec<T, G> {
    const NIL: Self = Self { items: Vec::new(), len: 0, cap: 0, heap_cap: None, go: PhantomData };

    /// `s == nil`. An empty slice need not be nil.
    pub fn is_nil(&self) -> bool {
        self.heap_cap.is_none()
    }

    fn holding(items: Vec<T>, Slice { len, cap }: Slice, heap_cap: usize) -> Self {
        Self { items, len, cap, heap_cap: Some(heap_cap), go: PhantomData }
    }

    /// The arguments of `holding`, unless it is nil.
    pub(super) fn into_parts(self) -> Option<(Vec<T>, Slice, usize)> {
        Some((self.items, Slice { len: self.len, cap: self.cap }, self.heap_cap?))
    }

    fn edit_within<R>(&mut self, range: Range<usize>, editor: impl FnOnce(&mut [T]) -> R) -> R {
        editor(&mut self[range])
    }

    fn is_viewed_in_place(&self) -> bool {
        true
    }

    fn view_part<R>(&self, range: Range<usize>, viewer: impl FnOnce(&[T]) -> R) -> R {
        viewer(&self[range])
    }
}

/// It derefs to all of them, so none can be left out.
fn zeros<T: GoElem>(len: usize, cap: usize) -> Result<Vec<T>, Error> {
    let mut items = super::growth::zeros(len, cap)?;
    items.resize_with(len, T::zero);
    Ok(items)
}

impl<T: GoElem, G> GoVec<T, G> {
    fn relocated(&self, to: Move) -> Result<Self, Error> {
        let mut items = Vec::new();
        fit(&mut items, to.cap)?;
        items.extend_from_slice(&self.items[..to.kept.min(self.items.len())]);
        Ok(Self::holding(items, Slice { len: self.len, cap: to.cap }, to.heap_cap()))
    }
}

impl<T: GoElem, G: GoRuntime> Growable for GoVec<T, G> {
    type Item = T;
    const GO: Runtime = G::RUNTIME;

    fn header(&self) -> Slice {
        Slice { len: self.len, cap: self.cap }
    }

    fn heap_cap(&self) -> usize {
        self.heap_cap.unwrap_or(0)
    }

    #[inline]
    fn relocate(&mut self, to: Move) -> Result<(), Error> {
        self.items.truncate(to.kept);
        fit(&mut self.items, to.cap)?;
        self.cap = to.cap;
        self.heap_cap = Some(to.heap_cap());
        Ok(())
    }

    #[inline]
    fn put(&mut self, value: T) {
        self.len += 1;
        match self.items.get_mut(self.len - 1) {
            Some(stale) => *stale = value,
            None => self.items.push(value),
        }
    }

    #[inline]
    fn put_all(&mut self, values: &[T]) {
        let (over, beyond) = values.split_at(values.len().min(self.items.len() - self.len));
        self.items[self.len..self.len + over.len()].clone_from_slice(over);
        self.items.extend_from_slice(beyond);
        self.len += values.len();
    }
}

/// The clone has its own array, of the same capacity.
impl<T: GoElem, G: GoRuntime> Clone for GoVec<T, G> {
    fn clone(&self) -> Self {
        let copy = or_panic(self.relocated(Move::to_heap(self.cap, self.cap)));
        Self { heap_cap: self.heap_cap, ..copy }
    }
}

impl<T, G> From<GoVec<T, G>> for Vec<T> {
    fn from(mut owner: GoVec<T, G>) -> Self {
        owner.items.truncate(owner.len);
        owner.items
    }
}

impl<T, G> Deref for GoVec<T, G> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T, G> DerefMut for GoVec<T, G> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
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

impl<T, G> IntoIterator for GoVec<T, G> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> vec::IntoIter<T> {
        Vec::from(self).into_iter()
    }
}

impl<'owner, T, G> IntoIterator for &'owner GoVec<T, G> {
    type Item = &'owner T;
    type IntoIter = core::slice::Iter<'owner, T>;

    fn into_iter(self) -> Self::IntoIter {
        <[T]>::iter(self)
    }
}

impl<'owner, T, G> IntoIterator for &'owner mut GoVec<T, G> {
    type Item = &'owner mut T;
    type IntoIter = core::slice::IterMut<'owner, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
