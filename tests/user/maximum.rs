//! Upper bounds, against brute force.

use fastrand::Rng;
use gogrow::{
    Arch, Elem, Element, Error, Escape, Op, Query, Release, Releases, Runtime, Slice, StackBuffer,
    Table, max_capacity,
};

use crate::support::random;

/// For each length, the largest capacity of any growth to exactly that length.
fn largest_by_length(go: Runtime, elem: Elem, escape: Escape, upto: usize) -> Vec<usize> {
    let largest = |need: usize| {
        // The length before matters only in whether it is 0, and which side of 1024 it is on.
        let starts = (0..need).flat_map(|cap| [Slice { len: 0, cap }, Slice::full(cap)]);
        let caps = starts.map(|start| {
            let mut buffer = StackBuffer::new(escape);
            let grown = buffer.append(go, elem, start, need - start.len).unwrap();
            grown.cap.max(buffer.hand_off(go, elem, grown).unwrap().cap)
        });
        caps.max().unwrap_or(0)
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
        check_every_bound(go, elem, random::pick(&mut rng, &random::FORMS), 90);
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

/// The largest capacity after `times` appends, each in any form, with a hand-off after any.
fn largest_of_any_mix(go: Runtime, elem: Elem, start: Slice, add: usize, times: usize) -> usize {
    let mut states = vec![(start, StackBuffer::new(Escape::Heap))];
    for _ in 0..times {
        let mut next = Vec::new();
        for (slice, holder) in states {
            for escape in random::FORMS {
                let mut buffer = StackBuffer::new(escape);
                let grown = buffer.append(go, elem, slice, add).unwrap();
                let mut holder = if grown.cap == slice.cap { holder } else { buffer };
                let kept = (grown, holder);
                for state in [kept, (holder.hand_off(go, elem, grown).unwrap(), holder)] {
                    if !next.contains(&state) {
                        next.push(state);
                    }
                }
            }
        }
        states = next;
    }
    states.iter().map(|(slice, _)| slice.cap).max().unwrap()
}

#[test]
fn a_bound_with_the_form_left_open_equals_brute_force_over_every_mix() {
    assert_eq!(gogrow::go_capacity_max!(elem = "int", times = 7), 12);
    let mut rng = Rng::with_seed(8);
    for round in 0..3000 {
        let release = random::pick(&mut rng, &Release::ALL[15..]);
        let other = if round % 2 == 0 {
            random::runtime(&mut rng)
        } else {
            random::patched_runtime(&mut rng)
        };
        let go = Runtime::new(release, other.arch(), other.size_classes());
        let elem = random::elem(&mut rng, go, 5);
        let start = if rng.bool() { Slice::NIL } else { random::slice(&mut rng, 3) };
        let add = rng.usize(..4);
        let times = rng.usize(..50);
        let len = Some(start.len);
        let old = Some(start.cap);
        let query = Query {
            elem: Some(Element::Type(elem)),
            len,
            old,
            add: Some(add),
            times: Some(times),
            ..Query::EMPTY
        };
        assert_eq!(
            query.max_capacity(go),
            Ok(largest_of_any_mix(go, elem, start, add, times)),
            "{query:?} on {go:?}"
        );
    }
}

#[test]
fn a_move_can_give_more_than_the_buffer_held() {
    let table = Table::parse(&random::table_text(&[8, 16, 48, 64, 32768], 13)).unwrap();
    let go = Runtime::new(Release::Go1_27, Arch::Amd64, table.leak());
    assert_eq!(go.max_capacity_upto(Elem { size: 24, pointers: false }, 1, Escape::Moved), Ok(2));
}

#[test]
fn the_maximum_is_the_largest_over_every_release_for_every_operation() {
    for (index, row) in crate::support::cases::capacity_rows().iter().enumerate() {
        let open = Query { pointers: None, escape: None, ..row.query() };
        let releases =
            Releases::since(Release::ALL[index % Release::ALL.len()].max(open.op.since()));
        let each = releases
            .as_slice()
            .iter()
            .map(|&release| open.max_capacity(gogrow::runtime(release, row.arch())));
        let bound = max_capacity(&open, Some(releases), row.arch());
        let largest =
            each.collect::<Result<Vec<_>, _>>().map(|each| each.into_iter().max().unwrap());
        assert_eq!(bound, largest, "{open:?}");
        let mut answers = row.answers();
        answers.retain(|(release, _)| *release >= releases.first());
        if answers.iter().any(|(_, answer)| answer.is_none()) {
            assert!(matches!(bound, Err(Error::OutOfRange { .. })), "{open:?}");
        } else if !answers.is_empty() {
            let bound = bound.unwrap_or_else(|error| panic!("{open:?}: {error}"));
            assert!(answers.iter().all(|(_, answer)| answer.unwrap() <= bound), "{open:?}");
        }
    }
}

#[test]
fn upto_covers_any_input_to_a_reader_or_a_decoder() {
    let mut rng = Rng::with_seed(14);
    let built_in = Release::ALL.iter().map(|&release| gogrow::runtime(release, Arch::Amd64));
    for go in built_in.chain((0..40).map(|_| random::patched_runtime(&mut rng))) {
        for (op, elem) in [
            (Op::ReadAll, None),
            (Op::ReadFile, None),
            (Op::JsonUnmarshal, Some(Element::Type(go.elem("string").unwrap()))),
        ] {
            let query = Query { op, elem, ..Query::EMPTY };
            let mut largest = 0;
            for len in 0..1600 {
                largest = largest.max(Query { len: Some(len), ..query }.capacity(go).unwrap());
                assert_eq!(
                    Query { upto: Some(len), ..query }.max_capacity(go),
                    Ok(largest),
                    "{op} of {len} on {go:?}"
                );
            }
        }
    }
}

#[test]
fn upto_is_the_largest_bound_that_it_covers() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..1500 {
        let size = random::number(&mut rng, 6);
        let upto = random::number(&mut rng, 12);
        let arch = random::pick(&mut rng, Arch::ALL);
        let releases = Releases::since(random::pick(&mut rng, Release::ALL));
        let mut bounds = Vec::new();
        for go in releases.as_slice().iter().map(|&release| gogrow::runtime(release, arch)) {
            let could_hold_pointers = size % arch.word() == 0;
            for elem in [false, could_hold_pointers].map(|pointers| Elem { size, pointers }) {
                bounds.extend(
                    random::FORMS.map(|escape| go.max_capacity_upto(elem, upto, escape).unwrap()),
                );
            }
        }
        let query = Query { elem: Some(Element::Bytes(size)), upto: Some(upto), ..Query::EMPTY };
        assert_eq!(
            max_capacity(&query, Some(releases), arch),
            Ok(bounds.into_iter().max().unwrap()),
            "{query:?}"
        );
    }
}

#[test]
fn the_maximum_covers_a_local_conversion_in_every_release() {
    let query = Query { op: Op::StringToBytes, len: Some(3), ..Query::EMPTY };
    assert_eq!(max_capacity(&query, Some(Releases::only(Release::Go1_9)), Arch::Amd64), Ok(32));
}
