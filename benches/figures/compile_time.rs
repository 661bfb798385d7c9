//! `cargo check` of many constants, beside the same file with plain literals.

use crate::features::go_struct;
use crate::measure::{best_of, duration, header, output, seconds};
use crate::scratch::{Scratch, gogrow_dependency};

const PRELUDE: &str = "#![allow(unused)]
use gogrow::*;
const N: usize = 8;
const T: GoType = go_type!(\"struct{ name string; id int }\");
const fn cap(size: usize, old: usize) -> usize {
    match DEFAULT.append(Elem { size, pointers: false }, Slice { len: old, cap: old }, 1) {
        Ok(slice) => slice.cap,
        Err(_) => panic!(),
    }
}
const fn nothing(size: usize, old: usize) -> usize { old }
";

/// Times each form, in which `#` stands for the constant's number, against the first.
fn table(constants: usize, forms: &[(&str, &str)]) {
    let user = Scratch::library(&gogrow_dependency(true), "");
    output(&mut user.cargo("check"));
    let best = best_of(5, forms.len(), |index| {
        let constant = |number: usize| {
            format!(
                "pub const C{number}: usize = {};\n",
                forms[index].1.replace('#', &number.to_string())
            )
        };
        user.write(
            "src/lib.rs",
            &(PRELUDE.to_owned() + &(0..constants).map(constant).collect::<String>()),
        );
        user.remove("target/debug/incremental");
        seconds(|| output(&mut user.cargo("check")))
    });
    header(&[&format!("{constants} constants"), "time", "ratio"]);
    for ((name, _), time) in forms.iter().zip(&best) {
        println!("| {name} | {} | {:.1}× |", duration(*time), time / best[0]);
    }
    println!();
}

pub fn run() {
    table(
        10_000,
        &[
            ("plain literals", "#"),
            ("`go_capacity!` with literals", "go_capacity!(elem = 8, old = #, add = 1)"),
            (
                "`go_capacity!` with a constant expression",
                "go_capacity!(elem = N, old = #, add = 1)",
            ),
            (
                "the same, with `go` named",
                "go_capacity!(elem = N, old = #, add = 1, go = \"1.22\")",
            ),
            ("the same, with a `GoType`", "go_capacity!(elem = T, old = #, add = 1)"),
            ("`append` in a `const fn`", "cap(N, #)"),
            ("floor: `const { }` around an empty `const fn`", "const { nothing(N, #) }"),
        ],
    );
    let [usual, large] =
        [10, 100].map(|fields| format!("go_capacity!(elem = {:?}, old = #)", go_struct(fields)));
    let as_value = format!("size_of_val(&go_type!({:?}))", go_struct(10));
    table(
        1000,
        &[
            ("plain literals", "#"),
            ("`times` about 10,000", "go_capacity!(elem = 8, times = 10_000, add = 1, len = #)"),
            ("`times` about 100,000", "go_capacity!(elem = 8, times = 100_000, add = 1, len = #)"),
            ("a Go type of 10 fields", &usual),
            ("a Go type of 100 fields", &large),
            ("a library call", "go_capacity!(op = \"bytes.Buffer.Write\", old = #, add = 100)"),
            ("`go_type!` of 10 fields", &as_value),
            ("`io.ReadAll` with `upto`", "go_capacity_max!(op = \"io.ReadAll\", upto = #000)"),
            ("`upto`", "go_capacity_max!(elem = 8, upto = #)"),
            (
                "`times` about 10,000, with an expression",
                "go_capacity!(elem = N, times = 10_000, len = #)",
            ),
            (
                "a library call, with an expression",
                "go_capacity!(op = \"bytes.Buffer.Write\", old = #, add = N)",
            ),
            ("`upto`, with an expression", "go_capacity_max!(elem = N, upto = #)"),
        ],
    );
}
