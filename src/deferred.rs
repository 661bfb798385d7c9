//! What the macros call when an argument is a constant expression.
//!
//! These run only in const evaluation, where a panic is a compile error. `#[track_caller]` puts it
//! on the user's call.

use gogrow_core::internal::{Assertion, MESSAGE_SIZE, Text, advise, listable, next_capacity};

use crate::project::CATALOG;
use crate::{Arch, Elem, Element, Error, GoType, Query, Release, Releases, Runtime, Slice};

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
    advise(&error, &mut text);
    panic!("{}", text.as_str())
}

/// The value of `elem`. Its type picks the methods, as a trait would outside `const fn`.
pub struct SizeOrGoType<T>(pub T);

impl SizeOrGoType<usize> {
    /// The value for a query.
    pub const fn element(self) -> Element {
        Element::Bytes(self.0)
    }

    /// `go_capacity!` for one append to a full slice. Building a query would cost the compiler
    /// more than the append does.
    #[track_caller]
    pub const fn append(self, go: Runtime, old: usize, add: usize) -> usize {
        let elem = Elem { size: self.0, pointers: false };
        or_refuse!(go.append(elem, Slice { len: old, cap: old }, add)).cap
    }
}

impl SizeOrGoType<GoType> {
    /// The value for a query.
    pub const fn element(self) -> Element {
        Element::GoType(self.0)
    }

    /// As for a size.
    #[track_caller]
    pub const fn append(self, go: Runtime, old: usize, add: usize) -> usize {
        or_refuse!(go.append(or_refuse!(go.elem_of(&self.0)), Slice::full(old), add)).cap
    }
}

/// A Go type that the macro has laid out.
pub const fn laid_out(size: usize, pointers: bool) -> Element {
    Element::Type(Elem { size, pointers })
}

/// A range of releases.
pub const fn between(first: Release, last: Release) -> Option<Releases> {
    Some(or_refuse!(Releases::between(first, last)))
}

/// A release and an architecture, by their places in `ALL`. A release past the end is the default
/// one. The compiler works out each pair once, where it would repeat a call for every use.
pub struct Named<const RELEASE: usize, const ARCH: usize>;

impl<const RELEASE: usize, const ARCH: usize> Named<RELEASE, ARCH> {
    /// That Go.
    pub const GO: Runtime = CATALOG.named_or_project(
        if RELEASE < Release::ALL.len() { Some(Release::ALL[RELEASE]) } else { None },
        Arch::ALL[ARCH],
    );
}

/// `go_capacity!`
#[track_caller]
pub const fn capacity(query: Query, go: Runtime) -> usize {
    or_refuse!(query.capacity(go))
}

/// `go_capacity_max!`
#[track_caller]
pub const fn maximum(query: Query, releases: Option<Releases>, arch: Arch) -> usize {
    or_refuse!(CATALOG.max_capacity(&query, releases, arch))
}

/// The length of what `go_growth!` gives.
#[track_caller]
pub const fn growth_len(query: Query, go: Runtime) -> usize {
    or_refuse!(listable(or_refuse!(query.trace(go)))).totals().resizes as usize
}

/// `go_growth!`
#[track_caller]
pub const fn growth<const LEN: usize>(query: Query, go: Runtime) -> [usize; LEN] {
    let mut trace = or_refuse!(query.trace(go));
    let (mut capacities, mut index) = ([0; LEN], 0);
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
