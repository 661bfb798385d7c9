//! The Go program that answers the cases, one line for each and in their order.

use std::collections::BTreeMap;

use gogrow::{Arch, Elem, Escape, Op, Query};

use super::case::{Case, Subject};

/// `main` and its helpers. It must compile on every release from 1.9.
const HARNESS: &str = include_str!("harness.go");

/// Every query must come before every type.
pub fn program(cases: &[Case], arch: Arch) -> String {
    let mut functions = BTreeMap::new();
    let (mut rows, mut types, mut imports) = (String::new(), String::new(), "");
    for case in cases {
        match &case.subject {
            Subject::Type(go_type) => types += &format!("\t(*({go_type}))(nil),\n"),
            Subject::Query(query) => {
                if matches!(query.op, Op::SlicesGrow | Op::SlicesClone) {
                    imports = "import \"slices\"";
                }
                let next_id = functions.len();
                let id = functions.entry(function(query, arch)).or_insert(next_id);
                let [len, old, add, times] =
                    [query.len, query.old, query.add, query.times].map(Option::unwrap_or_default);
                rows += &format!("\t{{case{id}, {len}, {old}, {add}, {times}}},\n");
            }
        }
    }
    let functions: String =
        functions.iter().map(|(text, id)| text.replace("ID", &id.to_string())).collect();
    let harness = HARNESS.replacen("package main", &format!("package main\n{imports}"), 1);
    format!(
        "{harness}\n{functions}\nvar cases = []capacityCase{{\n{rows}}}\n\nvar types = []interface{{}}{{\n{types}}}\n"
    )
}

/// The function for all queries of this form, with `ID` where its number goes.
fn function(query: &Query, arch: Arch) -> String {
    let elem = element_type(query.element(), arch);
    let is_local = query.escape == Some(Escape::Local);
    let body = match query.op {
        Op::Append if query.times.is_some() => return run_function(query, &elem),
        Op::Append => {
            "heapID = make([]TID, length, old); heapID = append(heapID, make([]TID, add)...); return cap(heapID)"
        }
        Op::SlicesGrow => "heapID = slices.Grow(make([]TID, length, old), add); return cap(heapID)",
        Op::SlicesClone => "heapID = slices.Clone(make([]TID, length)); return cap(heapID)",
        // Bytes that are never written are not copied at all.
        Op::StringToBytes if is_local => {
            "b := []byte(text(length)); if len(b) > 0 { b[0]++ }; return cap(b)"
        }
        Op::StringToBytes => "heapBytes = []byte(text(length)); return cap(heapBytes)",
        Op::StringToRunes if is_local => "r := []rune(wideText(length)); return cap(r)",
        Op::StringToRunes => "heapRunes = []rune(wideText(length)); return cap(heapRunes)",
        Op::BuilderGrow => {
            "b := new(strings.Builder); b.Grow(old); b.WriteString(text(length)); \
             if builderCap(b) != old { return unreachable }; b.Grow(add); return builderCap(b)"
        }
        Op::BufferGrow => "b := buffer(length, old); b.Grow(add); return b.Cap()",
        Op::BufferWrite => "b := buffer(length, old); b.Write(make([]byte, add)); return b.Cap()",
        _ => "return unreachable",
    };
    declarations(&elem, body)
}

/// A loop in the shape that makes the compiler choose the query's `escape`.
fn run_function(query: &Query, elem: &str) -> String {
    let values = |count: Option<usize>| vec!["x"; count.unwrap_or_default()].join(", ");
    let (add, starts_nil) = (values(query.add), query.old == Some(0));
    let each = |step: &str| format!("for i := 0; i < times; i++ {{ {step} }}");
    let appends = each(&format!("s = append(s, {add})"));
    let handed_off = match query.escape.unwrap_or_default() {
        Escape::Local => {
            let start = if starts_nil { "var s []TID" } else { "s := make([]TID, length, old)" };
            return declarations(elem, &format!("var x TID; {start}; {appends}; return cap(s)"));
        }
        Escape::Moved => format!("var s []TID; {appends}"),
        Escape::MovedCapRead if starts_nil => {
            format!(
                "var s []TID; {}",
                each(&format!("s = append(s, {add}); capacitySeen = cap(s)"))
            )
        }
        Escape::MovedCapRead => format!("s := []TID{{{}}}; {appends}", values(query.old)),
        _ => {
            let appends = each(&format!("heapID = append(heapID, {add})"));
            let body = format!(
                "var x TID; heapID = make([]TID, length, old); {appends}; return cap(heapID)"
            );
            return declarations(elem, &body);
        }
    };
    declarations(elem, "return cap(buildID(times))")
        + &format!(
            "//go:noinline\nfunc buildID(times int) []TID {{ var x TID; {handed_off}; return s }}\n"
        )
}

fn declarations(elem: &str, body: &str) -> String {
    format!(
        "\ntype TID {elem}\nvar heapID []TID\nfunc caseID(length, old, add, times int) int {{ {body} }}\n"
    )
}

fn element_type(elem: Elem, arch: Arch) -> String {
    if elem.pointers {
        format!("[{}]*byte", elem.size / arch.word())
    } else {
        format!("[{}]byte", elem.size)
    }
}
