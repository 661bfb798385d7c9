//! The exact capacity that Go gives a slice, at compile time or at run time.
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
//! | to | use |
//! | --- | --- |
//! | get a capacity as a literal | [`go_capacity!`], which also lists the keys |
//! | size a buffer that is always large enough | [`go_capacity_max!`] |
//! | pin a capacity | [`assert_go_capacity!`] |
//! | list the capacities of a loop | [`go_growth!`] |
//! | follow Go at run time | the methods of [`Runtime`], on [`DEFAULT`] or a [`runtime()`] |
//!
//! # Features
//!
//! - `macros`, on by default: the four macros. Without it nothing depends on syn.
//! - `std`: `Table` and `Checkout`, which read Go's source. Without it the crate is `no_std` and
//!   never allocates.
//!
//! # Build settings
//!
//! `GOGROW_GO` sets the project's default release, and `GOGROW_GOROOT` takes the table and the
//! release from a Go checkout. Both reach every crate in a build, so a library should name its
//! release. See [`DEFAULT_RELEASE`] and [`DEFAULT_TABLE_SOURCE`].

#![no_std]

#[cfg(feature = "macros")]
mod deferred;
#[cfg(feature = "macros")]
mod macros;
mod project;
pub mod tables;

#[doc(inline)]
pub use gogrow_core::{
    Arch, Backing, Block, Branch, Call, Change, Contents, Elem, Element, Error, Explanation,
    Growth, Key, Limit, Op, Release, Rule, SizeClass, SizeClasses, Slice, Step, StepKind, Totals,
    TypeError,
};
#[cfg(feature = "std")]
#[doc(inline)]
pub use gogrow_core::{TableError, Version};
pub use project::{
    DEFAULT, DEFAULT_RELEASE, DEFAULT_TABLE_SOURCE, TableSource, max_capacity, runtime,
};

// The examples stand here because they need tables, which the core does not have.

/// One Go to ask. Each run-time function is a method of it.
///
/// ```
/// use gogrow::{Contents, Elem, Slice};
///
/// let go = gogrow::DEFAULT;
/// let int = Elem { size: 8, pointers: false };
/// let full = Slice { len: 300, cap: 300 };
/// assert_eq!(go.append(int, full, 1)?, Slice { len: 301, cap: 608 });
///
/// // The same, step by step.
/// assert_eq!(go.next_slice_cap(full, 1)?, 567);
/// assert_eq!(go.round_up_size(567 * 8, Contents::NoPointers)?, 608 * 8);
/// assert_eq!(go.growslice(int, full, 1)?.block.size(), 4864);
///
/// // Go types, library calls and bounds.
/// assert_eq!(go.append(go.elem("string")?, full, 1)?.cap, 591);
/// assert_eq!(go.buffer_write(Slice::NIL, 10)?, Slice { len: 10, cap: 64 });
/// assert_eq!(go.max_capacity_upto(int, 1124, gogrow::Escape::Heap)?, 1696);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
#[doc(inline)]
pub use gogrow_core::Runtime;

/// The arguments of [`Runtime::append_run`] and [`Runtime::trace`].
///
/// ```
/// use gogrow::{Appends, Elem, Slice};
///
/// // s := make([]byte, 0, 100), then 50 appends of 3 bytes.
/// let run = Appends { start: Slice { len: 0, cap: 100 }, add: 3, ..Appends::one_by_one(Elem::BYTE, 50) };
/// assert_eq!(gogrow::DEFAULT.append_run(run)?, Slice { len: 150, cap: 208 });
/// # Ok::<(), gogrow::Error>(())
/// ```
///
#[doc(inline)]
pub use gogrow_core::Appends;

/// Each growth of a run, and what the run costs.
///
/// ```
/// use gogrow::{Appends, Elem};
///
/// let int = Elem { size: 8, pointers: false };
/// let trace = gogrow::DEFAULT.trace(Appends::one_by_one(int, 1000))?;
/// assert_eq!((trace.totals().copied, trace.totals().allocated), (14968, 25208));
/// assert!(trace.map(|step| step.cap).eq([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 848, 1280]));
/// # Ok::<(), gogrow::Error>(())
/// ```
///
#[doc(inline)]
pub use gogrow_core::Trace;

/// Whether a slice can start in the stack buffer of Go 1.25 and later.
///
/// ```
/// use gogrow::{Appends, Elem, Escape};
///
/// let once = Appends::one_by_one(Elem { size: 8, pointers: false }, 1);
/// assert_eq!(gogrow::DEFAULT.append_run(once)?.cap, 1);
/// assert_eq!(gogrow::DEFAULT.append_run(Appends { escape: Escape::Local, ..once })?.cap, 4);
/// # Ok::<(), gogrow::Error>(())
/// ```
///
#[doc(inline)]
pub use gogrow_core::Escape;

/// The size, alignment and pointers of a Go type, read from its text.
///
/// ```
/// use gogrow::{Arch, Layout};
///
/// let layout = Layout::parse("struct{ ok bool; id int64; next *Node }", Arch::I386)?;
/// assert_eq!(layout, Layout { size: 16, align: 4, pointers: true });
/// # Ok::<(), gogrow::TypeError>(())
/// ```
///
#[doc(inline)]
pub use gogrow_core::Layout;

/// A question put with the same keys as the macros take.
///
/// ```
/// use gogrow::{Element, Query};
///
/// let query = Query { elem: Some(Element::Bytes(8)), old: Some(300), ..Query::EMPTY };
/// assert_eq!(query.capacity(gogrow::DEFAULT)?, 608);
/// let why = gogrow::DEFAULT.explain(query.to_call()?).to_string();
/// assert!(why.ends_with("4864 / 8 = 608"));
/// # Ok::<(), gogrow::Error>(())
/// ```
///
#[doc(inline)]
pub use gogrow_core::Query;

/// A range of releases, as the key `go` takes it.
///
/// ```
/// use gogrow::{Release, Releases};
///
/// assert_eq!(Releases::parse("1.18..")?, Releases::since(Release::Go1_18));
/// assert_eq!(Releases::parse("1.17..=1.18")?.as_slice(), [Release::Go1_17, Release::Go1_18]);
/// # Ok::<(), gogrow::Error>(())
/// ```
///
#[doc(inline)]
pub use gogrow_core::Releases;

/// The parser of `sizeclasses.go`, for build scripts and tools.
///
/// ```no_run
/// // In a build script of your own.
/// let table = gogrow::Table::read("vendor/sizeclasses.go")?;
/// let out_dir = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
/// std::fs::write(out_dir.join("size_classes.rs"), table.to_rust())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
#[cfg(feature = "std")]
#[doc(inline)]
pub use gogrow_core::Table;

/// The table and the release of a Go checkout.
///
/// ```no_run
/// use gogrow::{Arch, Checkout, Runtime};
///
/// let checkout = Checkout::open("vendor/go")?;
/// let go = Runtime::new(checkout.release("--go")?, Arch::Amd64, checkout.table.leak());
/// # Ok::<(), gogrow::TableError>(())
/// ```
///
#[cfg(feature = "std")]
#[doc(inline)]
pub use gogrow_core::Checkout;

#[cfg(feature = "macros")]
#[doc(hidden)]
pub mod __private {
    pub use core::option::Option::{None, Some};

    pub use gogrow_macros::{assert_capacity, capacity, capacity_max, growth};

    pub use crate::deferred::*;
}

#[cfg(all(doctest, feature = "macros"))]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
