//! Upper bounds, against brute force.

use fastrand::Rng;
use gogrow::{
    Appends, Arch, Elem, Element, Escape, Op, Query, Release, Releases, Runtime, Slice,
    max_capacity,
};

use crate::support::random;

/// For each length, the largest capacity of any growth to exactly that length.
fn largest_by_length(go: Runtime, elem: Elem, escape: Escape, upto: usize) -> Vec<usize> {
    let largest = |need: usize| {
        // The length before matters only in whether it is 0, and which side of 1024 it is on.
        let starts = (0..need).flat_map(|cap| [Slice { len: 0, cap }, Slice::full(cap)]);
        let caps = starts.map(|start| match escape {
            Escape::Heap => go.append(elem, start, need - start.len),
            _ => go.append_run(Appends { elem, start, add: need - start.len, times: 1, escape }),
        });
        caps.map(|grown| grown.unwrap().cap).max().unwrap_or(0)
    };
    (0..=upto).map(largest).collect()
}

fn check_every_bound(go: Runtime, elem: Elem, escape: Escape, limit: usize) {
    let mut largest = 0;
    for (upto, cap) in largest_by_length(go, elem, escape, limit).into_iter().enumerate() {
        largest = largest.max(cap);
        assert_eq!(
            go.max_capacity_upto(elem, upto, escape),
            Ok(largest),
            "{elem:?} {escape} to {upto} on {go:?}"
        );
    }
}

#[test]
fn upto_equals_brute_force_across_the_thresholds() {
    for release in [Release::Go1_15, Release::Go1_17, Release::Go1_27] {
        check_every_bound(
            gogrow::runtime(release, Arch::Amd64),
            Elem { size: 8, pointers: true },
            Escape::Heap,
            1900,
        );
    }
}

#[test]
fn upto_equals_brute_force_for_any_element_and_table() {
    let mut rng = Rng::with_seed(6);
    for round in 0..400 {
        let go = if round % 2 == 0 {
            random::runtime(&mut rng)
        } else {
            random::patched_runtime(&mut rng)
        };
        let elem = random::elem(&mut rng, go, 7);
        check_every_bound(
            go,
            elem,
            random::pick(&mut rng, &[Escape::Heap, Escape::Local, Escape::MovedCapRead]),
            90,
        );
    }
}

#[test]
fn upto_holds_where_doubling_overflows() {
    let mut rng = Rng::with_seed(7);
    for release in [Release::Go1_17, Release::Go1_27] {
        let go = gogrow::runtime(release, Arch::I386);
        for _ in 0..100 {
            let upto = rng.usize(1 << 30..1_700_000_000);
            let bound = go.max_capacity_upto(Elem::BYTE, upto, Escape::Heap).unwrap();
            let grow = |cap| go.append(Elem::BYTE, Slice::full(cap), upto - cap).unwrap().cap;
            let largest = (0..1 << 30).step_by(1 << 19).map(grow).max().unwrap();
            assert!(
                largest <= bound && bound - largest < 2 << 20,
                "{largest} and {bound} to {upto}"
            );
        }
        assert!(go.max_capacity_upto(Elem::BYTE, i32::MAX as usize, Escape::Heap).is_err());
    }
}

#[test]
fn the_maximum_is_the_largest_answer_that_it_covers() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..1500 {
        let (op, arch) = (
            random::pick(&mut rng, &[Op::Append, Op::Append, Op::SlicesGrow]),
            random::pick(&mut rng, Arch::ALL),
        );
        let start = if rng.bool() { Slice::NIL } else { random::slice(&mut rng, 11) };
        let query = Query {
            op,
            elem: Some(Element::Bytes(random::number(&mut rng, 6))),
            len: Some(start.len),
            old: Some(start.cap),
            add: Some(random::number(&mut rng, 6)),
            times: (op == Op::Append).then(|| random::number(&mut rng, 6)),
            ..Query::EMPTY
        };
        let releases = Releases::since(random::pick(&mut rng, Release::ALL).max(op.since()));
        let mut answers = Vec::new();
        for &release in releases.as_slice() {
            for pointers in [Some(false), Some(true)] {
                for escape in Escape::ALL.iter().copied().map(Some).chain([None]) {
                    answers.extend(
                        Query { pointers, escape, ..query }
                            .capacity(gogrow::runtime(release, arch)),
                    );
                }
            }
        }
        assert_eq!(
            max_capacity(&query, Some(releases), arch).ok(),
            answers.into_iter().max(),
            "{query:?}"
        );
    }
}

#[test]
fn upto_is_the_largest_bound_that_it_covers() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..1500 {
        let (size, upto) = (random::number(&mut rng, 6), random::number(&mut rng, 12));
        let (arch, releases) = (
            random::pick(&mut rng, Arch::ALL),
            Releases::since(random::pick(&mut rng, Release::ALL)),
        );
        let mut bounds = Vec::new();
        for go in releases.as_slice().iter().map(|&release| gogrow::runtime(release, arch)) {
            for elem in [false, true].map(|pointers| Elem { size, pointers }) {
                bounds.extend(
                    Escape::ALL.iter().flat_map(|&escape| go.max_capacity_upto(elem, upto, escape)),
                );
            }
        }
        let query = Query { elem: Some(Element::Bytes(size)), upto: Some(upto), ..Query::EMPTY };
        assert_eq!(
            max_capacity(&query, Some(releases), arch).ok(),
            bounds.into_iter().max(),
            "{query:?}"
        );
    }
}

#[test]
fn the_maximum_covers_a_local_conversion_in_every_release() {
    let query = Query { op: Op::StringToBytes, len: Some(3), ..Query::EMPTY };
    assert_eq!(max_capacity(&query, Some(Releases::only(Release::Go1_9)), Arch::Amd64), Ok(32));
}
