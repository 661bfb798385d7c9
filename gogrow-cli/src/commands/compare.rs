//! `gogrow compare`

use anyhow::Result;
use clap::Args;
use gogrow::{Op, Query, Releases, Runtime};
use gogrow_core::internal::{Comparison, Measure, answer, changes, open_escapes};
use serde_json::{Value, json};

use crate::flags::QueryFlags;
use crate::output::{BOLD, JsonFlag, Report, in_words};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow compare --elem int --old 1024
  gogrow compare --elem 24 --pointers --add 32 --go 1.21..=1.22 --check")]
pub struct Compare {
    #[command(flatten)]
    query: QueryFlags,

    /// The releases, as 1.18..=1.27 or 1.18.. [default: all that have the operation]
    #[arg(long, value_name = "RANGE")]
    go: Option<Releases>,

    #[command(flatten)]
    arch: crate::flags::ArchFlag,

    /// Exit with 1 if the releases differ
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    format: JsonFlag,
}

/// Consecutive releases with one answer.
#[derive(PartialEq)]
struct Row {
    releases: Releases,
    /// `None` where Go panics.
    cap: Option<usize>,
    /// What sets it apart from the row before.
    changes: Vec<String>,
}

impl Compare {
    pub fn run(self) -> Result<Report> {
        let subject = self.query.subject(self.arch.arch)?;
        let query = subject.query;
        let releases = self.go.unwrap_or(Releases::since(query.op.since())).as_slice();
        let runtimes: Vec<Runtime> = releases.iter().map(|&release| subject.on(release)).collect();
        let rows = rows(&runtimes, query)?;
        let mut text = table(&rows);
        let mut differs = rows.len() > 1;
        let mut forms = Vec::new();

        // Most conversions are not on the heap, so that form alone would hide their changes.
        let escapes = if query.op == Op::Append { &[] } else { open_escapes(&query) };
        for &escape in escapes {
            let other = self::rows(&runtimes, Query { escape: Some(escape), ..query })?;
            if other != rows {
                text += &format!("\nWith --escape {escape}:\n{}", table(&other));
            }
            differs |= other.len() > 1;
            forms.push(json!({ "escape": escape.name(), "groups": rows_json(&other) }));
        }
        let mut json =
            json!({ "arch": subject.arch.name(), "differs": differs, "groups": rows_json(&rows) });
        if !forms.is_empty() {
            json["forms"] = forms.into();
        }
        Ok(self.format.choose(text, json).failing_if(self.check && differs))
    }
}

fn rows(runtimes: &[Runtime], query: Query) -> Result<Vec<Row>> {
    let call = query.to_call()?;
    let measure = Measure::Capacity;
    let mut rows = Vec::new();
    let mut previous = None;
    for group in (Comparison { runtimes, calls: &[call], measure }) {
        let group = group?;
        let changes = previous.into_iter().flat_map(|before| changes(before, group.first, call));
        rows.push(Row {
            releases: group.releases(),
            cap: answer(group.first, &call, measure)?,
            changes: changes.map(|change| change.to_string()).collect(),
        });
        previous = Some(group.last);
    }
    Ok(rows)
}

fn table(rows: &[Row]) -> String {
    let name = |row: &Row| format!("Go {}", in_words(row.releases));
    let cap = |row: &Row| row.cap.map_or("panic".into(), |cap| cap.to_string());
    let name_width = rows.iter().map(|row| name(row).len()).max().unwrap_or(0);
    let cap_width = rows.iter().map(|row| cap(row).len()).max().unwrap_or(0);
    let mut text = String::new();
    for row in rows {
        let name = name(row);
        let cap = cap(row);
        let changes = row.changes.join("; ");
        text +=
            format!("{name:name_width$}  {BOLD}{cap:>cap_width$}{BOLD:#}  {changes}").trim_end();
        text += "\n";
    }
    text
}

fn rows_json(rows: &[Row]) -> Value {
    let row = |Row { releases, cap, changes }: &Row| {
        let first = releases.first().name();
        let last = releases.last().name();
        json!({ "first": first, "last": last, "cap": cap, "changes": changes })
    };
    rows.iter().map(row).collect()
}
