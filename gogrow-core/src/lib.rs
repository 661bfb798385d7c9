//! Go's rules for growing a slice, as `const fn`.
//!
//! This crate knows no particular size-class table. Use it through `gogrow`, which adds Go's
//! tables, the macros and the examples.

#![no_std]

#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod macros;

mod append;
mod arch;
mod catalog;
mod error;
mod escape;
mod explain;
mod go_type;
mod library;
mod maximum;
mod policy;
mod query;
mod release;
mod releases;
mod rounding;
mod runtime;
mod size_classes;
mod slice;
#[cfg(feature = "std")]
mod table;
mod text;
mod trace;

pub use append::Growth;
pub use arch::Arch;
pub use catalog::Catalog;
pub use error::{Error, Limit};
pub use escape::Escape;
pub use explain::{Backing, Change, Explanation};
pub use go_type::{Layout, TypeError};
pub use policy::Branch;
pub use query::{Call, Element, Key, Op, Query};
pub use release::{Release, Rule};
pub use releases::Releases;
pub use rounding::{Block, Contents};
pub use runtime::Runtime;
pub use size_classes::{SizeClass, SizeClasses};
pub use slice::{Elem, Slice};
#[cfg(feature = "std")]
pub use table::{Checkout, Table, TableError, Version};
pub use trace::{Appends, Step, StepKind, Totals, Trace};

/// What gogrow's other crates need and users do not. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::explain::{Assertion, MESSAGE_SIZE};
    pub use crate::runtime::to_usize;
    #[cfg(feature = "std")]
    pub use crate::table::token;
    pub use crate::text::Text;
}
