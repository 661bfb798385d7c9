//! `gogrow cap`

use anyhow::Result;
use serde_json::json;

use crate::flags::Question;
use crate::output::Report;

pub const EXAMPLES: &str = "\
Examples:
  gogrow cap --elem 8 --old 300 --add 1 --go 1.17
  gogrow cap --elem 'struct{ k string; v any }' --times 1000
  gogrow cap --op bytes.Buffer.Write --old 64 --add 10";

pub fn run(question: &Question) -> Result<Report> {
    let go = question.runtime()?;
    let slice = go.call(question.query.query()?.to_call()?)?;
    let json = json!({ "go": go.release().name(), "arch": go.arch().name(), "len": slice.len, "cap": slice.cap });
    Ok(question.format.choose(format!("{}\n", slice.cap), json))
}
