//! `SyncGoSlice`: the shared logic, behind a lock.

use core::marker::PhantomData;
use std::sync::Arc as Pointer;

// It lets its own thread in again, so a call that conflicts with a borrow panics, and never hangs.
use parking_lot::ReentrantMutex as Lock;

use super::DefaultGo;
use super::growth::zeros;

#[path = "common/mod.rs"]
mod common;
#[path = "shared/mod.rs"]
mod shared;

/// A [`GoSlice`](super::GoSlice) that threads can share. It has the same methods.
///
/// Each access locks the array. The lock is held while an element is cloned, and while the closure
/// of [`with`](Self::with) or [`with_mut`](Self::with_mut) runs, so only those can deadlock, by
/// using a second array. As in Go, two threads that append to copies of one header, or
/// [`update`](Self::update) one element, may overwrite each other.
///
/// ```
/// use gogrow::slices::SyncGoSlice;
///
/// let counts = SyncGoSlice::<i64>::make(2, 2);
/// let copy = counts.clone();
/// std::thread::spawn(move || copy.set(1, 7)).join().unwrap();
/// assert_eq!(counts, [0, 7]);
/// ```
pub struct SyncGoSlice<T, G = DefaultGo> {
    array: Option<Pointer<shared::Array<T>>>,
    /// Where the window starts in the array.
    start: usize,
    len: usize,
    cap: usize,
    go: PhantomData<fn() -> G>,
}

type This<T, G> = SyncGoSlice<T, G>;

const HAS_LOCK: bool = true;
