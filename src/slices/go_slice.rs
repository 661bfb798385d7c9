//! `GoSlice`: the shared logic, on one thread.

use alloc::rc::Rc as Pointer;
use core::marker::PhantomData;
use core::ops::Deref;

use super::DefaultGo;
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

/// One thread needs none.
struct Lock<T>(T);

impl<T> Lock<T> {
    fn new(value: T) -> Self {
        Self(value)
    }

    fn lock(&self) -> impl Deref<Target = T> {
        &self.0
    }

    fn get_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
