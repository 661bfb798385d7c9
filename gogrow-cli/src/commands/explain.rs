//! `gogrow explain`

use anyhow::Result;
use gogrow::{Backing, Query, Runtime};
use serde_json::{Value, json};

use crate::flags::Question;
use crate::output::{BOLD, LABEL, Report};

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

pub fn run(question: &Question) -> Result<Report> {
    let go = question.runtime()?;
    let query = question.query.query()?;
    let call = query.to_call()?;
    let slice = go.call(call)?;
    let (derivation, backing) = (go.explain(call).to_string(), go.explain(call).backing()?);
    let steps: Vec<(&str, &str)> =
        derivation.lines().filter_map(|line| line.split_once(':')).collect();
    let alternatives = alternatives(go, query, slice.cap);

    let mut text = format!(
        "Go {} on {} gives capacity {BOLD}{}{BOLD:#}\n",
        go.release(),
        go.arch(),
        slice.cap
    );
    for (label, step) in &steps {
        text += &format!("  {LABEL}{label}:{LABEL:#}{step}\n");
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

    let json = json!({
        "go": go.release().name(),
        "arch": go.arch().name(),
        "len": slice.len,
        "cap": slice.cap,
        "reallocates": matches!(backing, Backing::Heap | Backing::Stack),
        "steps": steps.iter().map(|(label, step)| json!({ "label": label, "text": step.trim() })).collect::<Value>(),
        "alternatives": alternatives.iter().map(|other| json!({ "flags": other.flags, "cap": other.cap })).collect::<Value>(),
    });
    Ok(question.format.choose(text, json))
}

fn alternatives(go: Runtime, query: Query, answer: usize) -> Vec<Alternative> {
    let cap = |query: Query| query.capacity(go).ok();
    let with_pointers =
        query.leaves_pointers_open(go).then_some(Query { pointers: Some(true), ..query });
    let mut found = Vec::new();
    found.extend(
        with_pointers.map(|query| Alternative { flags: "--pointers".into(), cap: cap(query) }),
    );
    for &form in query.open_escapes() {
        let escape = Some(form);
        let alone = cap(Query { escape, ..query });
        found.push(Alternative { flags: format!("--escape {form}"), cap: alone });
        if let Some(query) = with_pointers {
            // Both together are news only if neither gives that answer alone.
            let both = cap(Query { escape, ..query });
            if both != alone && both != cap(query) {
                found.push(Alternative { flags: format!("--pointers --escape {form}"), cap: both });
            }
        }
    }
    found.retain(|alternative| alternative.cap != Some(answer));
    found
}
