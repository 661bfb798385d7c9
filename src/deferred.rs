//! What the macros call when an argument is a constant expression.
//!
//! These run only in const evaluation, where a panic is a compile error. `#[track_caller]` puts it
//! on the user's call.

use gogrow_core::internal::{Assertion, MESSAGE_SIZE, Text, to_usize};

use crate::project::CATALOG;
use crate::{Arch, DEFAULT, Elem, Error, Query, Release, Releases, Runtime, Slice};

/// Stops the build with what `$describe` writes.
macro_rules! fail {
    ($subject:ident.$describe:ident) => {{
        let mut buffer = [0; MESSAGE_SIZE];
        let mut text = Text::new(&mut buffer);
        $subject.$describe(&mut text);
        panic!("{}", text.as_str())
    }};
}

macro_rules! or_fail {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => refuse(error),
        }
    };
}

#[inline]
#[track_caller]
const fn refuse(error: Error) -> ! {
    fail!(error.describe)
}

/// A release and an architecture, by their places in `ALL`. The compiler works out the runtime of
/// each pair once, where it would repeat a call for every use.
pub struct Named<const RELEASE: usize, const ARCH: usize>;

impl<const RELEASE: usize, const ARCH: usize> Named<RELEASE, ARCH> {
    /// The release with its built-in table.
    pub const BUILT_IN: Runtime = crate::runtime(Release::ALL[RELEASE], Arch::ALL[ARCH]);
}

/// `go_capacity!`
#[inline]
#[track_caller]
pub const fn capacity(go: Runtime, query: Query) -> usize {
    or_fail!(query.capacity(go))
}

/// `go_capacity!` for one append on the heap. Each struct that a call built would cost the
/// compiler more than the append, so the arguments are bare.
#[inline]
#[track_caller]
pub const fn append(
    go: Runtime,
    size: usize,
    pointers: bool,
    len: usize,
    cap: usize,
    add: usize,
) -> usize {
    or_fail!(go.append(Elem { size, pointers }, Slice { len, cap }, add)).cap
}

/// [`append`] with every other key at its default. Even an argument costs the compiler time.
#[inline]
#[track_caller]
pub const fn append_to_full(size: usize, cap: usize, add: usize) -> usize {
    or_fail!(DEFAULT.append(Elem { size, pointers: false }, Slice { len: cap, cap }, add)).cap
}

/// `go_capacity_max!`
#[inline]
#[track_caller]
pub const fn maximum(query: Query, releases: Option<Releases>, arch: Arch) -> usize {
    or_fail!(CATALOG.max_capacity(&query, releases, arch))
}

/// The length of what `go_growth!` gives.
#[inline]
#[track_caller]
pub const fn growth_len(go: Runtime, query: Query) -> usize {
    or_fail!(or_fail!(query.trace(go)).listable()).totals().resizes as usize
}

/// `go_growth!`
#[track_caller]
pub const fn growth<const LEN: usize>(go: Runtime, query: Query) -> [usize; LEN] {
    let mut trace = or_fail!(query.trace(go));
    let (mut capacities, mut index) = ([0; LEN], 0);
    while let Some(cap) = trace.next_capacity() {
        capacities[index] = cap;
        index += 1;
    }
    capacities
}

/// `assert_go_capacity!`
#[inline]
#[track_caller]
pub const fn assertion(query: Query, releases: Option<Releases>, arch: Arch, expect: usize) {
    let assertion =
        Assertion { catalog: CATALOG, call: or_fail!(query.to_call()), releases, arch, expect };
    if !or_fail!(assertion.holds()) {
        fail!(assertion.describe_failure);
    }
}

/// A literal argument that only some targets can hold. As a `usize` literal it would wrap.
#[inline]
#[track_caller]
pub const fn narrow(number: u64) -> usize {
    or_fail!(to_usize(number))
}

/// A range of releases.
#[inline]
pub const fn between(first: Release, last: Release) -> Option<Releases> {
    Some(or_fail!(Releases::between(first, last)))
}
