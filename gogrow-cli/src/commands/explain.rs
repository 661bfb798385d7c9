//! `gogrow explain`

use gogrow::{Error, Query, Runtime};
use gogrow_core::internal::{Backing, backing, is_patched, leaves_pointers_open, open_escapes};
use serde_json::{Value, json};

use crate::flags::Answer;
use crate::output::{BOLD, LABEL};

pub const EXAMPLES: &str = "\
Examples:
  gogrow explain --elem 8 --old 300
  gogrow explain --elem int --times 3 --escape moved";

/// Another answer, for other values of the keys that were left out.
struct Alternative {
    flags: String,
    /// `None` where Go panics.
    cap: Option<usize>,
}

pub fn ask(go: Runtime, query: Query) -> Result<Answer, Error> {
    let call = query.to_call()?;
    let slice = go.call(call)?;
    let why = go.explain(call);
    let backing = backing(go, call)?;
    let alternatives = alternatives(go, query, slice.cap);

    let release = go.release();
    let arch = go.arch();
    let cap = slice.cap;
    let table = if is_patched(&go) { " with a patched table" } else { "" };
    let mut text = format!("Go {release} on {arch}{table} gives capacity {BOLD}{cap}{BOLD:#}\n");
    let mut steps = Vec::new();
    for (label, step) in why.steps() {
        let step = step.to_string();
        text += &format!("  {LABEL}{:9}{LABEL:#} {step}\n", format!("{label}:"));
        steps.push(json!({ "label": label, "text": step }));
    }
    text += &format!("{backing}\n");
    if !alternatives.is_empty() {
        text += "\nFlags that you left out would change the answer:\n";
    }
    for Alternative { flags, cap } in &alternatives {
        text += &match cap {
            Some(cap) => format!("  {flags} gives {BOLD}{cap}{BOLD:#}\n"),
            None => format!("  {flags} makes Go panic\n"),
        };
    }

    let others = alternatives.iter().map(|other| json!({ "flags": other.flags, "cap": other.cap }));
    let json = json!({
        "len": slice.len,
        "cap": slice.cap,
        "reallocates": matches!(backing, Backing::Heap | Backing::Stack),
        "steps": steps,
        "alternatives": Value::from_iter(others),
    });
    Ok((text, json))
}

fn alternatives(go: Runtime, query: Query, answer: usize) -> Vec<Alternative> {
    let cap = |query: Query| query.capacity(go).ok();
    let mut found = Vec::new();
    let mut add = |flags: String, query| found.push(Alternative { flags, cap: cap(query) });
    let may_point = leaves_pointers_open(&query, &go);
    let pointing = Query { pointers: Some(true), ..query };
    if may_point {
        add("--pointers".into(), pointing);
    }
    for &form in open_escapes(&query) {
        let alone = Query { escape: Some(form), ..query };
        let both = Query { escape: Some(form), ..pointing };
        add(format!("--escape {form}"), alone);
        // Both together are news only if neither gives that answer alone.
        if may_point && cap(both) != cap(alone) && cap(both) != cap(pointing) {
            add(format!("--pointers --escape {form}"), both);
        }
    }
    found.retain(|alternative| alternative.cap != Some(answer));
    found
}
