//! The stack buffer, for containers.

use gogrow_core::internal::holds_slice;

use super::growth::{AnySlice, Move, or_panic};
use crate::{Escape, StackBuffer};

/// The stack buffer of one slice variable, during one call of a Go function.
///
/// From Go 1.25 the compiler may start a slice in 32 bytes on the stack. That changes its
/// capacities, and so which appends share an array. Where `gogrow scan` reports another form than
/// `heap` for an append, make one of these at the start of the function and append through it.
///
/// ```
/// use gogrow::Escape;
/// use gogrow::slices::{CallBuffer, GoSlice};
///
/// // var s []int; for i := range 3 { s = append(s, i) }; return s
/// fn build() -> GoSlice<isize> {
///     let (mut s, mut buffer) = (GoSlice::nil(), CallBuffer::new(Escape::Moved));
///     for i in 0..3 {
///         buffer.push(&mut s, i);
///     }
///     buffer.hand_off(s)
/// }
///
/// let p = build();
/// let (a, _b) = (p.append(&[100]), p.append(&[200]));
/// assert_eq!(a.at(3), 100); // On the heap, p would have had room, and this would be 200.
/// ```
#[derive(Debug)]
pub struct CallBuffer(StackBuffer);

impl CallBuffer {
    /// An unused buffer, for appends in this form.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// # use gogrow::Escape;
    /// let first = CallBuffer::new(Escape::Local).append(&GoSlice::<i64>::nil(), &[1]);
    /// assert_eq!(first.cap(), 4);
    /// ```
    pub const fn new(escape: Escape) -> Self {
        Self(StackBuffer::new(escape))
    }

    /// `s = append(s, value)`. A `local` or `moved` buffer serves once.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// # use gogrow::Escape;
    /// let (mut s, mut buffer) = (GoVec::<i64>::nil(), CallBuffer::new(Escape::Local));
    /// buffer.push(&mut s, 1);
    /// assert_eq!(s.cap(), 4);
    /// ```
    ///
    /// # Panics
    ///
    /// As [`GoSlice::push`](super::GoSlice::push), and for [`Escape::ReadOnly`], which no append has.
    #[inline]
    #[track_caller]
    pub fn push<S: AnySlice>(&mut self, slice: &mut S, value: S::Item) {
        self.make_room(slice, 1);
        slice.put(value);
    }

    /// `append(s, x, y)` with the values listed, which gives the new header.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// # use gogrow::Escape;
    /// let mut buffer = CallBuffer::new(Escape::MovedCapRead);
    /// assert_eq!(buffer.append(&GoSlice::<i64>::from([1, 2]), &[3]).cap(), 3);
    /// ```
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
    /// ```
    /// # use gogrow::slices::*;
    /// # use gogrow::Escape;
    /// let mut buffer = CallBuffer::new(Escape::Moved);
    /// let s = buffer.append(&GoSlice::<i64>::nil(), &[1]);
    /// assert_eq!((s.cap(), buffer.hand_off(s).cap()), (4, 1));
    /// ```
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
            or_panic(slice.relocate(Move {
                cap,
                kept: before.len,
                is_on_stack: holds_slice(&self.0),
            }));
        }
    }
}
