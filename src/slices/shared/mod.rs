//! What the two containers that share their array do. The module that includes this one names its
//! type `This`, and picks a `Pointer` and a `Lock`.
//!
//! An array is a `Vec` of the elements that have been written so far. The rest count as zero values.
//! No `Clone` or `Drop` that a user has written runs while it is borrowed for writing.

mod copying;
mod iter;
mod statements;
mod viewing;

use alloc::vec::Vec;
use core::cell::RefCell;
use core::marker::PhantomData;
use core::mem;
use core::ops::Range;

use super::{HAS_LOCK, Lock, Pointer, This};
use crate::slices::borrowing::{reading, writing};
use crate::slices::growth::{Growable, LARGE_BYTES, Move, fit, pad};
use crate::slices::{GoElem, GoRuntime, GoVec};
use crate::{Error, Runtime, Slice};

pub struct Array<T> {
    items: Lock<T>,
    heap_cap: usize,
}

/// Writes zero values up to `len`, or further where that is free.
#[cold]
#[track_caller]
fn fill<T: GoElem>(items: &RefCell<Vec<T>>, len: usize) {
    let mut items = writing(items);
    let missing_bytes = (len - items.len()).saturating_mul(size_of::<T>());
    if T::IS_SCALAR && missing_bytes >= LARGE_BYTES && items.len() < len / 2 {
        // The system hands it out zeroed, page by page as it is used.
        let mut zeroed = alloc::vec![T::zero(); items.capacity().max(len)];
        zeroed[..items.len()].clone_from_slice(&items);
        *items = zeroed;
    } else {
        pad(&mut items, len);
    }
}

impl<T, G> This<T, G> {
    pub(super) const NIL: Self = Self { array: None, start: 0, len: 0, cap: 0, go: PhantomData };

    /// `s == nil`. An empty slice need not be nil.
    pub fn is_nil(&self) -> bool {
        // An empty slice needs no array either, and is told from nil by its start.
        self.array.is_none() && self.start == 0
    }

    pub(super) fn holding(items: Vec<T>, Slice { len, cap }: Slice, heap_cap: usize) -> Self {
        let array = (cap > 0).then(|| Pointer::new(Array { items: Lock::new(items), heap_cap }));
        Self { array, start: usize::from(cap == 0), len, cap, go: PhantomData }
    }

    fn window(&self) -> Range<usize> {
        self.start..self.start + self.len
    }

    /// How many elements from its start on have been written.
    #[track_caller]
    fn written(&self) -> usize {
        let Some(array) = self.array.as_ref().filter(|_| size_of::<T>() > 0) else { return 0 };
        reading(&array.items.lock()).len().saturating_sub(self.start)
    }

    /// The elements, if no other header has them.
    fn own_items(&mut self) -> Option<&mut Vec<T>> {
        Some(Pointer::get_mut(self.array.as_mut()?)?.items.get_mut())
    }
}

impl<T: GoElem, G> This<T, G> {
    /// A clone of the element at `index`, which is below the capacity.
    #[inline]
    #[track_caller]
    fn load(&self, index: usize) -> T {
        let Some(array) = &self.array else { return T::zero() };
        let found = reading(&array.items.lock()).get(self.start + index).cloned();
        found.unwrap_or_else(T::zero)
    }

    /// Writes the element at `index`, which is below the capacity, and gives the one that was there.
    #[inline]
    #[track_caller]
    fn store(&self, index: usize, value: T) -> Option<T> {
        // A type without size has only one value.
        let Some(array) = self.array.as_ref().filter(|_| size_of::<T>() > 0) else {
            return Some(value);
        };
        let index = self.start + index;
        let cell = array.items.lock_to_write(index..index + 1);
        let mut items = writing(&cell);
        if let Some(element) = items.get_mut(index) {
            return Some(mem::replace(element, value));
        }
        if index == items.len() && index < items.capacity() {
            items.push(value);
            return None;
        }
        drop(items);
        fill(&cell, index + 1);
        let zero = mem::replace(&mut writing(&cell)[index], value);
        Some(zero)
    }

    /// Swaps the elements at two places in the array.
    #[inline]
    #[track_caller]
    fn exchange(&self, i: usize, j: usize) {
        let Some(array) = &self.array else { return };
        let touched = i.min(j)..i.max(j) + 1;
        let cell = array.items.lock_to_write(touched.clone());
        let mut items = writing(&cell);
        if i < items.len() && j < items.len() {
            return items.swap(i, j);
        }
        // Two zero values need no swap.
        if touched.start < items.len() {
            drop(items);
            fill(&cell, touched.end);
            writing(&cell).swap(i, j);
        }
    }

    /// Runs the user's closure, inside a borrow of the elements.
    #[inline]
    fn lending<R>(&self, closure: impl FnOnce() -> R) -> R {
        let _lent = self.array.as_ref().filter(|_| self.len > 0).map(|array| array.items.lend());
        closure()
    }

    /// Lends some elements to code that runs no `Clone` or `Drop` of theirs, or is the user's own.
    #[inline]
    #[track_caller]
    pub(super) fn edit_within<R>(
        &self,
        range: Range<usize>,
        editor: impl FnOnce(&mut [T]) -> R,
    ) -> R {
        let Some(array) = self.array.as_ref().filter(|_| !range.is_empty()) else {
            return editor(&mut []);
        };
        let start = self.start + range.start;
        let end = self.start + range.end;
        let cell = array.items.lock_to_write(start..end);
        if reading(&cell).len() < end {
            fill(&cell, end);
        }
        editor(&mut writing(&cell)[start..end])
    }

    /// A header on a new array, with clones of the elements.
    #[inline]
    #[track_caller]
    pub(super) fn relocated(&self, to: Move) -> Result<Self, Error> {
        let mut items = Vec::new();
        fit(&mut items, to.cap)?;
        self.add_written_to(&mut items, 0..to.kept);
        Ok(Self::holding(items, Slice { len: self.len, cap: to.cap }, to.heap_cap()))
    }
}

impl<T: GoElem, G: GoRuntime> Growable for This<T, G> {
    type Item = T;
    const GO: Runtime = G::RUNTIME;

    fn header(&self) -> Slice {
        Slice { len: self.len, cap: self.cap }
    }

    fn heap_cap(&self) -> usize {
        self.array.as_ref().map_or(0, |array| array.heap_cap)
    }

    #[inline]
    #[track_caller]
    fn relocate(&mut self, to: Move) -> Result<(), Error> {
        let Some(array) = self.array.as_mut().and_then(Pointer::get_mut) else {
            *self = self.relocated(to)?;
            return Ok(());
        };
        let items = array.items.get_mut();
        // The header is right at each point where an element's `Drop` could panic.
        items.truncate(self.start + to.kept);
        if self.start > 0 {
            let start = mem::take(&mut self.start);
            items.drain(..start.min(items.len()));
        }
        fit(items, to.cap)?;
        self.cap = to.cap;
        array.heap_cap = to.heap_cap();
        Ok(())
    }

    #[inline]
    #[track_caller]
    fn put(&mut self, value: T) {
        let len = self.len;
        let _stale = self.store(len, value);
        self.len = len + 1;
    }

    #[inline]
    #[track_caller]
    fn put_all(&mut self, values: &[T]) {
        let end = self.window().end;
        match self.own_items().filter(|items| items.len() == end) {
            Some(items) => items.extend_from_slice(values),
            None => self.write_from_slice(self.len, values),
        }
        self.len += values.len();
    }
}

/// Copies the header. The copy shares the array.
impl<T, G> Clone for This<T, G> {
    fn clone(&self) -> Self {
        Self { array: self.array.clone(), ..*self }
    }
}

/// It keeps the array and the capacity.
impl<T, G> From<GoVec<T, G>> for This<T, G> {
    fn from(owner: GoVec<T, G>) -> Self {
        let Some((items, header, heap_cap)) = owner.into_parts() else { return Self::NIL };
        Self::holding(items, header, heap_cap)
    }
}

/// It moves the elements if no other header has the array, and else clones them.
impl<T: GoElem, G> From<This<T, G>> for Vec<T> {
    #[track_caller]
    fn from(mut slice: This<T, G>) -> Self {
        let window = slice.window();
        let Some(items) = slice.own_items().filter(|items| items.len() >= window.end) else {
            return slice.clones(0..slice.len);
        };
        items.truncate(window.end);
        items.drain(..window.start);
        mem::take(items)
    }
}
