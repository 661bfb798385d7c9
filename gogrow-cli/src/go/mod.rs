//! Talking to a real Go toolchain.

mod build;
pub mod flags;
pub mod process;
mod program;
mod toolchain;

pub use build::{Build, Package};
pub use program::output_of;
pub use toolchain::{Toolchain, unrecognised};
