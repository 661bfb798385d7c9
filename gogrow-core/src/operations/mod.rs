//! The operations that pick a capacity.
//!
//! The rule of each is a function that gives a [`Plan`]. The answer, the trace and the explanation
//! all follow from that.

mod base64;
mod buffers;
mod conversions;
mod plan;
mod reading;
mod reflection;
mod slices;
mod trace;
mod walk;

pub use base64::base64_capacity;
pub(crate) use plan::{Choice, Plan, Reason, Way};
pub(crate) use reading::{MIN_READ, kept_up_to};
pub(crate) use reflection::FIRST_JSON_CAPACITY;
pub use trace::{Totals, Trace, listable, next_capacity};
pub use walk::{Step, StepKind};
