//! Whether a call leaves a slice on the array that it had.

use crate::operations::{Reason, StepKind, Way};
use crate::query::Call;
use crate::rules::Runtime;
use crate::terms::Error;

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
///
/// # Errors
///
/// As [`Runtime::call`].
pub fn backing(go: Runtime, Call(query): Call) -> Result<Backing, Error> {
    let plan = query.plan(go)?;
    let cap = plan.slice()?.cap;
    Ok(match (plan.reason, plan.way) {
        _ if cap == 0 || plan.elem.size == 0 => Backing::Empty,
        _ if cap == plan.start.cap && !plan.makes_start => Backing::Kept,
        (Reason::SharesString, _) => Backing::String,
        (Reason::ConvertsOnStack | Reason::Constant { is_local: true }, _) => Backing::Stack,
        (_, Way::Appends(_)) => match plan.trace()?.last().map(|step| step.kind) {
            Some(StepKind::Stack) => Backing::Stack,
            _ => Backing::Heap,
        },
        _ => Backing::Heap,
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
