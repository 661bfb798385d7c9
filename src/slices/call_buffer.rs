//! The stack buffer, for containers.

use gogrow_core::internal::holds_slice;

use super::growth::{AnySlice, Move, or_panic};
use crate::{Escape, StackBuffer};

/// The stack buffer of one slice variable, during one call of a Go function.
///
/// From Go 1.25 the compiler may start a slice in 32 bytes on the stack. That changes its
/// capacities, and so which appends share an array. Where `gogrow scan` reports another form than
/// `heap` for an append, make one of these at the start of the function and append through it.
/// An append panics as the container's own does, and for [`Escape::ReadOnly`], which no append has.
///
/// ```
/// use gogrow::Escape;
/// use gogrow::slices::{CallBuffer, GoSlice};
///
/// // var s []int; for i := range 3 { s = append(s, i) }; return s
/// fn build() -> GoSlice<isize> {
///     let mut s = GoSlice::nil();
///     let mut buffer = CallBuffer::new(Escape::Moved);
///     for i in 0..3 {
///         buffer.push(&mut s, i);
///     }
///     buffer.hand_off(s)
/// }
///
/// let p = build();
/// let a = p.append(&[100]);
/// let _b = p.append(&[200]);
/// assert_eq!(a.at(3), 100); // On the heap, p would have had room, and this would be 200.
/// ```
#[derive(Debug)]
pub struct CallBuffer(StackBuffer);

impl CallBuffer {
    /// An unused buffer, for appends in this form.
    pub const fn new(escape: Escape) -> Self {
        Self(StackBuffer::new(escape))
    }

    /// `s = append(s, value)`. A `local` or `moved` buffer serves once.
    #[inline]
    #[track_caller]
    pub fn push<S: AnySlice>(&mut self, slice: &mut S, value: S::Item) {
        self.make_room(slice, 1);
        slice.put(value);
    }

    /// `append(s, x, y)` with the values listed, which gives the new header.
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
