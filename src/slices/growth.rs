//! What each container provides so that it can grow, and the `Vec` behind it.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::mem;

use super::GoElem;
use crate::{Elem, Error, Runtime, Slice};

/// An array starts with room for at least this many bytes, so that it serves its first growths.
const LEAST_BYTES: usize = 32;

/// Up to this many bytes, a new block comes faster than an old one grows.
const SMALL_BYTES: usize = 1024;

/// From this many bytes on, zero values are not written out until they are needed.
pub const LARGE_BYTES: usize = 1 << 16;

/// The array that a container moves to.
#[derive(Clone, Copy)]
pub struct Move {
    pub cap: usize,
    /// How many elements come along.
    pub kept: usize,
    pub is_on_stack: bool,
}

impl Move {
    pub fn to_heap(cap: usize, kept: usize) -> Self {
        Self { cap, kept, is_on_stack: false }
    }

    /// The capacity that Go's allocator sees.
    pub fn heap_cap(self) -> usize {
        if self.is_on_stack { 0 } else { self.cap }
    }
}

/// What each container provides. Users cannot name it, which seals [`AnySlice`](super::AnySlice).
pub trait Growable: Clone {
    type Item: GoElem;
    const GO: Runtime;

    const ELEM: Elem = match Self::GO.elem_of(&<Self::Item>::GO_TYPE) {
        Ok(elem) => elem,
        Err(_) => {
            panic!("the element's GO_TYPE has no layout on the architecture of this GoRuntime")
        }
    };

    fn header(&self) -> Slice;

    /// The capacity of the whole array, or 0 if that is not on Go's heap.
    fn heap_cap(&self) -> usize;

    /// Moves to another array. If nothing else has the old one, that becomes the new one.
    fn relocate(&mut self, to: Move) -> Result<(), Error>;

    /// Adds an element that fits.
    fn put(&mut self, value: Self::Item);

    /// Adds clones of `values`, which fit.
    fn put_all(&mut self, values: &[Self::Item]);

    /// Grows as an append of `add` elements does.
    #[inline]
    #[track_caller]
    fn make_room(&mut self, add: usize) -> Result<(), Error> {
        let Slice { len, cap } = self.header();
        if add <= cap - len {
            return Ok(());
        }
        let grown = Self::GO.append(Self::ELEM, self.header(), add)?;
        self.relocate(Move::to_heap(grown.cap, len))
    }
}

#[track_caller]
pub fn or_panic<R>(result: Result<R, Error>) -> R {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

/// Gives `items` room for `cap` elements, and not many more.
#[inline]
pub fn fit<T>(items: &mut Vec<T>, cap: usize) -> Result<(), Error> {
    let room = if cap == 0 { 0 } else { cap.max(LEAST_BYTES / size_of::<T>().max(1)) };
    if items.capacity() >= room {
        items.shrink_to(room);
        return Ok(());
    }
    enlarge(items, room).map_err(|_| Error::OutOfMemory(cap))
}

fn enlarge<T>(items: &mut Vec<T>, room: usize) -> Result<(), TryReserveError> {
    if room.saturating_mul(size_of::<T>()) > SMALL_BYTES {
        return items.try_reserve_exact(room - items.len());
    }
    let mut old = mem::replace(items, Vec::with_capacity(room));
    if !old.is_empty() {
        items.append(&mut old);
    }
    Ok(())
}

/// Adds zero values up to `len`.
pub fn pad<T: GoElem>(items: &mut Vec<T>, len: usize) {
    if T::IS_SCALAR && size_of::<T>() == 0 {
        // There can be any number of them, and this takes no time.
        *items = alloc::vec![T::zero(); len];
    } else {
        items.resize_with(len, T::zero);
    }
}

/// Room for `cap` elements, and zero values for the first `len`. If they are many and no numbers,
/// they are left out.
#[inline]
pub fn zeros<T: GoElem>(len: usize, cap: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    fit(&mut items, cap)?;
    if len.saturating_mul(size_of::<T>().max(1)) < LARGE_BYTES {
        items.resize_with(len, T::zero);
    } else if T::IS_SCALAR {
        // There is memory for it. The system hands it out zeroed, page by page as it is used.
        drop(items);
        items = alloc::vec![T::zero(); cap];
    }
    Ok(items)
}
