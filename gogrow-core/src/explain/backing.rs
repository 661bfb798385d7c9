//! Whether a call leaves a slice on the array that it had.

use super::Explanation;
use crate::library::{Request, conversion_request};
use crate::{Call, Elem, Error, StepKind};

/// The array behind a slice after a call. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backing {
    /// The one from before, which other slices may share.
    Kept,
    /// A new one on the heap.
    Heap,
    /// A buffer on the stack.
    Stack,
    /// None, because the slice takes no memory.
    Empty,
}

impl Explanation {
    /// The array that the call leaves the slice on.
    pub const fn backing(self) -> Result<Backing, Error> {
        let cap = tri!(self.go.call(self.call)).cap;
        let (elem, old) = match self.call {
            Call::Append(run) => (run.elem, run.start.cap),
            Call::SlicesGrow(elem, slice, _) => (elem, slice.cap),
            Call::SlicesClone(elem, _) => (elem, 0),
            Call::StringToBytes(..) | Call::StringToRunes(..) => (Elem::BYTE, 0),
            Call::BuilderGrow(slice, _)
            | Call::BufferGrow(slice, _)
            | Call::BufferWrite(slice, _) => (Elem::BYTE, slice.cap),
        };
        Ok(if cap == 0 || elem.size == 0 {
            Backing::Empty
        } else if cap == old {
            Backing::Kept
        } else if tri!(self.ends_on_stack()) {
            Backing::Stack
        } else {
            Backing::Heap
        })
    }

    const fn ends_on_stack(self) -> Result<bool, Error> {
        Ok(match self.call {
            Call::Append(run) => {
                let (mut trace, mut on_stack) = (tri!(self.go.trace(run)), false);
                while let Some(step) = trace.next_step() {
                    on_stack = matches!(step.kind, StepKind::Stack);
                }
                on_stack
            }
            Call::StringToBytes(len, escape) | Call::StringToRunes(len, escape) => {
                matches!(tri!(conversion_request(len, escape)), Request::Stack)
            }
            _ => false,
        })
    }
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
            Self::Empty => "The slice takes no memory.",
        })
    }
}
