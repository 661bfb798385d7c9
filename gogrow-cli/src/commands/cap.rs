//! `gogrow cap`

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::flags::{GoFlags, QueryFlags};
use crate::output::{JsonFlag, Report};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow cap --elem 8 --old 300 --add 1 --go 1.17
  gogrow cap --elem 'struct{ k string; v any }' --times 1000
  gogrow cap --op bytes.Buffer.Write --old 64 --add 10")]
pub struct Cap {
    #[command(flatten)]
    query: QueryFlags,
    #[command(flatten)]
    go: GoFlags,
    #[command(flatten)]
    format: JsonFlag,
}

impl Cap {
    pub fn run(self) -> Result<Report> {
        let go = self.go.runtime(self.query.call.arch)?;
        let slice = go.call(self.query.query()?.to_call()?)?;
        let json = json!({ "go": go.release().name(), "arch": go.arch().name(), "len": slice.len, "cap": slice.cap });
        Ok(self.format.choose(format!("{}\n", slice.cap), json))
    }
}
