//! Writing past a container's length, within its capacity.

use alloc::vec::Vec;
use core::ops::Range;

use super::array::Array;
use super::items::{fill, store};
use super::{Container, GoElem, GoRuntime};

/// How many clones are held at once on their way into a shared array.
const BATCH: usize = 512;

/// The order of a copy, which matters where its source and its target overlap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Up,
    Down,
}

impl<T: GoElem, G: GoRuntime, A: Array<Item = T>> Container<T, G, A> {
    /// Adds an element that fits.
    #[inline]
    pub(super) fn put(&mut self, value: T) {
        let index = self.start + self.len;
        let stale = self.array.edit(|items| store(items, index, value));
        self.len += 1;
        drop(stale);
    }

    /// Adds clones of `values`, which fit.
    #[inline]
    pub(super) fn put_all(&mut self, values: &[T]) {
        match values {
            [only] => self.put(only.clone()),
            _ => self.put_from(values.len(), Direction::Up, |part, into| {
                into.extend_from_slice(&values[part])
            }),
        }
    }

    /// Adds `count` elements that fit. `fetch` appends clones of a part of them to a `Vec`.
    #[inline]
    pub(super) fn put_from(
        &mut self,
        count: usize,
        direction: Direction,
        mut fetch: impl FnMut(Range<usize>, &mut Vec<T>),
    ) {
        let end = self.start + self.len;
        match self.array.own() {
            Some(items) if items.len() == end => fetch(0..count, items),
            _ => self.put_in_batches(count, direction, fetch),
        }
        self.len += count;
    }

    /// Each batch is cloned before the array is borrowed, and what it replaces is dropped after.
    fn put_in_batches(
        &mut self,
        count: usize,
        direction: Direction,
        mut fetch: impl FnMut(Range<usize>, &mut Vec<T>),
    ) {
        let size = if size_of::<T>() == 0 { usize::MAX } else { BATCH };
        let (mut batch, batches) = (Vec::new(), count.div_ceil(size));
        for index in 0..batches {
            let first = size * if direction == Direction::Up { index } else { batches - 1 - index };
            fetch(first..count.min(first.saturating_add(size)), &mut batch);
            let at = self.start + self.len + first;
            self.array.edit(|items| {
                fill(items, at);
                let written = batch.len().min(items.len() - at);
                items[at..at + written].swap_with_slice(&mut batch[..written]);
                match written {
                    0 => items.append(&mut batch),
                    _ => items.append(&mut batch.split_off(written)),
                }
            });
            batch.clear();
        }
    }
}
