//! `SyncGoSlice`: the shared logic, behind a lock.

use core::marker::PhantomData;
use std::sync::Arc as Pointer;

use self::lock::Lock;
use super::DefaultGo;
use super::growth::zeros;

#[path = "common/mod.rs"]
mod common;
mod deadlock;
mod lock;
#[path = "shared/mod.rs"]
mod shared;

/// A [`GoSlice`](super::GoSlice) that threads can share. It has the same methods.
///
/// What is free of races in Go is right here. Each access locks the array, and an
/// [`update`](Self::update) waits for any other of the same element. As in Go, two threads that
/// append to copies of one header may overwrite each other.
///
/// [`with`](Self::with) and [`with_mut`](Self::with_mut) keep the array locked while their closure
/// runs, and `update` keeps other threads from writing its element. If closures in two threads would
/// wait for each other, one of them panics. A closure must not itself wait, as on a channel, for a
/// thread that needs what it holds.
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
