//! Copying elements into an array that other headers may have too.

use super::{HAS_LOCK, Pointer, This, fill, reading, writing};
use crate::slices::GoElem;

impl<T: GoElem, G> This<T, G> {
    /// Writes clones of `values` from `index` on. They fit in the capacity.
    #[inline]
    #[track_caller]
    pub(super) fn write_from_slice(&self, index: usize, values: &[T]) {
        match &self.array {
            _ if size_of::<T>() == 0 || values.is_empty() => {}
            Some(array) if T::IS_SCALAR => {
                let (cell, first) = (array.items.lock(), self.start + index);
                if reading(&cell).len() < first {
                    fill(&cell, first);
                }
                let mut items = writing(&cell);
                let (over, beyond) = values.split_at(values.len().min(items.len() - first));
                items[first..first + over.len()].clone_from_slice(over);
                items.extend_from_slice(beyond);
            }
            _ => {
                for (index, value) in (index..).zip(values) {
                    self.store(index, value.clone());
                }
            }
        }
    }

    /// Writes the elements of `source` from `index` on. They fit in the capacity, and may overlap.
    #[inline]
    #[track_caller]
    pub(super) fn write_from(&self, index: usize, source: &Self) {
        let (Some(ours), Some(theirs)) = (&self.array, &source.array) else { return };
        if size_of::<T>() == 0 || source.len == 0 {
            return;
        }
        if Pointer::ptr_eq(ours, theirs) {
            return self.copy_within(source.start, self.start + index, source.len);
        }
        if T::IS_SCALAR && HAS_LOCK {
            // Two threads that copy in opposite directions must not each hold one lock.
            return self.write_from_slice(index, &source.read(<[T]>::to_vec));
        }
        if T::IS_SCALAR {
            if let Some(values) = reading(&theirs.items.lock()).get(source.window()) {
                return self.write_from_slice(index, values);
            }
        }
        for offset in 0..source.len {
            self.store(index + offset, source.load(offset));
        }
    }

    /// `from` and `to` count from the array's start.
    #[track_caller]
    fn copy_within(&self, from: usize, to: usize, count: usize) {
        let (first, distance) = (from.min(to), from.abs_diff(to));
        if distance == 0 {
            return;
        }
        let span = Self { start: first, len: distance + count, ..self.clone() };
        // Where the two overlap, a rotation moves the elements. Only those that end up twice are cloned.
        let (from, to, count) = match (distance < count, to < from) {
            (false, _) => (from - first, to - first, count),
            (true, true) => {
                span.edit(|items| items.rotate_left(distance));
                (count - distance, count, distance)
            }
            (true, false) => {
                span.edit(|items| items.rotate_right(distance));
                (distance, 0, distance)
            }
        };
        if T::IS_SCALAR {
            return span.edit(|items| {
                let (low, high) = items.split_at_mut(from.max(to));
                match from < to {
                    true => high[..count].clone_from_slice(&low[from..from + count]),
                    false => low[to..to + count].clone_from_slice(&high[..count]),
                }
            });
        }
        for offset in 0..count {
            span.store(to + offset, span.load(from + offset));
        }
    }
}
