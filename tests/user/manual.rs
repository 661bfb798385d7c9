//! The tables in the manual, against the code.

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
