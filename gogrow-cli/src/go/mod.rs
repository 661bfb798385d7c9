//! Talking to a real Go toolchain.

mod build;
pub mod descriptor;
pub mod object;
pub mod process;
mod program;
pub mod source;
mod toolchain;

pub use build::{Build, Package};
pub use program::Program;
pub use toolchain::{Toolchain, unrecognised};
