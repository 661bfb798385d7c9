//! The steps of a plan that loops, one at a time.

use super::reading::{MIN_READ, Pieces};
use super::reflection::by_half;
use super::{Plan, Way};
use crate::rules::{Appends, Block, StackBuffer, holds_slice};
use crate::terms::{Error, Escape, Slice};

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
    /// `io.ReadAll` takes a block to read into, which it later copies out of. The slice stays as
    /// it is.
    Scratch,
}

/// A growth, the final move to the heap, or a scratch block.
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

/// A plan, just after one of its steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    plan: Plan,
    pub slice: Slice,
    buffer: StackBuffer,
    pieces: Pieces,
}

impl Walk {
    pub const fn new(plan: Plan) -> Self {
        let escape = if let Way::Appends(run) = plan.way { run.escape } else { Escape::Heap };
        let slice = if plan.makes_start { Slice::NIL } else { plan.start };
        Self { plan, slice, buffer: StackBuffer::new(escape), pieces: Pieces::new(plan.len) }
    }

    pub const fn advance(&mut self) -> Result<Option<Step>, Error> {
        let Plan { go, elem, start, len, .. } = self.plan;
        let must_grow = len > self.slice.cap;
        // All that can be written without a growth has been.
        let filled = Slice { len: min!(len, self.slice.cap), cap: self.slice.cap };
        let step = match self.plan.way {
            _ if self.plan.makes_start => {
                self.plan.makes_start = false;
                tri!(self.new_array(Slice::NIL, start))
            }
            Way::Appends(run) if must_grow => tri!(self.append(run)),
            Way::Appends(run) if self.buffer.awaits_move() => tri!(self.hand_off(run, filled)),
            Way::Writes(run) if must_grow => {
                let before = run.fill(self.slice);
                let cap = tri!(go.buffer_grow(before, run.add)).cap;
                tri!(self.new_array(before, Slice { len: before.len + run.add, cap }))
            }
            Way::Reads => {
                let has_room = self.slice.cap - self.slice.len >= MIN_READ;
                let before = if has_room { filled } else { self.slice };
                let after = tri!(go.buffer_grow(before, MIN_READ));
                if after.cap == before.cap {
                    return Ok(None);
                }
                tri!(self.new_array(before, after))
            }
            Way::Halves if must_grow => {
                let cap = tri!(go.unrounded(elem, by_half(filled.cap)));
                tri!(self.new_array(filled, Slice { len: filled.len + 1, cap }))
            }
            Way::Pieces => match tri!(self.pieces.next_scratch(&go)) {
                Some(block) => {
                    let Slice { len, cap } = filled;
                    let kind = StepKind::Scratch;
                    Step { kind, before: filled, len, cap, block, copied: 0 }
                }
                None => {
                    self.plan.way = Way::Kept;
                    let whole = Slice { len, cap: tri!(go.rounded(elem, len as u64)) };
                    Step { copied: len as u64, ..tri!(self.new_array(filled, whole)) }
                }
            },
            _ => return Ok(None),
        };
        self.slice = Slice { len: step.len, cap: step.cap };
        Ok(Some(step))
    }

    /// An array on the heap, which takes over the elements of `before`.
    const fn new_array(&self, before: Slice, Slice { len, cap }: Slice) -> Result<Step, Error> {
        let Plan { go, elem, .. } = self.plan;
        let block = tri!(go.allocate(elem, cap as u64));
        let copied = before.len as u64 * elem.size as u64;
        Ok(Step { kind: StepKind::Heap, before, len, cap, block, copied })
    }

    /// Skips the appends that fit, and makes the one that does not.
    const fn append(&mut self, run: Appends) -> Result<Step, Error> {
        let go = self.plan.go;
        let Appends { elem, add, .. } = run;
        let before = run.fill(self.slice);
        let was_in_buffer = holds_slice(&self.buffer);
        let Slice { len, cap } = tri!(self.buffer.append(go, elem, before, add));
        let copied = (before.len as u64).saturating_mul(elem.size as u64);
        Ok(if holds_slice(&self.buffer) {
            let copied = if was_in_buffer { 0 } else { copied };
            Step { kind: StepKind::Stack, before, len, cap, block: Block::NONE, copied }
        } else {
            let block = tri!(go.growslice(elem, before, add)).block;
            Step { kind: StepKind::Heap, before, len, cap, block, copied }
        })
    }

    const fn hand_off(&mut self, run: Appends, before: Slice) -> Result<Step, Error> {
        let go = self.plan.go;
        let elem = run.elem;
        let Slice { len, cap } = tri!(self.buffer.hand_off(go, elem, before));
        let moved = if let Escape::MovedCapRead = run.escape { cap } else { len } as u64;
        let block = tri!(go.allocate(elem, moved));
        let copied = moved * elem.size as u64;
        Ok(Step { kind: StepKind::Move, before, len, cap, block, copied })
    }
}
