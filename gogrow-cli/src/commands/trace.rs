//! `gogrow trace`

use std::iter::zip;

use gogrow::{Error, Query, Runtime, Slice, Step, StepKind, Trace};
use gogrow_core::internal::element;
use serde_json::{Value, json};

use crate::flags::Answer;
use crate::output::columns;

pub const EXAMPLES: &str = "\
Examples:
  gogrow trace --elem int --times 1000
  gogrow trace --elem byte --len 0 --old 512 --add 100 --times 50 --go 1.17";

const STEP_KEYS: [&str; 5] = ["len", "cap", "block", "copied", "where"];
const COST_KEYS: [&str; 4] = ["allocations", "allocated", "copied", "unused"];
const COST_TITLES: [&str; 5] =
    ["", "allocations", "bytes allocated", "bytes copied", "unused capacity"];

pub fn ask(go: Runtime, query: Query) -> Result<Answer, Error> {
    let trace = query.trace(go)?;
    let Slice { len, cap } = trace.end();
    let totals = trace.totals();
    let steps = Vec::from_iter(trace.take(Trace::MAX_LISTED as usize).map(cells));
    let omitted = totals.steps - steps.len() as u64;
    let appending = [totals.allocations, totals.allocated, totals.copied, (cap - len) as u64];
    let at_once = go.make_bytes(element(&query, go.arch())?, Slice::full(len))?;
    let making = [u64::from(at_once > 0), at_once, 0, 0];

    let shown = |cell: &Value| cell.as_str().map_or(cell.to_string(), str::to_owned);
    let mut text = columns(STEP_KEYS, steps.iter().map(|step| step.each_ref().map(shown)));
    if omitted > 0 {
        text += &format!("and {omitted} more growths\n");
    }
    text += &format!("\nThe run ends with len {len} and cap {cap}.\n\n");
    let ways = [(query.op.to_string(), appending), (format!("make([]T, 0, {len})"), making)];
    text += &columns(
        COST_TITLES,
        ways.into_iter().map(|(name, cost)| {
            let [allocations, allocated, copied, unused] = cost.map(|figure| figure.to_string());
            [name, allocations, allocated, copied, unused]
        }),
    );

    let step = |cells| Value::from_iter(zip(STEP_KEYS, cells));
    let cost = |figures| Value::from_iter(zip(COST_KEYS, figures));
    let json = json!({
        "len": len, "cap": cap, "steps": Value::from_iter(steps.into_iter().map(step)),
        "omitted_steps": omitted, "append": cost(appending), "make": cost(making),
    });
    Ok((text, json))
}

fn cells(step: Step) -> [Value; 5] {
    let place = match step.kind {
        StepKind::Stack => "stack",
        StepKind::Move => "move",
        StepKind::Scratch => "scratch",
        _ => "heap",
    };
    [step.len.into(), step.cap.into(), step.block.size().into(), step.copied.into(), place.into()]
}
