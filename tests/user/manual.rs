//! The manual, against the code.

use std::fs;
use std::path::Path;

use gogrow::{Op, Rule};
use gogrow_core::internal::keys_of;

#[test]
fn the_table_of_changes_is_the_list_of_rules() {
    let page = include_str!("../../docs/how-go-grows.md");
    let section =
        page.split("\n## ").find(|section| section.starts_with("What changed when")).unwrap();
    let rows: Vec<&str> = section.lines().filter(|line| line.starts_with("| 1.")).collect();
    let rules: Vec<String> =
        Rule::ALL.iter().map(|rule| format!("| {} | {} |", rule.since(), rule.summary())).collect();
    assert_eq!(rows, rules);
}

#[test]
fn the_code_on_compile_fail_tests_is_that_of_the_example() {
    let example = [
        include_str!("../../examples/pinned/src/lib.rs"),
        include_str!("../../examples/pinned/tests/capacities.rs"),
        include_str!("../../examples/pinned/tests/compile_fail/doubling.rs"),
        include_str!("../../examples/pinned/tests/compile_fail/doubling.stderr"),
    ];
    let page = include_str!("../../docs/compile-fail-tests.md");
    let blocks: Vec<&str> = page.split("\n```").skip(1).step_by(2).collect();
    assert_eq!(blocks.len(), 5);
    for block in blocks {
        let (_language, code) = block.split_once('\n').unwrap();
        assert!(example.iter().any(|file| file.contains(code)), "{code}");
    }
}

#[test]
fn each_pages_title_has_the_words_of_its_file_name() {
    let docs = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap();
    for file in docs.map(|entry| entry.unwrap().path()) {
        let Some(name) = file.file_name().unwrap().to_str().unwrap().strip_suffix(".md") else {
            continue;
        };
        let page = fs::read_to_string(&file).unwrap();
        let title = page.lines().next().unwrap().to_lowercase().replace(' ', "-");
        assert!(title.contains(name), "{name}: {title}");
    }
}

#[test]
fn the_table_of_operations_has_each_with_its_keys_and_its_release() {
    let page = include_str!("../../docs/keys.md");
    for &op in Op::ALL {
        let row = page
            .lines()
            .find(|line| line.starts_with("| `\"") && line.contains(&format!("`\"{op}\"`")));
        let cells: Vec<&str> =
            row.unwrap_or_else(|| panic!("{op} has no row")).split('|').map(str::trim).collect();
        let keys: Vec<String> = keys_of(op).iter().map(|key| format!("`{}`", key.name())).collect();
        assert_eq!(cells[2..4], [&keys.join(", "), op.since().name()], "{op}");
    }
}
