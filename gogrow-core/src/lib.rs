//! Go's rules for growing a slice, as `const fn`.
//!
//! This crate knows no particular table of size classes. Use it through `gogrow`, which adds Go's
//! tables, the macros and the containers.

#![no_std]

#[cfg(target_pointer_width = "16")]
compile_error!("gogrow needs a `usize` of at least 32 bits, as Go does");

#[macro_use]
mod macros;

mod error;
mod explain;
mod go_type;
mod operations;
mod query;
mod rules;
mod text;

pub use error::{Error, Limit};
pub use explain::Explanation;
pub use go_type::{GoType, Layout, TypeError};
pub use operations::Op;
pub use query::{Call, Element, Query};
pub use rules::append::Growth;
pub use rules::arch::Arch;
pub use rules::escape::Escape;
pub use rules::history::Rule;
pub use rules::policy::Branch;
pub use rules::release::Release;
pub use rules::releases::Releases;
pub use rules::rounding::{Block, Contents};
pub use rules::run::Appends;
pub use rules::runtime::Runtime;
pub use rules::size_classes::{SizeClass, SizeClasses};
pub use rules::slice::{Elem, Slice};
pub use rules::stack_buffer::StackBuffer;
pub use rules::trace::{Step, StepKind, Totals, Trace};

/// What gogrow's other crates need and users do not. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::explain::assertion::Assertion;
    pub use crate::explain::backing::{Backing, backing};
    pub use crate::explain::change::{Change, changes};
    pub use crate::go_type::{go_type, is_about_a_name, is_predeclared, parse_go_type};
    pub use crate::operations::{escapes_of, keys_of};
    pub use crate::query::advice::{advise, blame};
    pub use crate::query::catalog::Catalog;
    pub use crate::query::comparison::{Comparison, Group, Measure, answer};
    pub use crate::query::key::{Key, Value, get, set};
    pub use crate::query::open::{leaves_pointers_open, open_escapes};
    pub use crate::query::{arguments, check_keys, element};
    pub use crate::rules::size_classes::{row_of, rows_of, size_classes};
    pub use crate::rules::stack_buffer::{fits_the_buffer, holds_slice};
    pub use crate::rules::trace::{listable, next_capacity};
    pub use crate::text::{MESSAGE_SIZE, Text};

    /// An enum whose variants generated code names.
    pub trait Variant {
        /// The names of the enum and of the variant.
        fn path(self) -> [&'static str; 2];
    }
}
