//! The exact capacity that Go gives a slice, at compile time or at run time.
//!
//! When `append` outgrows a Go slice, Go picks a new capacity by rules that depend on the release,
//! the processor and the element's type. gogrow has those rules for Go 1.9 to 1.27.
//!
//! ```
//! # #[cfg(feature = "macros")] {
//! use gogrow::go_capacity;
//!
//! // cap(append(make([]int64, 300), 0))
//! static BUFFER: [u64; go_capacity!(elem = "int64", old = 300, add = 1)] = [0; 608];
//! # }
//! ```
//!
//! # By job
//!
//! **Size a buffer.** [`go_capacity_max!`] gives a capacity that is always large enough.
//! [`go_capacity!`] gives that of one call, and its page lists the keys that all macros take.
//! [`go_growth!`] lists the capacities of a loop.
//!
//! **Pin a capacity.** [`assert_go_capacity!`] fails the build if the capacity is another. It is
//! also what a compile-fail test should fail through.
//!
//! **Describe an element.** [`go_type!`] reads the text of a Go type into a [`GoType`]. For types
//! with names in them, the command `gogrow layout` writes such constants. An [`Elem`] is a type's
//! size on one processor, and whether it holds pointers.
//!
//! **Port Go code.** The module `slices` has containers that grow and share memory as Go's do.
//! For the numbers alone, a [`Runtime`] is one release of Go, with a method for `append` and for
//! each library call. Get one from [`DEFAULT`] or [`runtime()`].
//!
//! **Ask why.** A [`Query`] holds a macro's keys as a value. [`Runtime::explain`] derives its
//! answer step by step, and [`Runtime::trace`] lists each growth of a loop with its cost.
//!
//! **Follow a patched Go.** [`tables`] holds the sizes in which Go hands out memory. `Table` and
//! `Checkout` read others from Go's source.
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `macros`, on by default | the `go_` macros and `assert_go_capacity!` |
//! | `alloc` | the module `slices`, and with `macros` its `#[derive(GoElem)]` |
//! | `std` | `alloc`, `SyncGoSlice`, `Table` and `Checkout` |
//! | `serde` | `alloc`, and `Serialize` and `Deserialize` for the containers |
//!
//! Without `std` the crate is `no_std`, and without `alloc` it never allocates.
//!
//! # Build settings
//!
//! Where a query names no release, Go 1.27 applies. The variable `GOGROW_GO` sets another, and
//! `GOGROW_GOROOT` takes the sizes from a patched Go. Both reach every crate in a build, so a
//! library should name its release. See [`DEFAULT_RELEASE`] and [`DEFAULT_TABLE_SOURCE`].

#![cfg_attr(not(feature = "std"), no_std)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]
#![cfg_attr(not(feature = "macros"), allow(rustdoc::broken_intra_doc_links))]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "macros")]
mod deferred;
#[cfg(feature = "macros")]
mod macros;
mod project;
#[cfg(feature = "alloc")]
pub mod slices;
#[cfg(feature = "std")]
mod source;
pub mod tables;

#[cfg(feature = "macros")]
pub use deferred::ElemValue;
#[doc(inline)]
pub use gogrow_core::{
    Appends, Arch, Block, Branch, Call, Contents, Elem, Element, Error, Escape, Explanation,
    GoType, Growth, Layout, Limit, Op, Query, Release, Releases, Rule, Runtime, SizeClass,
    SizeClasses, Slice, StackBuffer, Step, StepKind, Totals, Trace, TypeError,
};
pub use project::{
    DEFAULT, DEFAULT_RELEASE, DEFAULT_TABLE_SOURCE, TableSource, max_capacity, runtime,
};
#[cfg(feature = "std")]
pub use source::{Checkout, Table, TableError};

/// What the macros and the command need. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use gogrow_core::internal::{go_type, rows_of, size_classes};
    #[cfg(feature = "macros")]
    pub use gogrow_macros::{
        assert_capacity, capacity, capacity_max, growth, malformed, parse_type,
    };

    #[cfg(feature = "macros")]
    pub use crate::deferred::*;
    pub use crate::project::CATALOG;
    #[cfg(feature = "std")]
    pub use crate::source::{PAGE_LINE, Version, choose_release, version_of};
}

#[cfg(all(doctest, feature = "macros", feature = "std"))]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(all(doctest, feature = "macros", feature = "std"))]
#[doc = include_str!("../docs/porting.md")]
struct PortingExamples;
