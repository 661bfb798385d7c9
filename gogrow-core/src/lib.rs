//! Go's rules for growing a slice, as `const fn`.
//!
//! This crate knows no particular table of size classes. Use it through `gogrow`, which adds Go's
//! tables, the macros and the containers.

#![no_std]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

#[cfg(target_pointer_width = "16")]
compile_error!("gogrow needs a `usize` of at least 32 bits, as Go does");

#[macro_use]
mod macros;
mod text;

// Each of these imports only from those above it.
mod terms;

mod rules;

mod go_type;

mod operations;

mod query;

mod explain;

pub use explain::Explanation;
pub use go_type::{GoType, Layout};
pub use operations::{Step, StepKind, Totals, Trace};
pub use query::{Call, Element, Query};
pub use rules::{
    Appends, Block, Branch, Contents, Growth, Rule, Runtime, SizeClass, SizeClasses, StackBuffer,
};
pub use terms::{Arch, Elem, Error, Escape, Limit, Op, Release, Releases, Slice, TypeError};

/// What gogrow's other crates need and users do not. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::explain::{Assertion, Backing, Change, backing, changes};
    pub use crate::go_type::{code_spans, go_type, is_predeclared, parse_go_type};
    pub use crate::operations::{base64_capacity, listable, next_capacity};
    pub use crate::query::{
        Advice, Arguments, Catalog, Comparison, EveryGo, GoIndex, Group, Measure, Value, answer,
        arguments, blame, check_keys, element, get, go_index, leaves_pointers_open, open_escapes,
    };
    pub use crate::rules::{
        fits_the_buffer, holds_slice, is_patched, row_of, rows_of, size_classes,
    };
    pub use crate::terms::type_error::{is_about_a_name, suggests_a_name};
    pub use crate::terms::{
        Key, Variant, escapes_of, go_name_of_rust_type, is_one_slip_apart, keys_of, takes,
    };
    pub use crate::text::{MESSAGE_SIZE, Text, leading_number};
}
