//! Real Go's recorded answers: all through the functions, and a sample through the macros.

use gogrow::{Error, Layout, Query, Release};

use crate::support::cases::{Row, capacity_rows, layout_rows};
use crate::support::user_crate::UserCrate;

#[test]
fn every_capacity_through_the_functions() {
    let mut checked = 0;
    for row in capacity_rows() {
        let call = row.query().to_call().unwrap();
        for (release, expected) in row.answers() {
            let go = gogrow::runtime(release, row.arch());
            let traced = row.query().trace(go).map(|trace| trace.end());
            for result in [go.call(call), traced]
                .into_iter()
                .filter(|result| !matches!(result, Err(Error::NotARun(_))))
            {
                let answer = match result {
                    Err(Error::OutOfRange { .. }) => None,
                    other => Some(other.unwrap().cap),
                };
                assert_eq!(answer, expected, "{call:?} on {go:?}");
            }
            checked += 1;
        }
    }
    assert!(checked > 100_000, "only {checked} answers were found");
}

#[test]
fn every_explanation_reaches_the_recorded_capacity() {
    for (index, row) in capacity_rows().iter().enumerate() {
        let answers = row.answers();
        let (release, expected) = answers[index % answers.len()];
        let why = gogrow::runtime(release, row.arch())
            .explain(row.query().to_call().unwrap())
            .to_string();
        let ending = expected.map_or("elements".to_owned(), |cap| format!(" {cap}"));
        assert!(why.trim_end_matches(", rounded down").ends_with(&ending), "{why}\nlacks {ending}");
    }
}

#[test]
fn every_layout_through_the_functions() {
    let rows = layout_rows();
    assert!(rows.len() > 200);
    for row in rows {
        let go_type = row.cell("type").unwrap();
        assert_eq!(
            Layout::parse(go_type, row.arch()),
            Ok(row.layout()),
            "{go_type} on {}",
            row.arch()
        );
    }
}

/// A row's keys as macro arguments. Parentheses turn a literal into a constant expression.
fn arguments(row: &Row, as_expressions: bool) -> String {
    let keys = row.0.iter().filter(|(column, _)| Release::from_name(column).is_none());
    let pairs = keys.map(|(key, value)| match key.as_str() {
        "op" | "arch" | "escape" => format!("{key} = {value:?}"),
        _ if as_expressions => format!("{key} = ({value})"),
        _ => format!("{key} = {value}"),
    });
    pairs.collect::<Vec<_>>().join(", ")
}

#[test]
fn a_sample_through_both_macro_paths() {
    let mut source =
        String::from("#![deny(warnings)]\nuse gogrow::*;\nfn main() { print!(\"held\") }\n");
    for (index, row) in capacity_rows().iter().enumerate().step_by(5) {
        let answers = row.answers();
        let (release, Some(cap)) = answers[index % answers.len()] else { continue };
        for as_expressions in [false, true] {
            let keys = format!("{}, go = \"{release}\"", arguments(row, as_expressions));
            source += &format!("const _: () = assert!(go_capacity!({keys}) == {cap});\n");
            source += &format!("assert_go_capacity!({keys}, expect = {cap});\n");
            let Query { times, old, .. } = row.query();
            if times.is_some() && (old.unwrap_or(0) + 1..4000).contains(&cap) {
                source +=
                    &format!("const _: () = assert!(matches!(go_growth!({keys}), [.., {cap}]));\n");
            }
        }
    }
    for row in layout_rows() {
        let go_type = row.cell("type").unwrap();
        let arch = row.arch();
        let Layout { size, pointers, .. } = row.layout();
        source += &format!(
            "assert_go_capacity!(elem = {go_type:?}, old = 300, arch = \"{arch}\", \
             expect = go_capacity!(elem = {size}, pointers = {pointers}, old = 300, arch = \"{arch}\"));\n"
        );
    }
    assert_eq!(UserCrate::new("gogrow", &source).run(&[]).printed(), "held");
}
