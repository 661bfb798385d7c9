//! Borrowing the elements of a shared array.

use alloc::vec::Vec;
use core::cell::{Ref, RefCell, RefMut};

/// What to write in place of an `update` whose closure does too much.
pub const COMPUTE_FIRST: &str =
    "compute the value first, as in `let value = f(); s.update(i, |e| e.field = value)`";

#[inline]
#[track_caller]
pub fn reading<T>(items: &RefCell<Vec<T>>) -> Ref<'_, Vec<T>> {
    let Ok(items) = items.try_borrow() else { conflict() };
    items
}

#[inline]
#[track_caller]
pub fn writing<T>(items: &RefCell<Vec<T>>) -> RefMut<'_, Vec<T>> {
    let Ok(items) = items.try_borrow_mut() else { conflict() };
    items
}

#[cold]
#[track_caller]
pub fn conflict() -> ! {
    panic!(
        "this slice's array is borrowed by `update`, `with` or `with_mut`. For `update`, \
         {COMPUTE_FIRST}. For the others, use the closure's argument, or replace the borrow with \
         `at`, `set` or `update`"
    )
}
