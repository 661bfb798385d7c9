//! `gogrow compare`

use anyhow::Result;
use clap::Args;
use gogrow::{Arch, Escape, Op, Query, Releases, Runtime};
use gogrow_core::internal::{Comparison, Measure, answer, changes, open_escapes};
use serde_json::{Value, json};

use crate::flags::{QueryFlags, arch_parser};
use crate::output::{BOLD, JsonFlag, Report, in_words};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow compare --elem int --old 1024
  gogrow compare --elem 24 --pointers --add 32 --go 1.21..=1.22 --check
  gogrow compare --elem int --arch amd64,386 --check")]
pub struct Compare {
    #[command(flatten)]
    query: QueryFlags,

    /// The releases, as 1.18..=1.27 or 1.18.. [default: all that have the operation]
    #[arg(long, value_name = "RANGE")]
    go: Option<Releases>,

    /// Each GOARCH, with commas between [default: amd64]
    #[arg(long, value_parser = arch_parser(), value_delimiter = ',')]
    arch: Vec<Arch>,

    /// Exit with 1 if the releases or the architectures differ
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

/// The answers on one architecture.
struct Answers {
    arch: Arch,
    rows: Vec<Row>,
    /// The same for each form of a conversion that the query leaves open.
    forms: Vec<(Escape, Vec<Row>)>,
}

impl Compare {
    pub fn run(self) -> Result<Report> {
        let mut all = vec![self.answers(self.arch.first().copied())?];
        for &arch in &self.arch {
            if all.iter().all(|answers| answers.arch != arch) {
                all.push(self.answers(Some(arch))?);
            }
        }
        let arches_differ = all.iter().any(|answers| answers.caps().ne(all[0].caps()));
        let differs = arches_differ || all.iter().any(Answers::differ);
        let report = if let [only] = all.as_slice() {
            self.format.choose(only.text(), only.json())
        } else {
            let mut text = String::new();
            for answers in &all {
                text += &format!("{BOLD}On {}:{BOLD:#}\n{}\n", answers.arch, answers.text());
            }
            text += if arches_differ {
                "The architectures differ.\n"
            } else {
                "The architectures agree.\n"
            };
            let arches = Value::from_iter(all.iter().map(Answers::json));
            self.format.choose(text, json!({ "differs": differs, "arches": arches }))
        };
        Ok(report.failing_if(self.check && differs))
    }

    fn answers(&self, arch: Option<Arch>) -> Result<Answers> {
        let subject = self.query.subject(arch)?;
        let query = subject.query;
        let releases = self.go.unwrap_or(Releases::since(query.op.since())).as_slice();
        let runtimes: Vec<Runtime> = releases.iter().map(|&release| subject.on(release)).collect();
        let mut answers =
            Answers { arch: subject.arch, rows: rows(&runtimes, query)?, forms: Vec::new() };
        // Most conversions are not on the heap, so that form alone would hide their changes.
        if query.op != Op::Append {
            for &escape in open_escapes(&query) {
                let in_this_form = Query { escape: Some(escape), ..query };
                answers.forms.push((escape, rows(&runtimes, in_this_form)?));
            }
        }
        Ok(answers)
    }
}

impl Answers {
    fn tables(&self) -> impl Iterator<Item = &Vec<Row>> {
        std::iter::once(&self.rows).chain(self.forms.iter().map(|(_, rows)| rows))
    }

    fn caps(&self) -> impl Iterator<Item = (Releases, Option<usize>)> {
        self.tables().flatten().map(|row| (row.releases, row.cap))
    }

    /// Whether the releases differ.
    fn differ(&self) -> bool {
        self.tables().any(|rows| rows.len() > 1)
    }

    fn text(&self) -> String {
        let mut text = table(&self.rows);
        for (escape, rows) in self.forms.iter().filter(|(_, rows)| *rows != self.rows) {
            text += &format!("\nWith --escape {escape}:\n{}", table(rows));
        }
        text
    }

    fn json(&self) -> Value {
        let groups = rows_json(&self.rows);
        let mut json =
            json!({ "arch": self.arch.name(), "differs": self.differ(), "groups": groups });
        if !self.forms.is_empty() {
            let form = |(escape, rows): &(Escape, Vec<Row>)| json!({ "escape": escape.name(), "groups": rows_json(rows) });
            json["forms"] = self.forms.iter().map(form).collect();
        }
        json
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
