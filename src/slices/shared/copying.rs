//! Copying elements into an array that other headers may have too.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Array, HAS_LOCK, Pointer, This, fill};
use crate::slices::GoElem;
use crate::slices::borrowing::{reading, writing};

/// Up to this many elements are written one by one. More are cloned first, and moved in together.
const FEW: usize = 8;

impl<T: GoElem, G> This<T, G> {
    /// Writes clones of `values` from `index` on. They fit in the capacity.
    #[inline]
    #[track_caller]
    pub(super) fn write_from_slice(&self, index: usize, values: &[T]) {
        if let [only] = values {
            self.store(index, only.clone());
        } else if T::IS_SCALAR {
            self.overwrite(index, values.len(), |items, first, overlap| {
                items[first..first + overlap].clone_from_slice(&values[..overlap]);
                items.extend_from_slice(&values[overlap..]);
            });
        } else if values.len() > FEW {
            self.move_in(index, values.to_vec());
        } else {
            for (index, value) in (index..).zip(values) {
                self.store(index, value.clone());
            }
        }
    }

    /// Writes the first `count` of `source` from `index` on. They fit in the capacity, and may overlap.
    #[inline]
    #[track_caller]
    pub(super) fn write_from(&self, index: usize, source: &Self, count: usize) {
        let (Some(ours), Some(theirs)) = (&self.array, &source.array) else { return };
        if size_of::<T>() == 0 || count == 0 {
            return;
        }
        if Pointer::ptr_eq(ours, theirs) {
            return self.copy_within(ours, index, source, count);
        }
        // With locks, two threads that copy in opposite directions must not each hold one.
        if T::IS_SCALAR && !HAS_LOCK {
            let window = source.start..source.start + count;
            if let Some(values) = reading(&theirs.items.lock()).get(window) {
                return self.write_from_slice(index, values);
            }
        }
        self.write_clones(index, source, 0..count);
    }

    /// A rotation moves the elements of an overlapping copy. Only those that end up twice are cloned.
    #[track_caller]
    fn copy_within(&self, array: &Array<T>, index: usize, source: &Self, count: usize) {
        let from = source.start;
        let to = self.start + index;
        let distance = from.abs_diff(to);
        if distance >= count {
            return self.write_clones(index, source, 0..count);
        }
        // The copy passes through states that Go's never has, and no other thread may see those.
        let _locked = array.items.lock_to_write(from.min(to)..from.max(to) + count);
        let end = index + count;
        if to < from {
            self.edit_within(index..end + distance, |items| items.rotate_left(distance));
            self.write_clones(end, self, end - distance..end);
        } else {
            source.edit_within(0..count + distance, |items| items.rotate_right(distance));
            source.write_clones(0, source, distance..2 * distance);
        }
    }

    /// Writes a range of `source`, which does not overlap what is written.
    #[inline]
    #[track_caller]
    fn write_clones(&self, index: usize, source: &Self, range: Range<usize>) {
        if range.len() > FEW {
            return self.move_in(index, source.clones(range));
        }
        for (to, from) in (index..).zip(range) {
            self.store(to, source.load(from));
        }
    }

    /// The elements that it replaces are dropped with `values`, when the borrow has ended.
    #[track_caller]
    fn move_in(&self, index: usize, mut values: Vec<T>) {
        self.overwrite(index, values.len(), |items, first, overlap| {
            items[first..first + overlap].swap_with_slice(&mut values[..overlap]);
            items.extend(values.drain(overlap..));
        });
    }

    /// `write` gets the array, the place of `index` in it, and how many of the `count` elements from
    /// there on have been written before.
    #[inline]
    #[track_caller]
    fn overwrite(&self, index: usize, count: usize, write: impl FnOnce(&mut Vec<T>, usize, usize)) {
        let Some(array) = self.array.as_ref().filter(|_| size_of::<T>() > 0 && count > 0) else {
            return;
        };
        let first = self.start + index;
        let cell = array.items.lock_to_write(first..first + count);
        if reading(&cell).len() < first {
            fill(&cell, first);
        }
        let mut items = writing(&cell);
        let overlap = count.min(items.len() - first);
        write(&mut items, first, overlap);
    }
}
