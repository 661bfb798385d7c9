//! `GoSlice`: the shared logic, on one thread.

use alloc::rc::Rc as Pointer;
use alloc::vec::Vec;
use core::cell::{Ref, RefCell};
use core::marker::PhantomData;
use core::ops::{Deref, Range};

use super::DefaultGo;
use super::borrowing::reading;
use super::growth::zeros;

#[path = "common/mod.rs"]
mod common;
#[path = "shared/mod.rs"]
mod shared;

/// A Go slice: a header whose clones share one array.
///
/// ```
/// use gogrow::slices::GoSlice;
///
/// let mut words = GoSlice::<String>::nil();
/// words.push("one".into());
/// let copy = words.clone();
/// copy.set(0, "two".into());
/// assert_eq!(words.at(0), "two");
/// ```
pub struct GoSlice<T, G = DefaultGo> {
    array: Option<Pointer<shared::Array<T>>>,
    /// Where the window starts in the array.
    start: usize,
    len: usize,
    cap: usize,
    go: PhantomData<fn() -> G>,
}

type This<T, G> = GoSlice<T, G>;

const HAS_LOCK: bool = false;

/// One thread needs no lock, so this has the methods of `SyncGoSlice`'s and does nothing more.
struct Lock<T>(RefCell<Vec<T>>);

impl<T> Lock<T> {
    fn new(items: Vec<T>) -> Self {
        Self(items.into())
    }

    fn get_mut(&mut self) -> &mut Vec<T> {
        self.0.get_mut()
    }

    fn lock(&self) -> impl Deref<Target = RefCell<Vec<T>>> {
        &self.0
    }

    fn lock_to_write(&self, _: Range<usize>) -> impl Deref<Target = RefCell<Vec<T>>> {
        &self.0
    }

    /// Until this is dropped, a write to the array panics.
    #[track_caller]
    fn claim(&self, _: usize) -> Ref<'_, Vec<T>> {
        reading(&self.0)
    }

    fn lend(&self) {}
}
