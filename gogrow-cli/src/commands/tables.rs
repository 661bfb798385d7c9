//! `gogrow tables`

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use gogrow::{Arch, Release, SizeClass, Table};
use serde_json::{Value, json};

use crate::flags::GoFlags;
use crate::output::{JsonFlag, Report, write_file};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow tables --go 1.15
  gogrow tables --goroot ~/src/go --format rust -o src/size_classes.rs
  gogrow tables --goroot ~/src/go --check")]
pub struct Tables {
    #[command(flatten)]
    go: GoFlags,

    /// The form of the table
    #[arg(long, value_enum, default_value_t = Form::Text, conflicts_with = "json")]
    format: Form,

    /// Write to a file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Exit with 1, and list the rows, if the checkout departs from the built-in table
    #[arg(long, requires = "goroot", conflicts_with_all = ["format", "output"])]
    check: bool,

    #[command(flatten)]
    json: JsonFlag,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    /// Aligned columns
    Text,
    /// Rust const arrays that depend on nothing
    Rust,
    /// A comment table, as in gogrow's data folder
    Data,
}

impl Tables {
    pub fn run(self) -> Result<Report> {
        let table = match self.go.goroot.checkout()? {
            Some(checkout) if self.check => {
                return Ok(self.check(&checkout.table, self.go.release(Some(&checkout))?));
            }
            Some(checkout) => checkout.table,
            None => built_in(self.go.release(None)?),
        };
        let text = match self.format {
            Form::Text => format!(
                "{}\nAbove the largest class: pages of {} bytes.\n",
                table.to_text(),
                table.page_size()
            ),
            Form::Rust => table.to_rust(),
            Form::Data => table.to_comment(),
        };
        let report = self.json.choose(text, table_json(&table, table.rows()));
        match &self.output {
            Some(path) => write_file(path, &report.text).map(|()| Report::new(String::new())),
            None => Ok(report),
        }
    }

    fn check(&self, own: &Table, release: Release) -> Report {
        let built_in = built_in(release);
        let (removed, added) = (rows_only_in(&built_in, own), rows_only_in(own, &built_in));
        let mut lines = Vec::new();
        for (sign, table, rows) in [('-', &built_in, &removed), ('+', own, &added)] {
            if own.page_size() != built_in.page_size() {
                lines.push(format!("{sign} pages of {} bytes\n", table.page_size()));
            }
            lines.extend(rows.iter().map(|SizeClass { class, size, span, objects, .. }| {
                format!("{sign} class {class}: {size} bytes, {objects} in a span of {span}\n")
            }));
        }
        let differs = !lines.is_empty();
        let text = if differs {
            format!(
                "The checkout (+) departs from the built-in table of Go {release} (-):\n{}",
                lines.concat()
            )
        } else {
            format!("The checkout has the built-in table of Go {release}.\n")
        };
        let json = json!({
            "go": release.name(),
            "differs": differs,
            "built_in": table_json(&built_in, &removed),
            "checkout": table_json(own, &added),
        });
        self.json.choose(text, json).failing_if(differs)
    }
}

fn built_in(release: Release) -> Table {
    gogrow::runtime(release, Arch::default()).size_classes().into()
}

/// By size and span, so that one inserted class does not renumber the rest into differences.
fn rows_only_in(table: &Table, other: &Table) -> Vec<SizeClass> {
    let is_in_other = |row: &SizeClass| {
        other.rows().iter().any(|twin| (twin.size, twin.span) == (row.size, row.span))
    };
    table.rows().iter().filter(|row| !is_in_other(row)).copied().collect()
}

fn table_json(table: &Table, rows: &[SizeClass]) -> Value {
    let classes = rows.iter().map(|row| {
        json!({
            "class": row.class,
            "size": row.size,
            "span": row.span,
            "objects": row.objects,
            "tail_waste": row.tail_waste,
            "max_waste_percent": row.max_waste.map(|hundredths| f64::from(hundredths) / 100.0),
            "min_align": row.min_align,
        })
    });
    json!({ "page_size": table.page_size(), "classes": classes.collect::<Value>() })
}
