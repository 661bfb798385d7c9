//! A run: a loop of equal appends.

use super::stack_buffer::check_form;
use super::{Runtime, StackBuffer};
use crate::terms::{Elem, Error, Escape, Slice};

/// A run: a loop that appends `add` elements, `times` times.
///
/// ```
/// use gogrow::{Appends, Elem, Slice};
///
/// // s := make([]byte, 0, 100), then 50 appends of 3 bytes.
/// let run = Appends { start: Slice { len: 0, cap: 100 }, add: 3, ..Appends::one_by_one(Elem::BYTE, 50) };
/// assert_eq!(gogrow::DEFAULT.append_run(run)?, Slice { len: 150, cap: 208 });
/// # Ok::<(), gogrow::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appends {
    /// The element.
    pub elem: Elem,
    /// The slice before the loop.
    pub start: Slice,
    /// The elements in one append.
    pub add: usize,
    /// The number of appends.
    pub times: usize,
    /// The form that the compiler gives the append.
    pub escape: Escape,
}

impl Appends {
    /// `times` single appends to a nil slice on the heap.
    pub const fn one_by_one(elem: Elem, times: usize) -> Self {
        Self { elem, start: Slice::NIL, add: 1, times, escape: Escape::Heap }
    }

    /// One append on the heap.
    pub(crate) const fn once(elem: Elem, start: Slice, add: usize) -> Self {
        Self { elem, start, add, times: 1, escape: Escape::Heap }
    }

    /// `slice` after all the appends that fit in it.
    pub(crate) const fn fill(&self, Slice { len, cap }: Slice) -> Slice {
        Slice { len: cap - (cap - len) % self.add, cap }
    }
}

/// # A loop of appends
impl Runtime {
    /// The slice after a run of appends, and after its move to the heap if it has one. It costs
    /// one step for each growth, not for each append.
    ///
    /// ```
    /// # use gogrow::*;
    /// let run = Appends::one_by_one(DEFAULT.elem("int")?, 1000);
    /// assert_eq!(DEFAULT.append_run(run)?, Slice { len: 1000, cap: 1280 });
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append). Also [`Error::MovedNeedsNil`] and [`Error::ReadOnlyAppend`]
    /// for a form that the run cannot have.
    pub const fn append_run(self, run: Appends) -> Result<Slice, Error> {
        let len = tri!(self.final_len(&run));
        let mut slice = run.start;
        if run.elem.size == 0 {
            // Every append past the capacity is a growth, and only the last one counts.
            return self.append(run.elem, slice, len - slice.len);
        }
        let mut buffer = StackBuffer::new(run.escape);
        while slice.cap < len {
            slice = tri!(buffer.append(self, run.elem, run.fill(slice), run.add));
        }
        buffer.hand_off(self, run.elem, Slice { len, cap: slice.cap })
    }

    /// The length after `run`, if Go has such a run.
    pub(crate) const fn final_len(&self, run: &Appends) -> Result<usize, Error> {
        tri!(self.check_elem(run.elem));
        tri!(check_form(run.escape));
        let added = (run.add as u64).saturating_mul(run.times as u64);
        let len = tri!(self.need(run.start, added));
        if matches!(run.escape, Escape::Moved) && run.start.cap != 0 {
            return Err(Error::MovedNeedsNil);
        }
        Ok(len)
    }
}
