//! What Go's runtime and compiler do when a slice grows.

pub mod append;
pub mod arch;
mod bound;
pub mod escape;
pub mod history;
pub mod policy;
pub mod release;
pub mod releases;
pub mod rounding;
pub mod run;
pub mod runtime;
pub mod size_classes;
pub mod slice;
pub mod stack_buffer;
pub mod trace;
