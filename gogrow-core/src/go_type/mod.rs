//! Go types as text, and the layout that follows from them.

mod cursor;
mod error;
mod grammar;
mod layout;
mod length;
mod lexer;
mod members;

pub use error::TypeError;
pub use layout::Layout;
#[cfg(feature = "std")]
pub(crate) use length::constant;
