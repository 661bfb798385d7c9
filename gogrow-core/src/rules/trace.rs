//! A run of appends, one growth at a time.

use super::stack_buffer::holds_slice;
use crate::operations::growths::Replay;
use crate::{Appends, Block, Error, Escape, Runtime, Slice, StackBuffer};

/// What happens in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    /// An append grows the slice on the heap.
    Heap,
    /// An append grows the slice in the stack buffer.
    Stack,
    /// The hand-off moves the slice from the stack buffer to the heap.
    Move,
}

/// A growth, or the final move to the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What happens.
    pub kind: StepKind,
    /// The slice before.
    pub before: Slice,
    /// The length afterwards.
    pub len: usize,
    /// The capacity afterwards.
    pub cap: usize,
    /// The memory allocated, or [`Block::NONE`].
    pub block: Block,
    /// The bytes copied from the old backing array.
    pub copied: u64,
}

/// The sums over all steps of a [`Trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The number of steps.
    pub steps: u64,
    /// The steps that change the capacity: all but a move that keeps it.
    pub resizes: u64,
    /// The steps that allocate.
    pub allocations: u64,
    /// The bytes allocated, with headers.
    pub allocated: u64,
    /// The bytes copied.
    pub copied: u64,
}

impl Totals {
    pub(crate) const NONE: Self =
        Self { steps: 0, resizes: 0, allocations: 0, allocated: 0, copied: 0 };

    pub(crate) const fn of(step: &Step) -> Self {
        Self {
            steps: 1,
            resizes: (step.cap != step.before.cap) as u64,
            allocations: (step.block.usable != 0) as u64,
            allocated: step.block.size(),
            copied: step.copied,
        }
    }

    pub(crate) const fn add(&mut self, more: Self) {
        self.steps += more.steps;
        self.resizes += more.resizes;
        self.allocations += more.allocations;
        self.allocated += more.allocated;
        self.copied += more.copied;
    }
}

/// The steps of a run of appends, or of a library call that loops. It is an iterator, and
/// [`next_step`](Self::next_step) walks it in a `const`.
#[derive(Clone, Debug)]
pub struct Trace {
    pub(crate) source: Source,
    pub(crate) end: Slice,
    pub(crate) totals: Totals,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Run(Cursor),
    Call(Replay),
}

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
        let final_len = tri!(self.final_len(&run));
        let buffer = StackBuffer::new(run.escape);
        let cursor = Cursor { go: self, run, final_len, slice: run.start, buffer };
        let mut totals = Totals::NONE;
        let mut walk = cursor;
        while let Some(step) = tri!(walk.advance()) {
            if run.elem.size == 0 {
                // From here every append grows the slice, so the steps are counted, not walked.
                totals.steps = ((final_len - step.before.len) / run.add) as u64;
                totals.resizes = totals.steps;
                walk.slice.cap = final_len;
                break;
            }
            totals.add(Totals::of(&step));
        }
        Ok(Trace {
            source: Source::Run(cursor),
            end: Slice { len: final_len, cap: walk.slice.cap },
            totals,
        })
    }
}

impl Trace {
    /// The most steps that `go_growth!` and the command list. A run has more only with elements
    /// of size 0, or past a gigabyte on a 32-bit architecture.
    pub const MAX_LISTED: u64 = 4096;

    /// The slice after the last step.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.trace(Appends::one_by_one(Elem::BYTE, 9))?.end(), Slice { len: 9, cap: 16 });
    /// # Ok::<(), Error>(())
    /// ```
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
    ///
    /// ```
    /// # use gogrow::*;
    /// let mut trace = DEFAULT.trace(Appends::one_by_one(Elem::BYTE, 9))?;
    /// assert_eq!(trace.next_step().map(|step| step.cap), Some(8));
    /// # Ok::<(), Error>(())
    /// ```
    pub const fn next_step(&mut self) -> Option<Step> {
        let step = match &mut self.source {
            Source::Run(cursor) => cursor.advance(),
            Source::Call(replay) => replay.advance(),
        };
        // Working out the totals has walked the same steps without an error.
        if let Ok(step) = step { step } else { None }
    }
}

impl Iterator for Trace {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.next_step()
    }
}

/// Refuses a run with more than [`Trace::MAX_LISTED`] steps.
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

/// A run, just after one of its steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    go: Runtime,
    run: Appends,
    final_len: usize,
    slice: Slice,
    buffer: StackBuffer,
}

impl Cursor {
    const fn advance(&mut self) -> Result<Option<Step>, Error> {
        let step = if self.final_len > self.slice.cap {
            tri!(self.growth())
        } else if self.buffer.awaits_move() {
            tri!(self.hand_off())
        } else {
            return Ok(None);
        };
        self.slice = Slice { len: step.len, cap: step.cap };
        Ok(Some(step))
    }

    /// Skips the appends that fit, and makes the one that does not.
    const fn growth(&mut self) -> Result<Step, Error> {
        let Appends { elem, add, .. } = self.run;
        let (before, was_in_buffer) = (self.run.fill(self.slice), holds_slice(&self.buffer));
        let Slice { len, cap } = tri!(self.buffer.append(self.go, elem, before, add));
        let copied = (before.len as u64).saturating_mul(elem.size as u64);
        Ok(if holds_slice(&self.buffer) {
            let copied = if was_in_buffer { 0 } else { copied };
            Step { kind: StepKind::Stack, before, len, cap, block: Block::NONE, copied }
        } else {
            let block = tri!(self.go.growslice(elem, before, add)).block;
            Step { kind: StepKind::Heap, before, len, cap, block, copied }
        })
    }

    const fn hand_off(&mut self) -> Result<Step, Error> {
        let elem = self.run.elem;
        let before = Slice { len: self.final_len, cap: self.slice.cap };
        let Slice { len, cap } = tri!(self.buffer.hand_off(self.go, elem, before));
        let moved = if let Escape::MovedCapRead = self.run.escape { cap } else { len } as u64;
        let (block, copied) = (tri!(self.go.allocate(elem, moved)), moved * elem.size as u64);
        Ok(Step { kind: StepKind::Move, before, len, cap, block, copied })
    }
}
