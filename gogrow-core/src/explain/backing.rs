//! Whether a call leaves a slice on the array that it had.

use crate::operations::Work;
use crate::query::arguments;
use crate::{Call, Error, Op, Runtime, StepKind};

/// The array behind a slice after a call. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backing {
    /// The one from before, which other slices may share.
    Kept,
    /// A new one on the heap.
    Heap,
    /// A buffer on the stack.
    Stack,
    /// The memory of the string that was converted.
    String,
    /// None, because the slice takes no memory.
    Empty,
}

/// The array that `call` leaves the slice on.
pub fn backing(go: Runtime, Call(query): Call) -> Result<Backing, Error> {
    let (call, mut work) = (arguments(&query, go.arch)?, Work::new(go, None));
    let cap = work.perform(query.op, call)?.cap;
    Ok(if cap == 0 || call.elem.size == 0 {
        Backing::Empty
    } else if cap == call.start.cap {
        Backing::Kept
    } else if query.op == Op::Append
        && go.trace(call)?.last().is_some_and(|step| step.kind == StepKind::Stack)
    {
        Backing::Stack
    } else {
        work.backing.unwrap_or(Backing::Heap)
    })
}

impl core::fmt::Display for Backing {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Kept => {
                "Writes go into the existing backing array, which other slices may share."
            }
            Self::Heap => {
                "Go reallocates: the slice ends on a new array, apart from any other slice."
            }
            Self::Stack => "The slice ends in a buffer on the stack, apart from any other slice.",
            Self::String => "The slice shares the string's memory.",
            Self::Empty => "The slice takes no memory.",
        })
    }
}
