//! Looking at many elements at once.

use alloc::vec::Vec;
use core::ops::Range;

use super::{HAS_LOCK, This, fill};
use crate::slices::GoElem;
use crate::slices::borrowing::reading;
use crate::slices::growth::{LARGE_BYTES, pad};

impl<T: GoElem, G> This<T, G> {
    /// Clones of the elements in `range`. It writes no zero values to the array.
    #[track_caller]
    pub(super) fn clones(&self, range: Range<usize>) -> Vec<T> {
        let mut clones = Vec::with_capacity(range.len());
        self.add_clones_to(&mut clones, range);
        clones
    }

    /// Adds clones of the elements in `range` to `target`.
    #[inline]
    #[track_caller]
    pub(super) fn add_clones_to(&self, target: &mut Vec<T>, range: Range<usize>) {
        let len = target.len() + range.len();
        if !range.is_empty() {
            self.add_written_to(target, range);
        }
        if target.len() < len {
            pad(target, len);
        }
    }

    /// The same, without the zero values at the end that were never written.
    #[inline]
    #[track_caller]
    pub(super) fn add_written_to(&self, target: &mut Vec<T>, range: Range<usize>) {
        if let Some(array) = &self.array {
            let cell = array.items.lock();
            let items = reading(&cell);
            let end = items.len().min(self.start + range.end);
            target.extend_from_slice(items.get(self.start + range.start..end).unwrap_or_default());
        }
    }

    /// Lends the elements, while any write to the array panics.
    #[inline]
    #[track_caller]
    pub(super) fn read<R>(&self, reader: impl FnOnce(&[T]) -> R) -> R {
        let Some(array) = self.array.as_ref().filter(|_| self.len > 0) else { return reader(&[]) };
        let cell = array.items.lock();
        let written = reading(&cell).len();
        if written < self.window().end {
            // A few elements are not worth all the zero values before them. And under an outer borrow
            // nothing can be written, so a copy is as good as the array.
            let is_small = |count: usize| count.saturating_mul(size_of::<T>()) < LARGE_BYTES;
            let is_far_out = is_small(self.len) && !is_small(self.start.saturating_sub(written));
            if is_far_out || cell.try_borrow_mut().is_err() {
                let _borrowed = reading(&cell);
                return reader(&self.clones(0..self.len));
            }
            fill(&cell, self.window().end);
        }
        reader(&reading(&cell)[self.window()])
    }

    /// Whether [`view_part`](Self::view_part) needs no clones.
    #[track_caller]
    pub(in super::super) fn is_viewed_in_place(&self) -> bool {
        self.written() >= self.len && !HAS_LOCK
    }

    /// Lends some elements without holding a lock, because comparing or printing them may take others.
    #[inline]
    #[track_caller]
    pub(in super::super) fn view_part<R>(
        &self,
        range: Range<usize>,
        viewer: impl FnOnce(&[T]) -> R,
    ) -> R {
        if !HAS_LOCK && self.is_viewed_in_place() {
            self.read(|items| viewer(&items[range]))
        } else {
            viewer(&self.clones(range))
        }
    }
}
