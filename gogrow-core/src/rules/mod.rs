//! What Go's runtime and compiler do when a slice grows.

// `Runtime`'s page lists its methods in the order of these modules.
mod append;
mod run;

mod bound;
mod history;
mod policy;
mod rounding;
mod runtime;
mod size_classes;
mod stack_buffer;

pub use append::Growth;
pub use history::Rule;
pub(crate) use history::Rules;
pub use policy::Branch;
pub use rounding::{Block, Contents};
pub use run::Appends;
pub use runtime::{Runtime, is_patched};
pub use size_classes::{SizeClass, SizeClasses, row_of, rows_of, size_classes};
pub(crate) use stack_buffer::BUFFER_BYTES;
pub use stack_buffer::{StackBuffer, fits_the_buffer, holds_slice};
