//! Talking to a real Go toolchain.

mod named_type;
mod program;
mod toolchain;

pub use named_type::NamedType;
pub use program::Program;
pub use toolchain::Toolchain;
