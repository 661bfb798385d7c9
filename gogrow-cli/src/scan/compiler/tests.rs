//! Reading what real compilers have printed for `tests/testdata/dumps/sample.go`.

use gogrow::Escape::{Heap, Local, Moved};
use gogrow::Op::{self, Append, ConcatToBytes, ConstantToRunes};

use super::Form::{Buffered, Dead, Known};
use super::{Dump, Form, Found};

fn read(text: &str) -> Dump {
    let mut dump = Dump::default();
    for line in text.lines() {
        dump.read(line);
    }
    dump.close_package();
    dump
}

fn recorded(release: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/testdata/dumps");
    std::fs::read_to_string(format!("{folder}/go{release}.txt")).unwrap()
}

/// The lines of a copy and of the calls that it is inlined at, with what it is.
fn copies(release: &str) -> Vec<(Vec<usize>, Op, Option<usize>, Form)> {
    let dump = read(&recorded(release));
    assert!(!dump.is_strange);
    let lines = |found: &Found| found.positions.iter().map(|position| position.line).collect();
    let op = |found: &Found| if found.follows_a_join { ConcatToBytes } else { found.op };
    let all = dump.packages["sample"].functions.iter().flatten();
    let mut copies =
        Vec::from_iter(all.map(|found| (lines(found), op(found), found.add, found.form)));
    copies.sort();
    copies
}

#[test]
fn each_copy_with_its_form() {
    let one = Some(1);
    assert_eq!(
        copies("1.27"),
        [
            (vec![7], Append, one, Known(Heap)),
            (vec![7, 9], Append, one, Buffered(Local)),
            (vec![12], Append, one, Known(Heap)),
            (vec![18], Append, one, Dead),
            (vec![20], Append, one, Known(Heap)),
            (vec![21], Append, one, Buffered(Local)),
            (vec![30], Append, one, Buffered(Moved)),
            (vec![36], Append, None, Known(Heap)),
            (vec![37], ConcatToBytes, None, Known(Local)),
            (vec![39], ConstantToRunes, None, Known(Local)),
        ]
    );
}

#[test]
fn older_compilers_print_the_same_copies() {
    for release in ["1.18", "1.21"] {
        let expected = copies("1.27").into_iter().map(|(lines, op, add, form)| match op {
            Append => (lines, op, add, Known(Heap)),
            _ => (lines, op, add, form),
        });
        assert_eq!(copies(release), Vec::from_iter(expected), "{release}");
    }
}

#[test]
fn a_tree_of_another_kind_is_noticed() {
    assert!(read(&recorded("1.27").replace("APPEND-Args", "APPEND-Values")).is_strange);
    assert!(read(&recorded("1.27").replace(" # ", " @ ")).is_strange);
}
