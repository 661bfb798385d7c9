//! The growths of a run of appends or of a library call, and what they cost.

use super::walk::Walk;
use super::{Plan, Step, Way};
use crate::rules::{Appends, Runtime};
use crate::terms::{Error, MAX_LISTED_STEPS, Slice};

/// The sums over all steps of a [`Trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The number of steps.
    pub steps: u64,
    /// The steps that change the capacity: all but scratch blocks, and a copy that keeps it.
    pub resizes: u64,
    /// The steps that allocate.
    pub allocations: u64,
    /// The bytes allocated, with headers.
    pub allocated: u64,
    /// The bytes copied.
    pub copied: u64,
}

/// The steps of a run of appends, or of a library call that loops. It is an iterator, and
/// [`next_step`](Self::next_step) walks it in a `const`.
#[derive(Clone, Debug)]
pub struct Trace {
    walk: Walk,
    end: Slice,
    totals: Totals,
}

impl Plan {
    pub const fn trace(self) -> Result<Trace, Error> {
        let end = tri!(self.slice());
        let mut totals = Totals { steps: 0, resizes: 0, allocations: 0, allocated: 0, copied: 0 };
        let mut walk = Walk::new(self);
        while let Some(step) = tri!(walk.advance()) {
            if let (Way::Appends(run), 0) = (self.way, self.elem.size) {
                // From here every append grows the slice, so the steps are counted, not walked.
                totals.steps = ((end.len - step.before.len) / run.add) as u64;
                totals.resizes = totals.steps;
                break;
            }
            totals.steps += 1;
            totals.resizes += (step.cap != step.before.cap) as u64;
            totals.allocations += (step.block.usable != 0) as u64;
            totals.allocated += step.block.size();
            totals.copied += step.copied;
        }
        Ok(Trace { walk: Walk::new(self), end, totals })
    }
}

/// # Each growth of a loop
impl Runtime {
    /// Every growth in a run of appends, and what the run costs.
    ///
    /// ```
    /// # use gogrow::*;
    /// let trace = DEFAULT.trace(Appends::one_by_one(DEFAULT.elem("int")?, 1000))?;
    /// assert!(trace.map(|step| step.cap).eq([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 848, 1280]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append_run`](Self::append_run).
    pub const fn trace(self, run: Appends) -> Result<Trace, Error> {
        tri!(Plan::appends(self, run)).trace()
    }
}

impl Trace {
    /// The most steps that `go_growth!` and the command list. A run has more only with elements
    /// of size 0, or past a gigabyte on a 32-bit architecture.
    pub const MAX_LISTED: u64 = MAX_LISTED_STEPS;

    /// The slice after the last step.
    pub const fn end(&self) -> Slice {
        self.end
    }

    /// The sums over the whole run, however far the walk has come.
    ///
    /// ```
    /// # use gogrow::*;
    /// let totals = DEFAULT.trace(Appends::one_by_one(DEFAULT.elem("int")?, 1000))?.totals();
    /// assert_eq!((totals.copied, totals.allocated), (14968, 25208));
    /// # Ok::<(), Error>(())
    /// ```
    pub const fn totals(&self) -> Totals {
        self.totals
    }

    /// [`Iterator::next`] as a `const fn`.
    pub const fn next_step(&mut self) -> Option<Step> {
        // Working out the totals has walked the same steps without an error.
        if let Ok(step) = self.walk.advance() { step } else { None }
    }
}

impl Iterator for Trace {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.next_step()
    }
}

/// `trace`, if it is short enough to list.
///
/// # Errors
///
/// If it has more than [`Trace::MAX_LISTED`] steps.
pub const fn listable(trace: Trace) -> Result<Trace, Error> {
    if trace.totals.steps > Trace::MAX_LISTED {
        return Err(Error::TooManySteps(trace.totals.steps));
    }
    Ok(trace)
}

/// The capacity after the next step that changes it.
pub const fn next_capacity(trace: &mut Trace) -> Option<usize> {
    while let Some(step) = trace.next_step() {
        if step.cap != step.before.cap {
            return Some(step.cap);
        }
    }
    None
}
