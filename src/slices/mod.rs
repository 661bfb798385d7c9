//! Go's slices as containers, for ports that must behave as the Go program does.
//!
//! A Go slice is a *header*: a window onto an array, with a length and a capacity. Copies of a
//! header share the array until an append outgrows the capacity and moves one of them to a new
//! array. So the capacity decides which writes the others see, and these types have Go's.
//!
//! ```
//! use gogrow::slices::GoSlice;
//!
//! let a = GoSlice::<i64>::from([1, 2, 3, 4, 5]);
//! let b = a.slice(0..2).append(&[99]); // This fits, so it writes into a's array.
//! assert_eq!((a.at(2), b.cap()), (99, 5));
//! ```
//!
//! | type | is |
//! | --- | --- |
//! | [`GoSlice`] | a header. `clone` copies it, and the copies share the array |
//! | `SyncGoSlice` | the same, `Send` and `Sync`, with the feature `std` |
//! | [`GoVec`] | one owner, which derefs to `[T]`, for code that needs Go's `cap` and no sharing |
//!
//! The element is a [`GoElem`](trait@GoElem), and a second parameter names the release, as a [`GoRuntime`].
//!
//! Where Go panics, a method panics at its caller's line. If an element's `Clone` or `Drop` panics,
//! the container stays usable. Both may use the container's array, except that a `Clone` which
//! writes to the array that it is being read from panics.

// The three types have `common/` in common, and the two that share their array also `shared/`. Each
// compiles those folders for itself, so its page and its errors show just its own name and methods.
//
// `T: GoElem` stands on each public method, not on its `impl`. Only so does rustc show the trait's
// advice for a type that lacks it.
#![allow(clippy::duplicate_mod)]

mod borrowing;
mod call_buffer;
mod element;
mod go_slice;
mod go_vec;
mod growth;
#[cfg(feature = "serde")]
mod json;
mod pointee;
#[cfg(feature = "std")]
mod sync_go_slice;

pub use call_buffer::{AnySlice, CallBuffer};
pub use element::{DefaultGo, GoElem, GoRuntime};
pub use go_slice::GoSlice;
pub use go_vec::GoVec;
#[cfg(feature = "macros")]
pub use gogrow_macros::GoElem;
pub use pointee::GoPointee;
#[cfg(feature = "std")]
pub use sync_go_slice::SyncGoSlice;

/// Clones of a slice's elements, as Go's `range` gives them: the length is fixed at the start, and
/// a write to a later element is seen.
#[derive(Clone, Debug)]
pub struct Iter<S> {
    slice: S,
    indices: core::ops::Range<usize>,
}
