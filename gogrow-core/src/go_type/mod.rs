//! Go types as text and as values, and the layout that follows from them.

mod cursor;
mod declaration;
mod element;
mod grammar;
mod layout;
mod length;
mod lexer;
mod members;
mod shape;
mod value;

pub use declaration::is_predeclared;
pub use layout::Layout;
pub use lexer::code_spans;
pub use value::{GoType, go_type, parse_go_type};
