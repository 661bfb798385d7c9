//! What the macros call when an argument is a constant expression.
//!
//! These run only in const evaluation, where a panic is a compile error. `#[track_caller]` puts it
//! on the user's call.

#![allow(missing_docs, clippy::missing_panics_doc, reason = "users see only `ElemValue`")]

use gogrow_core::internal::{
    Advice, Assertion, EveryGo, GoIndex, MESSAGE_SIZE, Text, listable, next_capacity,
};

use crate::project::CATALOG;
use crate::{Arch, Elem, Element, Error, GoType, Query, Release, Releases, Slice};

macro_rules! or_refuse {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => refuse(error),
        }
    };
}

#[track_caller]
const fn refuse(error: Error) -> ! {
    let mut buffer = [0; MESSAGE_SIZE];
    let mut text = Text::new(&mut buffer);
    Advice(error).write(&mut text);
    panic!("{}", text.as_str())
}

/// What the key `elem` takes as a constant expression: a size in bytes, or a [`GoType`].
#[diagnostic::on_unimplemented(
    message = "`elem` takes a `usize` or a `GoType`, not `{Self}`",
    label = "neither a size in bytes nor a Go type",
    note = "to make a `GoType` from the text of a Go type, write `go_type!(\"[]byte\")`"
)]
pub trait ElemValue {
    /// A type whose own `const fn` take this one, because a `const` cannot call a trait's method.
    #[doc(hidden)]
    type Kind;

    /// Lets a macro find the `Kind` of an expression whose type it does not know. It writes
    /// `let (kind, mut value) = <_ as ElemValue>::SLOT; value = EXPRESSION;`. The assignment makes
    /// rustc infer `Self`, and so `kind`. The second half is only a placeholder, and is overwritten.
    #[doc(hidden)]
    const SLOT: (Self::Kind, Self);
}

#[diagnostic::do_not_recommend]
impl ElemValue for usize {
    type Kind = IsSize;
    const SLOT: (IsSize, Self) = (IsSize, 0);
}

#[diagnostic::do_not_recommend]
impl ElemValue for GoType {
    type Kind = IsGoType;
    const SLOT: (IsGoType, Self) = (IsGoType, GoType::new(&[]));
}

/// `element` gives the value for a query. `append` is `go_capacity!` for one append to a full slice.
pub struct IsSize;

impl IsSize {
    pub const fn element(self, size: usize) -> Element {
        Element::Bytes(size)
    }

    #[track_caller]
    pub const fn append(self, size: usize, go: GoIndex, old: usize, add: usize) -> usize {
        let elem = Elem { size, pointers: false };
        let full = Slice { len: old, cap: old };
        or_refuse!(RUNTIMES[go].append(elem, full, add)).cap
    }
}

pub struct IsGoType;

impl IsGoType {
    pub const fn element(self, go_type: GoType) -> Element {
        Element::GoType(go_type)
    }

    #[track_caller]
    pub const fn append(self, go_type: GoType, go: GoIndex, old: usize, add: usize) -> usize {
        let elem = or_refuse!(RUNTIMES[go].elem_of(&go_type));
        or_refuse!(RUNTIMES[go].append(elem, Slice::full(old), add)).cap
    }
}

pub const fn between(first: Release, last: Release) -> Option<Releases> {
    Some(or_refuse!(Releases::between(first, last)))
}

/// The compiler works this out once, where it would repeat a call for every use.
const RUNTIMES: &EveryGo = &CATALOG.every_go();

/// `go_capacity!`
#[track_caller]
pub const fn capacity(query: Query, go: GoIndex) -> usize {
    or_refuse!(query.capacity(RUNTIMES[go]))
}

/// `go_capacity_max!`
#[track_caller]
pub const fn maximum(query: Query, releases: Option<Releases>, arch: Arch) -> usize {
    or_refuse!(CATALOG.max_capacity(&query, releases, arch))
}

/// The length of what `go_growth!` gives.
#[track_caller]
pub const fn growth_len(query: Query, go: GoIndex) -> usize {
    or_refuse!(listable(or_refuse!(query.trace(RUNTIMES[go])))).totals().resizes as usize
}

/// `go_growth!`
#[track_caller]
pub const fn growth<const LEN: usize>(query: Query, go: GoIndex) -> [usize; LEN] {
    let mut trace = or_refuse!(query.trace(RUNTIMES[go]));
    let mut capacities = [0; LEN];
    let mut index = 0;
    while let Some(cap) = next_capacity(&mut trace) {
        capacities[index] = cap;
        index += 1;
    }
    capacities
}

/// `assert_go_capacity!`
#[track_caller]
pub const fn assertion(query: Query, releases: Option<Releases>, arch: Arch, expect: usize) {
    let call = or_refuse!(query.to_call());
    let assertion = Assertion { catalog: CATALOG, call, releases, arch, expect };
    if !or_refuse!(assertion.holds()) {
        panic!("{}", assertion.describe_failure(Text::new(&mut [0; MESSAGE_SIZE])).as_str());
    }
}
