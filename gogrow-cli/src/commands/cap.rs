//! `gogrow cap`

use gogrow::{Error, Query, Runtime};
use serde_json::json;

use crate::flags::Answer;

pub const EXAMPLES: &str = "\
Examples:
  gogrow cap --elem 8 --old 300 --add 1 --go 1.17
  gogrow cap --elem 'struct{ k string; v any }' --times 1000
  gogrow cap --op bytes.Buffer.Write --old 64 --add 10";

pub fn ask(go: Runtime, query: Query) -> Result<Answer, Error> {
    let slice = go.call(query.to_call()?)?;
    Ok((format!("{}\n", slice.cap), json!({ "len": slice.len, "cap": slice.cap })))
}
