//! Moving a container to a larger array, and writing past its length.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::array::Array;
use super::container::Origin;
use super::{Container, GoElem, GoRuntime};
use crate::{Elem, Error, Slice};

/// A small array gets up to this many bytes beyond Go's capacity, so that it serves the next
/// growths too. Allocations are most of what a small slice costs.
const SPARE_BYTES: usize = 192;

/// The largest block that counts as small.
const SMALL_BYTES: usize = 1024;

/// How many clones are held at once on their way into a shared array.
const BATCH: usize = 512;

/// The array that a container moves to.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub cap: usize,
    /// How many elements come along, if so many have been written.
    pub kept: usize,
    pub origin: Origin,
}

impl Move {
    #[inline]
    pub fn to_heap(cap: usize, kept: usize) -> Self {
        Self { cap, kept, origin: Origin::Heap { cap } }
    }
}

#[inline]
#[track_caller]
pub(super) fn or_panic<R>(result: Result<R, Error>) -> R {
    #[cold]
    #[track_caller]
    fn fail(error: Error) -> ! {
        panic!("{error}")
    }
    match result {
        Ok(value) => value,
        Err(error) => fail(error),
    }
}

/// `core::hint::cold_path`, which Rust 1.85 lacks.
#[cold]
#[inline(always)]
fn rarely() {}

#[inline(always)]
const fn spare<T>() -> usize {
    if size_of::<T>() == 0 { usize::MAX } else { SPARE_BYTES / size_of::<T>() }
}

/// Whether `items` can hold `cap` elements, and not many more.
#[inline(always)]
fn has_room_for<T>(items: &Vec<T>, cap: usize) -> bool {
    items.capacity().checked_sub(cap).is_some_and(|beyond| beyond <= spare::<T>())
}

/// Makes [`has_room_for`] true.
#[inline(always)]
pub(super) fn fit<T>(items: &mut Vec<T>, cap: usize) -> Result<(), Error> {
    let room = cap.saturating_add(spare::<T>().min(cap.saturating_mul(3)));
    if has_room_for(items, cap) || reallocate(items, room) {
        Ok(())
    } else {
        Err(Error::OutOfMemory(cap))
    }
}

/// Gives `items` just this much room, and tells whether there was memory for it.
#[inline(always)]
fn reallocate<T>(items: &mut Vec<T>, room: usize) -> bool {
    if room.max(items.capacity()) > SMALL_BYTES / size_of::<T>().max(1) {
        items.shrink_to(room);
        return items.try_reserve_exact(room - items.len()).is_ok();
    }
    // For a small block, allocators are quicker to hand out a new one than to resize it.
    let mut old = mem::replace(items, Vec::with_capacity(room));
    if !old.is_empty() {
        items.append(&mut old);
    }
    true
}

/// Writes an element at or before the end of those written, and gives the one that was there.
#[inline]
pub(super) fn store<T>(items: &mut Vec<T>, index: usize, value: T) -> Option<T> {
    match items.get_mut(index) {
        Some(stale) => Some(mem::replace(stale, value)),
        None => {
            items.push(value);
            None
        }
    }
}

/// Writes zero values up to `len`.
#[inline]
pub(super) fn fill<T: GoElem>(items: &mut Vec<T>, len: usize) {
    while items.len() < len {
        if size_of::<T>() > 0 {
            return items.resize_with(len, T::zero);
        }
        // Without a size there can be any number of them, and copying a range takes no time.
        items.push(T::zero());
        items.extend_from_within(..items.len().min(len - items.len()));
    }
}

impl<T: GoElem, G: GoRuntime, A: Array<Item = T>> Container<T, G, A> {
    pub(super) const ELEM: Elem = match G::RUNTIME.elem_of(&T::GO_TYPE) {
        Ok(elem) => elem,
        Err(_) => {
            panic!("the element's GO_TYPE has no layout on the architecture of this GoRuntime")
        }
    };

    /// What one append gives each small full slice, worked out at compile time.
    const AFTER_FULL: &'static [usize; 32] = &{
        let (mut caps, mut len) = ([usize::MAX; 32], 0);
        while len < caps.len() {
            if let Ok(grown) = G::RUNTIME.append(Self::ELEM, Slice::full(len), 1) {
                caps[len] = grown.cap;
            }
            len += 1;
        }
        caps
    };

    /// Appends to an array that is not shared and needs no allocation, or gives the value back.
    #[inline(always)]
    pub(super) fn push_in_place(&mut self, value: T) -> Result<(), T> {
        let (len, items) = (self.len, self.array.own_or_empty());
        // An empty `Vec` has no room, unless its elements have no size.
        if items.len() == items.capacity() || size_of::<T>() == 0 {
            return Err(value);
        }
        if items.len() != self.start + len {
            rarely();
            return Err(value);
        }
        if len == self.cap {
            rarely();
            match Self::AFTER_FULL.get(len) {
                Some(&cap) if self.start == 0 && has_room_for(items, cap) => {
                    (self.cap, self.origin) = (cap, Origin::Heap { cap });
                }
                _ => return Err(value),
            }
        }
        items.push(value);
        self.len = len + 1;
        Ok(())
    }

    #[inline]
    pub(super) fn header(&self) -> Slice {
        Slice { len: self.len, cap: self.cap }
    }

    /// Where an append of `add` elements moves it, unless they fit.
    #[inline]
    pub(super) fn move_for(&self, add: usize) -> Result<Option<Move>, Error> {
        let Slice { cap, .. } = G::RUNTIME.append(Self::ELEM, self.header(), add)?;
        Ok((cap != self.cap).then(|| Move::to_heap(cap, self.len)))
    }

    /// Makes room as an append of `add` elements does.
    #[inline(always)]
    pub(super) fn make_room(&mut self, add: usize) -> Result<(), Error> {
        match self.move_for(add)? {
            Some(to) => self.relocate(to),
            None => Ok(()),
        }
    }

    /// Moves to a new array. If no other header has the old one, that becomes the new one.
    #[inline(always)]
    pub(super) fn relocate(&mut self, to: Move) -> Result<(), Error> {
        match self.array.own() {
            Some(items) if self.start == 0 && items.len() <= to.kept => fit(items, to.cap)?,
            _ => return self.relocate_a_window(to),
        }
        (self.cap, self.origin) = (to.cap, to.origin);
        Ok(())
    }

    #[inline(never)]
    fn relocate_a_window(&mut self, to: Move) -> Result<(), Error> {
        self.array.reclaim();
        let Some(items) = self.array.own() else {
            *self = self.relocated(to)?;
            return Ok(());
        };
        // The header is right at each point where an element's `Drop` could panic.
        items.truncate(self.start + to.kept);
        items.drain(..mem::take(&mut self.start));
        self.relocate(to)
    }

    /// A header on a new array, with clones of the elements.
    pub(super) fn relocated(&self, to: Move) -> Result<Self, Error> {
        let mut items = Vec::new();
        fit(&mut items, to.cap)?;
        self.array.read(|old| {
            items.extend_from_slice(&old[self.start..old.len().min(self.start + to.kept)])
        });
        Ok(Self { len: self.len, ..Self::on(A::new(items), to.cap, to.origin) })
    }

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

/// The order of a copy, which matters where its source and its target overlap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Up,
    Down,
}
