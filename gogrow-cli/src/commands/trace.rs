//! `gogrow trace`

use gogrow::{Error, Query, Runtime, Slice, Step, StepKind};
use gogrow_core::internal::element;
use serde_json::{Value, json};

use crate::flags::Answer;
use crate::output::columns;

pub const EXAMPLES: &str = "\
Examples:
  gogrow trace --elem int --times 1000
  gogrow trace --elem byte --len 0 --old 512 --add 100 --times 50 --go 1.17";

/// What it costs to arrive at a slice.
struct Cost {
    allocations: u64,
    allocated: u64,
    copied: u64,
    unused: usize,
}

pub fn ask(go: Runtime, query: Query) -> Result<Answer, Error> {
    let trace = query.trace(go)?;
    let (end, totals) = (trace.end(), trace.totals());
    let steps: Vec<Step> = trace.take(gogrow::Trace::MAX_LISTED as usize).collect();
    let omitted = totals.steps - steps.len() as u64;

    let appending = Cost {
        allocations: totals.allocations,
        allocated: totals.allocated,
        copied: totals.copied,
        unused: end.cap - end.len,
    };
    let allocated = go.make_bytes(element(&query, go.arch())?, Slice::full(end.len))?;
    let making = Cost { allocations: u64::from(allocated > 0), allocated, copied: 0, unused: 0 };

    let mut rows = vec![["len", "cap", "block", "copied", "where"].map(String::from)];
    rows.extend(steps.iter().map(step_row));
    let mut text = columns(&rows);
    if omitted > 0 {
        text += &format!("and {omitted} more growths\n");
    }
    text += &format!("\nThe run ends with len {} and cap {}.\n\n", end.len, end.cap);
    text += &columns(&[
        ["", "allocations", "bytes allocated", "bytes copied", "unused capacity"].map(String::from),
        appending.row(query.op.to_string()),
        making.row(format!("make([]T, 0, {})", end.len)),
    ]);

    let json = json!({
        "len": end.len,
        "cap": end.cap,
        "steps": steps.iter().map(step_json).collect::<Value>(),
        "omitted_steps": omitted,
        "append": appending.json(),
        "make": making.json(),
    });
    Ok((text, json))
}

impl Cost {
    fn row(&self, name: String) -> [String; 5] {
        [
            name,
            self.allocations.to_string(),
            self.allocated.to_string(),
            self.copied.to_string(),
            self.unused.to_string(),
        ]
    }

    fn json(&self) -> Value {
        json!({
            "allocations": self.allocations,
            "allocated": self.allocated,
            "copied": self.copied,
            "unused": self.unused,
        })
    }
}

fn place(step: &Step) -> &'static str {
    match step.kind {
        StepKind::Stack => "stack",
        StepKind::Move => "move",
        StepKind::Scratch => "scratch",
        _ => "heap",
    }
}

fn step_row(step: &Step) -> [String; 5] {
    [
        step.len.to_string(),
        step.cap.to_string(),
        step.block.size().to_string(),
        step.copied.to_string(),
        place(step).into(),
    ]
}

fn step_json(step: &Step) -> Value {
    json!({
        "len": step.len,
        "cap": step.cap,
        "block": step.block.size(),
        "copied": step.copied,
        "where": place(step),
    })
}
