//! The other functions at run time, at a usual size and at ten times that.

use std::hint::black_box;

use gogrow::{Appends, Arch, DEFAULT, Elem, Element, Layout, Query, Slice};

use crate::measure::{best_of, duration, header, seconds};

const INT: Elem = Elem { size: 8, pointers: false };
const CALLS: usize = 1000;

/// A struct with this many fields.
pub fn go_struct(fields: usize) -> String {
    let types = ["int64", "string", "[]*Node", "map[string]any", "[4]byte"];
    let fields: String =
        (0..fields).map(|index| format!("field{index} {}; ", types[index % types.len()])).collect();
    format!("struct {{ {fields}}}")
}

fn row<Input, Answer>(
    name: &str,
    usual: usize,
    prepare: impl Fn(usize) -> Input,
    call: impl Fn(&Input) -> Answer,
) {
    let inputs = [prepare(usual), prepare(10 * usual)];
    let best = best_of(20, 2, |index| {
        seconds(|| {
            for _ in 0..CALLS {
                black_box(call(black_box(&inputs[index])));
            }
        })
    });
    let [small, large] = [best[0], best[1]].map(|time| duration(time / CALLS as f64));
    println!("| {name} | {usual} | {small} | {large} |");
}

pub fn run() {
    header(&["call", "N", "at N", "at 10 N"]);
    let query = Query { elem: Some(Element::Bytes(8)), ..Query::EMPTY };
    let maximum = |query: &Query| gogrow::max_capacity(query, None, Arch::Amd64).unwrap();
    row(
        "`append_run` of N appends",
        10_000,
        |n| Appends::one_by_one(INT, n),
        |&run| DEFAULT.append_run(run).unwrap(),
    );
    row("`Layout::parse` of N fields", 10, go_struct, |text| {
        Layout::parse(text, Arch::Amd64).unwrap()
    });
    row("`max_capacity`, `upto` N", 10_000, |n| Query { upto: Some(n), ..query }, maximum);
    row("`max_capacity`, `times` N", 10_000, |n| Query { times: Some(n), ..query }, maximum);
    row(
        "`slices_grow` by N",
        1000,
        |n| n,
        |&n| DEFAULT.slices_grow(INT, Slice::full(n), n).unwrap(),
    );
    row("`buffer_write` of N", 1000, |n| n, |&n| DEFAULT.buffer_write(Slice::full(n), n).unwrap());
    row(
        "`buffer_writes`, N of 10 bytes",
        1000,
        |n| n,
        |&n| DEFAULT.buffer_writes(Slice::NIL, 10, n).unwrap(),
    );
    let before_1_26 = gogrow::runtime(gogrow::Release::Go1_25, Arch::Amd64);
    row("`read_all` of N on Go 1.25", 100_000, |n| n, |&n| before_1_26.read_all(n).unwrap());
    row("`json_unmarshal` of N", 1000, |n| n, |&n| DEFAULT.json_unmarshal(INT, n).unwrap());
    row(
        "`string_to_bytes` of N",
        100,
        |n| n,
        |&n| DEFAULT.string_to_bytes(n, gogrow::Escape::Local).unwrap(),
    );
}
