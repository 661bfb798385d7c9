//! Runs of appends, their traces and the stack buffer.

use fastrand::Rng;
use gogrow::{Appends, Arch, DEFAULT, Elem, Error, Escape, Release, Slice, StackBuffer, StepKind};

use crate::support::random;

const INT: Elem = Elem { size: 8, pointers: false };
const EMPTY: Elem = Elem { size: 0, pointers: false };

#[test]
fn a_run_equals_the_plain_loop() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..5000 {
        let go = random::runtime(&mut rng);
        let elem = random::elem(&mut rng, go, 8);
        let start = random::slice(&mut rng, 11);
        let run = Appends {
            elem,
            start,
            add: random::number(&mut rng, 7),
            times: rng.usize(..300),
            escape: Escape::Heap,
        };

        let mut slice = start;
        let mut growths = Vec::new();
        let mut copied = 0;
        for _ in 0..run.times {
            let grown = go.append(elem, slice, run.add).unwrap();
            if grown.cap != slice.cap {
                growths.push((grown.len, grown.cap));
                copied += (slice.len * elem.size) as u64;
            }
            slice = grown;
        }

        let trace = go.trace(run).unwrap();
        let totals = trace.totals();
        assert_eq!(
            (trace.end(), totals.steps, totals.copied),
            (slice, growths.len() as u64, copied),
            "{run:?}"
        );
        assert_eq!(totals.allocated, trace.clone().map(|step| step.block.size()).sum::<u64>());
        assert_eq!(trace.map(|step| (step.len, step.cap)).collect::<Vec<_>>(), growths, "{run:?}");
    }
}

#[test]
fn any_run_gives_a_slice_or_an_error() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..20_000 {
        let go = random::runtime(&mut rng);
        let elem = random::elem(&mut rng, go, 64);
        let start = random::slice(&mut rng, 64);
        let add = random::number(&mut rng, 64);
        let times = random::number(&mut rng, 20);
        let run =
            Appends { elem, start, add, times, escape: random::pick(&mut rng, &random::FORMS) };
        match go.append_run(run) {
            Ok(end) => assert!(end.len == start.len + add * times && end.len <= end.cap, "{run:?}"),
            Err(error) => {
                assert!(matches!(error, Error::OutOfRange { .. } | Error::MovedNeedsNil), "{run:?}")
            }
        }
    }
}

#[test]
fn huge_runs_take_a_step_for_each_growth() {
    let trillion = 1_000_000_000_000;
    assert_eq!(
        DEFAULT.append_run(Appends::one_by_one(INT, trillion)).unwrap().cap,
        1_079_109_685_248
    );
    let empty = DEFAULT.trace(Appends::one_by_one(EMPTY, trillion)).unwrap();
    assert_eq!((empty.end(), empty.totals().steps), (Slice::full(trillion), trillion as u64));
    assert_eq!(
        DEFAULT.append_run(Appends { add: 0, ..Appends::one_by_one(INT, usize::MAX) }),
        Ok(Slice::NIL)
    );
    assert!(
        DEFAULT.with_arch(Arch::I386).append_run(Appends::one_by_one(EMPTY, trillion)).is_err()
    );
}

#[test]
fn a_trace_can_be_walked_in_a_const() {
    const COPIED: u64 = {
        let Ok(mut trace) = DEFAULT.trace(Appends::one_by_one(INT, 1000)) else { panic!() };
        let mut copied = 0;
        while let Some(step) = trace.next_step() {
            copied += step.copied;
        }
        copied
    };
    assert_eq!(COPIED, 14968);
}

#[test]
fn the_stack_buffer_allocates_only_at_the_move() {
    let steps = |escape| -> Vec<_> {
        let trace = DEFAULT.trace(Appends { escape, ..Appends::one_by_one(INT, 3) }).unwrap();
        trace.map(|step| (step.kind, step.cap, step.block.size(), step.copied)).collect()
    };
    use StepKind::{Move, Stack};
    assert_eq!(steps(Escape::Local), [(Stack, 4, 0, 0)]);
    assert_eq!(steps(Escape::Moved), [(Stack, 4, 0, 0), (Move, 3, 24, 24)]);
    assert_eq!(
        steps(Escape::MovedCapRead),
        [(Stack, 1, 0, 0), (Stack, 2, 0, 0), (Stack, 3, 0, 0), (Move, 3, 24, 24)]
    );
}

#[test]
fn a_start_from_a_literal_is_moved_cap_read() {
    let run = Appends { start: Slice::full(3), ..Appends::one_by_one(INT, 2) };
    let cap = |escape| DEFAULT.append_run(Appends { escape, ..run }).map(|slice| slice.cap);
    assert_eq!((cap(Escape::Heap), cap(Escape::MovedCapRead)), (Ok(6), Ok(8)));
    assert_eq!(cap(Escape::Moved), Err(Error::MovedNeedsNil));
}

#[test]
fn a_run_equals_its_appends_through_a_stack_buffer() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..5000 {
        let go = gogrow::runtime(random::pick(&mut rng, &Release::ALL[15..]), Arch::Amd64);
        let elem = random::elem(&mut rng, go, 5);
        let escape = random::pick(&mut rng, &random::FORMS);
        let run =
            Appends { add: rng.usize(..4), escape, ..Appends::one_by_one(elem, rng.usize(..40)) };
        let mut slice = Slice::NIL;
        let mut buffer = StackBuffer::new(escape);
        for _ in 0..run.times {
            slice = buffer.append(go, elem, slice, run.add).unwrap();
        }
        let end = buffer.hand_off(go, elem, slice);
        assert_eq!(
            (go.append_run(run), go.trace(run).map(|trace| trace.end())),
            (end, end),
            "{run:?}"
        );
    }
}

#[test]
fn a_local_buffer_serves_once() {
    const CAPACITIES: [usize; 7] = {
        let go = gogrow::runtime(Release::Go1_25, Arch::Amd64);
        let mut queue = Slice::NIL;
        let mut buffer = StackBuffer::new(Escape::Local);
        let mut capacities = [0; 7];
        let mut round = 0;
        while round < capacities.len() {
            let Ok(longer) = buffer.append(go, INT, queue, 1) else { panic!() };
            queue = Slice { len: longer.len - 1, cap: longer.cap - 1 };
            capacities[round] = queue.cap;
            round += 1;
        }
        capacities
    };
    assert_eq!(CAPACITIES, [3, 2, 1, 0, 0, 0, 0]);
}
