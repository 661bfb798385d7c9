//! The Go program that answers the cases, one line for each and in their order.

use std::collections::BTreeMap;

use anyhow::Result;
use gogrow::Arch;

use super::case::{Case, Subject};
use super::operations::function;

/// `main` and its helpers. It must compile on every release from 1.9.
const HARNESS: &str = include_str!("harness.go");

/// Every query must come before every type.
pub fn program(cases: &[Case], arch: Arch) -> Result<String> {
    let mut functions = BTreeMap::new();
    let mut rows = String::new();
    let mut types = String::new();
    let mut imports = "";
    for case in cases {
        match &case.subject {
            Subject::Type(go_type) => types += &format!("\t(*({go_type}))(nil),\n"),
            Subject::Query(query) => {
                if query.op.name().starts_with("slices.") {
                    imports = "import \"slices\"";
                }
                let next_id = functions.len();
                let id = functions.entry(function(query, arch)?).or_insert(next_id);
                let [len, old, add] =
                    [query.len, query.old, query.add].map(Option::unwrap_or_default);
                let times = query.times.unwrap_or(1);
                rows += &format!("\t{{case{id}, {len}, {old}, {add}, {times}}},\n");
            }
        }
    }
    let functions: String =
        functions.iter().map(|(text, id)| text.replace("ID", &id.to_string())).collect();
    let harness = HARNESS.replacen("package main", &format!("package main\n{imports}"), 1);
    Ok(format!(
        "{harness}\n{functions}\nvar cases = []capacityCase{{\n{rows}}}\n\nvar types = []interface{{}}{{\n{types}}}\n"
    ))
}
