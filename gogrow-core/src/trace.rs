//! A run of appends, one growth at a time.

use crate::runtime::to_usize;
use crate::{Block, Elem, Error, Escape, Runtime, Slice};

/// A loop that appends `add` elements, `times` times.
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
    /// Where the slice goes.
    pub escape: Escape,
}

impl Appends {
    /// `times` single appends to a nil slice on the heap.
    #[inline]
    pub const fn one_by_one(elem: Elem, times: usize) -> Self {
        Self { elem, start: Slice::NIL, add: 1, times, escape: Escape::Heap }
    }
}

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

/// The steps of a run of appends. It is an iterator, and [`next_step`](Self::next_step) walks it
/// in a `const`.
#[derive(Clone, Debug)]
pub struct Trace {
    cursor: Cursor,
    end: Slice,
    totals: Totals,
}

impl Runtime {
    /// The slice after a run of appends, and after its hand-off if it is moved. It costs one step
    /// for each growth, not for each append.
    #[inline]
    pub const fn append_run(self, run: Appends) -> Result<Slice, Error> {
        Ok(tri!(self.trace(run)).end)
    }

    /// Every growth in a run of appends.
    pub const fn trace(self, run: Appends) -> Result<Trace, Error> {
        tri!(self.check_elem(run.elem));
        let added = (run.add as u64).saturating_mul(run.times as u64);
        let final_len = tri!(to_usize(tri!(self.need(run.start, added))));
        if matches!(run.escape, Escape::Moved) && run.start.cap != 0 {
            return Err(Error::MovedNeedsNil);
        }
        let cursor = Cursor { go: self, run, final_len, slice: run.start, in_buffer: false };
        let mut totals = Totals { steps: 0, resizes: 0, allocations: 0, allocated: 0, copied: 0 };
        let mut walk = cursor;
        while let Some(step) = tri!(walk.advance()) {
            if run.elem.size == 0 {
                // From here every append grows the slice, so the steps are counted, not walked.
                totals.steps = ((final_len - step.before.len) / run.add) as u64;
                totals.resizes = totals.steps;
                walk.slice.cap = final_len;
                break;
            }
            totals.steps += 1;
            totals.resizes += (step.cap != step.before.cap) as u64;
            totals.allocations += (step.block.usable != 0) as u64;
            totals.allocated += step.block.usable + step.block.header;
            totals.copied += step.copied;
        }
        Ok(Trace { cursor, end: Slice { len: final_len, cap: walk.slice.cap }, totals })
    }
}

impl Trace {
    /// The most steps that `go_growth!` and the command list. A run has more only with elements
    /// of size 0, or past a gigabyte on a 32-bit architecture.
    pub const MAX_LISTED: u64 = 4096;

    /// The slice after the last step.
    #[inline]
    pub const fn end(&self) -> Slice {
        self.end
    }

    /// The sums over the whole run, however far the walk has come.
    #[inline]
    pub const fn totals(&self) -> Totals {
        self.totals
    }

    /// Refuses a run with more than [`MAX_LISTED`](Self::MAX_LISTED) steps.
    #[inline]
    pub const fn listable(self) -> Result<Self, Error> {
        if self.totals.steps > Self::MAX_LISTED {
            return Err(Error::TooManySteps(self.totals.steps));
        }
        Ok(self)
    }

    /// [`Iterator::next`] as a `const fn`.
    #[inline]
    pub const fn next_step(&mut self) -> Option<Step> {
        // `Runtime::trace` has walked the same steps without an error.
        if let Ok(step) = self.cursor.advance() { step } else { None }
    }

    /// The capacity after the next step that changes it.
    #[inline]
    pub const fn next_capacity(&mut self) -> Option<usize> {
        match self.next_step() {
            // Only the last step can keep the capacity.
            Some(step) if step.cap != step.before.cap => Some(step.cap),
            _ => None,
        }
    }
}

impl Iterator for Trace {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        self.next_step()
    }
}

/// A run, just after one of its steps.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    go: Runtime,
    run: Appends,
    final_len: usize,
    slice: Slice,
    in_buffer: bool,
}

impl Cursor {
    #[inline]
    const fn advance(&mut self) -> Result<Option<Step>, Error> {
        let step = if self.final_len > self.slice.cap {
            tri!(self.growth())
        } else if self.in_buffer && !matches!(self.run.escape, Escape::Local) {
            tri!(self.hand_off())
        } else {
            return Ok(None);
        };
        self.slice = Slice { len: step.len, cap: step.cap };
        self.in_buffer = matches!(step.kind, StepKind::Stack);
        Ok(Some(step))
    }

    /// Skips the appends that fit, and makes the one that does not.
    #[inline]
    const fn growth(&self) -> Result<Step, Error> {
        let Appends { elem, add, escape, .. } = self.run;
        let Slice { len, cap } = self.slice;
        let before = Slice { len: cap - (cap - len) % add, cap };
        let len = before.len + add;
        let copied = (before.len as u64).saturating_mul(elem.size as u64);
        Ok(match tri!(self.go.buffered_capacity(elem, before, len, escape)) {
            Some(cap) => {
                let copied = if self.in_buffer { 0 } else { copied };
                Step { kind: StepKind::Stack, before, len, cap, block: Block::NONE, copied }
            }
            None => {
                let growth = tri!(self.go.growslice(elem, before, add));
                Step {
                    kind: StepKind::Heap,
                    before,
                    len,
                    cap: growth.slice.cap,
                    block: growth.block,
                    copied,
                }
            }
        })
    }

    const fn hand_off(&self) -> Result<Step, Error> {
        let elem = self.run.elem;
        let before = Slice { len: self.final_len, cap: self.slice.cap };
        let keeps_cap = matches!(self.run.escape, Escape::MovedCapRead);
        let moved = if keeps_cap { before.cap } else { before.len } as u64;
        let block = tri!(self.go.allocate(elem, moved));
        let cap = tri!(self.go.capacity_of(block, elem));
        let copied = moved * elem.size as u64;
        Ok(Step { kind: StepKind::Move, before, len: before.len, cap, block, copied })
    }
}
