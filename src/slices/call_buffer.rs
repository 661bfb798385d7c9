//! The stack buffer, for containers.

use gogrow_core::internal::holds_slice;

use super::growth::{Growable, Move, or_panic};
use crate::{Escape, StackBuffer};

/// A `GoSlice`, a `SyncGoSlice` or a `GoVec`, whose element is `Item`. No other type can implement it.
///
/// ```
/// # use gogrow::slices::*;
/// fn push_twice<S: AnySlice<Item = i64>>(buffer: &mut CallBuffer, slice: &mut S) {
///     buffer.push(slice, 1);
///     buffer.push(slice, 2);
/// }
///
/// let mut s = GoVec::<i64>::nil();
/// push_twice(&mut CallBuffer::new(gogrow::Escape::Local), &mut s);
/// assert_eq!(s.cap(), 4);
/// ```
pub trait AnySlice: Growable {}

impl<S: Growable> AnySlice for S {}

/// The stack buffer of one slice variable, in one stack frame of a Go program.
///
/// From Go 1.25 the compiler may start a slice in 32 bytes on the stack. That changes its
/// capacities, and so which appends share an array. For each line of `gogrow scan` that has another
/// form than `heap` for an append, make one of these at the start of the function that the line
/// names, and append through it. If the append is inlined, that function is its caller.
///
/// ```
/// use gogrow::Escape;
/// use gogrow::slices::{CallBuffer, GoSlice};
///
/// // var s []int; for i := range n { s = append(s, i) }; return s
/// fn count(buffer: &mut CallBuffer, n: isize) -> GoSlice<isize> {
///     let mut s = GoSlice::nil();
///     for i in 0..n {
///         buffer.push(&mut s, i);
///     }
///     buffer.hand_off(s)
/// }
///
/// // Where Go inlines the call in a loop, only the first round has the buffer.
/// let mut buffer = CallBuffer::new(Escape::Moved);
/// assert_eq!([(); 3].map(|()| count(&mut buffer, 3).cap()), [3, 4, 4]);
/// ```
#[derive(Debug)]
pub struct CallBuffer(StackBuffer);

impl CallBuffer {
    /// An unused buffer, for appends in this form.
    pub const fn new(escape: Escape) -> Self {
        Self(StackBuffer::new(escape))
    }

    /// `s = append(s, value)`. A `local` or `moved` buffer serves once.
    ///
    /// # Panics
    ///
    /// As the container's own `push`, and for [`Escape::ReadOnly`], which no append has.
    #[inline]
    #[track_caller]
    pub fn push<S: AnySlice>(&mut self, slice: &mut S, value: S::Item) {
        self.make_room(slice, 1);
        slice.put(value);
    }

    /// `append(s, x, y)` with the values listed, which gives the new header.
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[must_use = "this gives the new header"]
    #[track_caller]
    pub fn append<S: AnySlice>(&mut self, slice: &S, values: &[S::Item]) -> S {
        let mut longer = slice.clone();
        self.make_room(&mut longer, values.len());
        longer.put_all(values);
        longer
    }

    /// The slice after its hand-off: the one place where it leaves its variable, such as `return s`.
    /// In a moved form, a slice that is still in the buffer goes to the heap.
    ///
    /// # Panics
    ///
    /// If memory runs out.
    #[must_use = "this gives the new header"]
    #[track_caller]
    pub fn hand_off<S: AnySlice>(&mut self, mut slice: S) -> S {
        if slice.heap_cap() != 0 || slice.header().cap == 0 || !holds_slice(&self.0) {
            return slice;
        }
        let cap = or_panic(self.0.hand_off(S::GO, S::ELEM, slice.header())).cap;
        if !holds_slice(&self.0) {
            or_panic(slice.relocate(Move::to_heap(cap, cap)));
        }
        slice
    }

    #[inline]
    #[track_caller]
    fn make_room<S: AnySlice>(&mut self, slice: &mut S, add: usize) {
        let before = slice.header();
        let cap = or_panic(self.0.append(S::GO, S::ELEM, before, add)).cap;
        if cap != before.cap {
            let to = Move { cap, kept: before.len, is_on_stack: holds_slice(&self.0) };
            or_panic(slice.relocate(to));
        }
    }
}
