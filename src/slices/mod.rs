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
//! All three are a [`Container`], whose page has the methods. The element is a [`GoElem`], and a
//! second parameter names the release, as a [`GoRuntime`].
//!
//! # Cost
//!
//! An array takes at most Go's capacity times the size of the Rust element, plus 192 bytes. One
//! more small allocation is made when it is first shared. A growth moves the elements if no other
//! header has the array, and clones them if one does.

mod aliasing;
mod array;
mod call_buffer;
mod container;
mod element;
mod go_vec;
mod growth;
mod items;
mod iter;
mod put;
mod traits;

pub use call_buffer::CallBuffer;
pub use container::Container;
pub use element::{DefaultGo, GoElem, GoRuntime};
pub use iter::Iter;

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
pub type GoSlice<T, G = DefaultGo> = Container<T, G, array::OneThread<T>>;

/// A [`GoSlice`] that threads can share.
///
/// Each method locks one array at a time, so none can deadlock with another. Only a closure given
/// to [`with`](Container::with) or [`with_mut`](Container::with_mut) can hold two. As in Go, two
/// appends to copies of one header may write to the same place.
///
/// ```
/// use gogrow::slices::SyncGoSlice;
///
/// let counts = SyncGoSlice::<i64>::make(2, 2);
/// let copy = counts.clone();
/// std::thread::spawn(move || copy.set(1, 7)).join().unwrap();
/// assert_eq!(counts, [0, 7]);
/// ```
#[cfg(feature = "std")]
pub type SyncGoSlice<T, G = DefaultGo> = Container<T, G, array::AnyThread<T>>;

/// A `Vec` with Go's capacity. It derefs to `[T]`, and a clone has its own array.
///
/// ```
/// use gogrow::slices::GoVec;
///
/// let mut numbers: GoVec<i64> = (0..1000).collect();
/// numbers.reverse();
/// assert_eq!((numbers[0], numbers.cap()), (999, 1280));
/// ```
pub type GoVec<T, G = DefaultGo> = Container<T, G, array::Owned<T>>;
