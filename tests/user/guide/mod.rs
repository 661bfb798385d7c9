//! Each row of the porting guide, against what `rows.go` prints.

mod rows;

use std::collections::BTreeSet;
use std::fs;

use gogrow::slices::{CallBuffer, GoSlice};
use gogrow::{Arch, Escape, Release};

use crate::support::go::{self, Go};

const GUIDE: &str = include_str!("../../../docs/porting.md");

/// Bytes from JSON have other capacities in these two.
fn translations() -> [(Release, String); 2] {
    [(Release::Go1_26, rows::print::<Go<26>>()), (Release::Go1_27, rows::print::<Go<27>>())]
}

fn recorded(release: Release) -> String {
    format!("{}/tests/cases/guide/go{release}.txt", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn each_translation_gives_what_go_was_recorded_to_give() {
    for (release, ours) in translations() {
        let theirs = fs::read_to_string(recorded(release)).unwrap();
        assert_eq!(Vec::from_iter(ours.lines()), Vec::from_iter(theirs.lines()));
    }
}

#[test]
fn each_row_of_the_guide_is_among_them() {
    let tables = GUIDE.split("| Go | Rust |\n| --- | --- |\n").skip(1);
    let rows = tables.flat_map(|table| table.lines().take_while(|line| line.starts_with('|')));
    let taught = BTreeSet::from_iter(rows.map(|row| row.split('`').nth(1).unwrap()));
    let printed = rows::print::<Go<27>>();
    assert_eq!(taught, printed.lines().map(|line| line.split('\t').next().unwrap()).collect());
}

/// `RECORD=1` also writes the recorded answers anew.
#[test]
#[ignore = "needs GO_TREES"]
fn each_translation_gives_what_live_go_gives() {
    for (release, ours) in translations() {
        let theirs = go::run(&go::tree(release), Arch::Amd64, include_str!("rows.go"));
        if std::env::var_os("RECORD").is_some() {
            fs::write(recorded(release), &theirs).unwrap();
        }
        for (ours, theirs) in ours.lines().zip(theirs.lines()) {
            assert_eq!(ours, theirs, "{release}");
        }
        assert_eq!(ours.lines().count(), theirs.lines().count());
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn a_buffer_belongs_to_the_frame_that_scan_names() {
    fn count(buffer: &mut CallBuffer, n: isize) -> GoSlice<isize> {
        let mut s = GoSlice::nil();
        for i in 0..n {
            buffer.push(&mut s, i);
        }
        buffer.hand_off(s)
    }
    let mut of_the_caller = CallBuffer::new(Escape::Moved);
    let inlined = [(); 3].map(|()| count(&mut of_the_caller, 3).cap());
    let called = [(); 3].map(|()| count(&mut CallBuffer::new(Escape::Moved), 3).cap());

    let source = include_str!("count.go");
    for release in [Release::Go1_26, Release::Go1_27] {
        let run = |source: &str| {
            go::run(&go::tree(release), Arch::Amd64, source).trim().replace(' ', ", ")
        };
        assert_eq!(run(source), format!("{inlined:?}"));
        assert_eq!(
            run(&source.replace("func count", "//go:noinline\nfunc count")),
            format!("{called:?}")
        );
    }
}
