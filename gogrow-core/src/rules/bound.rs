//! The most that appends can give, for static buffers.

use super::policy::Policy;
use super::stack_buffer::check_form;
use super::{Appends, Runtime};
use crate::terms::{Elem, Error, Escape, Limit, Slice};

/// # Bounds
impl Runtime {
    /// The largest capacity that append can give a slice of at most `upto` elements, from any
    /// start and in any batches.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.max_capacity_upto(DEFAULT.elem("int")?, 1124, Escape::Heap)?, 1696);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), if any such append fails, and [`Error::ReadOnlyAppend`].
    pub const fn max_capacity_upto(
        self,
        elem: Elem,
        upto: usize,
        escape: Escape,
    ) -> Result<usize, Error> {
        tri!(check_form(escape));
        let on_heap = tri!(self.max_on_heap(elem, upto));
        if matches!(escape, Escape::Heap) || upto == 0 {
            return Ok(on_heap);
        }
        match (escape, self.buffer_len(escape, elem)) {
            // The one growth that there is goes to the buffer, and stays there.
            (Escape::Local, room @ 1..) if upto == 1 => Ok(room),
            (Escape::MovedCapRead, room) if upto <= room => self.rounded(elem, upto as u64),
            (Escape::MovedCapRead, _) => Ok(on_heap),
            // A move gives a block for the length, which an append on the heap can give too.
            (_, room) => Ok(max!(room, on_heap)),
        }
    }

    /// The largest capacity after `run` if each of its appends may have any form, and the slice
    /// may be handed off between any two.
    pub(crate) const fn max_over_forms(&self, run: Appends) -> Result<usize, Error> {
        let mut largest = tri!(self.append_run(Appends { escape: Escape::Heap, ..run })).cap;
        if run.start.len == 0 && self.buffer_len(Escape::Local, run.elem) > 0 {
            let local = tri!(self.append_run(Appends { escape: Escape::Local, ..run }));
            largest = max!(largest, local.cap);
        }
        // Any other mix leaves the buffer with a block for some length. Growing in the buffer
        // reaches each of those blocks, and from each the rest of the run may be on the heap.
        let room = self.buffer_len(Escape::MovedCapRead, run.elem);
        let mut slice = run.start;
        let final_len = tri!(self.final_len(&run));
        while slice.cap < final_len && run.fill(slice).len + run.add <= room {
            let len = run.fill(slice).len + run.add;
            slice = Slice { len, cap: tri!(self.rounded(run.elem, len as u64)) };
            let times = (final_len - len) / run.add;
            let rest = Appends { start: slice, times, escape: Escape::Heap, ..run };
            largest = max!(largest, tri!(self.append_run(rest)).cap);
        }
        Ok(largest)
    }

    /// A larger request never gets a smaller block, save at the header. So it is enough to round
    /// the most that any branch of the policy wants, and the most that gets no header.
    const fn max_on_heap(&self, elem: Elem, upto: usize) -> Result<usize, Error> {
        tri!(self.check_elem(elem));
        tri!(self.within(Limit::Length, upto as u64));
        if upto == 0 || elem.size == 0 {
            return Ok(upto);
        }
        let last = upto - 1;
        let need = upto as u64;
        let doubling_limit = (self.policy.max_int / 2) as usize;
        let mut most = self.policy.wanted(Slice::full(last), need).cap;
        if last as u64 >= self.policy.threshold {
            most = max!(most, 2 * (self.policy.threshold - 1));
            if self.policy.reads_len {
                let empty = Slice { len: 0, cap: min!(last, doubling_limit) };
                most = max!(most, self.policy.wanted(empty, need).cap);
            }
        }
        if last > doubling_limit {
            most = max!(most, self.most_by_steps_from_below(doubling_limit, need));
        }
        let largest = tri!(self.rounded(elem, most));
        let without_header = self.rounding.header_above / elem.size as u64;
        if !elem.pointers || most <= without_header {
            return Ok(largest);
        }
        let doubled = 2 * min!(without_header / 2, last as u64);
        let most_without_header = max!(min!(need, without_header), doubled);
        Ok(max!(largest, tri!(self.rounded(elem, most_without_header))))
    }

    /// Past `limit` doubling overflows, and a slice gets only what it needs. One that starts below
    /// still takes steps, so for each number of steps this tries the highest start.
    const fn most_by_steps_from_below(&self, limit: usize, upto: u64) -> u64 {
        let mut most = 0;
        let mut earlier_steps = 0;
        while earlier_steps < Policy::MAX_STEPS {
            let mut low = 0;
            let mut high = limit;
            while low < high {
                let middle = high - (high - low) / 2;
                let before_last = self.after_steps(middle, earlier_steps);
                if before_last < upto && self.policy.step(before_last) <= self.policy.max_int {
                    low = middle;
                } else {
                    high = middle - 1;
                }
            }
            let need = self.after_steps(low, earlier_steps) + 1;
            most = max!(most, self.policy.wanted(Slice::full(low), need).cap);
            earlier_steps += 1;
        }
        most
    }

    const fn after_steps(&self, start: usize, steps: u32) -> u64 {
        if steps == 0 { start as u64 } else { self.policy.step(self.after_steps(start, steps - 1)) }
    }
}
