//! Library calls, beyond their recorded capacities.

use fastrand::Rng;
use gogrow::{Arch, DEFAULT, Elem, Element, Error, Escape, Op, Query, Release, Slice};

use crate::support::cases::capacity_rows;
use crate::support::random;

#[test]
fn only_a_write_changes_the_length() {
    let slice = Slice { len: 5, cap: 8 };
    assert_eq!(DEFAULT.slices_grow(Elem::BYTE, slice, 10).unwrap().len, 5);
    assert_eq!(DEFAULT.builder_grow(slice, 10).unwrap().len, 5);
    assert_eq!(DEFAULT.buffer_grow(slice, 10).unwrap().len, 5);
    assert_eq!(DEFAULT.buffer_write(slice, 10).unwrap().len, 15);
}

#[test]
fn a_release_without_the_call_is_an_error() {
    let release = Release::Go1_20;
    let op = Op::SlicesClone;
    let error = gogrow::runtime(release, Arch::Amd64).slices_clone(Elem::BYTE, 1).unwrap_err();
    assert_eq!(error, Error::Unavailable { op, release });
    assert!(error.to_string().contains("1.21"));
    assert!(gogrow::runtime(Release::Go1_9, Arch::Amd64).builder_grow(Slice::NIL, 0).is_err());
}

#[test]
fn any_call_gives_enough_room_or_an_error() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..20_000 {
        let go = random::runtime(&mut rng);
        let elem = random::elem(&mut rng, go, 64);
        let slice = random::slice(&mut rng, 64);
        let count = random::number(&mut rng, 64);
        let escape = random::pick(&mut rng, &[Escape::Heap, Escape::Local]);
        let with_slice = slice.len.saturating_add(count);
        // A decoder on a 32-bit architecture takes a step for each page past a gigabyte.
        let items = count % (1 << 20);
        for (result, need) in [
            (go.slices_grow(elem, slice, count), with_slice),
            (go.slices_insert(elem, slice, count), with_slice),
            (go.reflect_append(elem, slice, count), with_slice),
            (go.slices_clone(elem, count), count),
            (go.json_unmarshal(elem, items), items),
            (go.string_to_bytes(count, escape), count),
            (go.string_to_runes(count, escape), count),
            (go.concat_to_bytes(count, escape), count),
            (go.constant_to_runes(count, escape), count),
            (go.builder_grow(slice, count), with_slice),
            (go.buffer_write(slice, count), with_slice),
            (go.buffer_writes(slice, 1, count), with_slice),
            (go.read_file(count), count),
            (go.buffer_read_from(slice, count), with_slice),
            (go.read_all(if go.arch().word() == 4 { items } else { count }), items),
        ] {
            let context = format!("{elem:?} {slice:?} {count} on {go:?}: {result:?}");
            match result {
                Ok(end) => assert!(
                    (need as u64..=go.arch().max_int()).contains(&(end.cap as u64)),
                    "{context}"
                ),
                Err(error) => assert!(
                    matches!(error, Error::OutOfRange { .. } | Error::Unavailable { .. }),
                    "{context}"
                ),
            }
        }
    }
}

#[test]
fn each_method_gives_the_recorded_answers_of_its_operation() {
    let mut seen = std::collections::BTreeSet::new();
    for row in capacity_rows().iter().filter(|row| row.cell("op").is_some()) {
        let Query { op, elem, pointers, old, len, add, times, escape, .. } = row.query();
        let [len, old, add] = [len, old, add].map(Option::unwrap_or_default);
        let size = if let Some(Element::Bytes(size)) = elem { size } else { 1 };
        let elem = Elem { size, pointers: pointers == Some(true) };
        let slice = Slice { len, cap: old };
        let escape = escape.unwrap_or_default();
        for (release, expected) in row.answers() {
            let go = gogrow::runtime(release, row.arch());
            let result = match op {
                Op::SlicesGrow => go.slices_grow(elem, slice, add),
                Op::SlicesClone => go.slices_clone(elem, len),
                Op::SlicesInsert => go.slices_insert(elem, slice, add),
                Op::SlicesConcat => go.slices_concat(elem, len),
                Op::BytesClone => go.bytes_clone(len),
                Op::StringToBytes => go.string_to_bytes(len, escape),
                Op::StringToRunes => go.string_to_runes(len, escape),
                Op::ConcatToBytes => go.concat_to_bytes(len, escape),
                Op::ConstantToBytes => go.constant_to_bytes(len, escape),
                Op::ConstantToRunes => go.constant_to_runes(len, escape),
                Op::BuilderGrow => go.builder_grow(slice, add),
                Op::BufferGrow => go.buffer_grow(slice, add),
                Op::BufferWrite => go.buffer_writes(slice, add, times.unwrap_or(1)),
                Op::BufferReadFrom => go.buffer_read_from(slice, add),
                Op::ReadAll => go.read_all(len),
                Op::ReadFile => go.read_file(len),
                Op::JsonUnmarshal => go.json_unmarshal(elem, len),
                Op::ReflectAppend => go.reflect_append(elem, slice, add),
                Op::JsonBase64 => go.json_base64(len),
                _ => continue,
            };
            assert_eq!(result.ok().map(|slice| slice.cap), expected, "{:?} on {go:?}", row.0);
            seen.insert(op);
        }
    }
    assert_eq!(seen.len(), Op::ALL.len() - 1);
}

#[test]
fn a_call_that_loops_lists_its_growths() {
    let read = |release| {
        let query = Query { op: Op::ReadAll, len: Some(1000), ..Query::EMPTY };
        let trace = query.trace(gogrow::runtime(release, Arch::Amd64)).unwrap();
        assert_eq!(
            trace.totals().allocated,
            trace.clone().map(|step| step.block.size()).sum::<u64>()
        );
        trace.map(|step| (step.kind, step.cap, step.block.size())).collect::<Vec<_>>()
    };
    use gogrow::StepKind::{Heap, Scratch};
    assert_eq!(read(Release::Go1_15), [(Heap, 512, 512), (Heap, 1536, 1536)]);
    assert_eq!(read(Release::Go1_25), [(Heap, 512, 512), (Heap, 896, 896), (Heap, 1408, 1408)]);
    assert_eq!(
        read(Release::Go1_26),
        [(Heap, 512, 512), (Scratch, 512, 256), (Scratch, 512, 384), (Heap, 1024, 1024)]
    );
    assert_eq!(gogrow::go_growth!(op = "io.ReadAll", len = 1000), [512, 1024]);
    assert_eq!(gogrow::go_growth!(op = "io.ReadAll", len = 400 + 90), [512]);
    assert_eq!(
        gogrow::go_growth!(op = "json.Unmarshal", elem = "int", len = 10, go = "1.20"),
        [4, 6, 9, 13]
    );
    assert_eq!(
        gogrow::go_growth!(op = "bytes.Buffer.Write", add = 5 + 5, times = 20),
        [64, 128, 256]
    );
}

#[test]
fn a_function_error_names_no_key() {
    let odd = Elem { size: 12, pointers: true };
    for error in [
        DEFAULT.append(Elem::BYTE, Slice { len: 5, cap: 3 }, 1),
        DEFAULT.append(odd, Slice::NIL, 1),
        gogrow::runtime(Release::Go1_20, Arch::Amd64).slices_clone(Elem::BYTE, 1),
        DEFAULT.append_run(gogrow::Appends {
            start: Slice::full(1),
            escape: Escape::Moved,
            ..gogrow::Appends::one_by_one(Elem::BYTE, 1)
        }),
    ] {
        let message = error.unwrap_err().to_string();
        assert!(
            ["`old`", "`len`", "`go`", "`pointers`"].iter().all(|key| !message.contains(key)),
            "{message}"
        );
    }
}
