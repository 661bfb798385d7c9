//! The `Vec` behind an array: how much room it has, and how far it has been written.

use alloc::vec::Vec;
use core::mem;

use super::GoElem;
use crate::Error;

/// A small array gets up to this many bytes beyond Go's capacity, so that it serves the next
/// growths too. Allocations are most of what a small slice costs.
const SPARE_BYTES: usize = 192;

/// The largest block that counts as small.
const SMALL_BYTES: usize = 1024;

#[inline(always)]
const fn spare<T>() -> usize {
    if size_of::<T>() == 0 { usize::MAX } else { SPARE_BYTES / size_of::<T>() }
}

/// Whether `items` can hold `cap` elements, and not many more.
#[inline(always)]
pub(super) fn has_room_for<T>(items: &Vec<T>, cap: usize) -> bool {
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
