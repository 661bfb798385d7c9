//! `gogrow tables`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use gogrow::__private::PAGE_LINE;
use gogrow::{Arch, Release, SizeClass, Table};
use serde_json::{Value, json};

use crate::destination::{deliver, same_words, written_earlier};
use crate::flags::{GorootFlag, ReleaseFlag};
use crate::output::{JsonFlag, Report};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow tables --go 1.15
  gogrow tables --goroot ~/src/go --format data -o size_classes.txt
  gogrow tables --goroot ~/src/go --format data -o size_classes.txt --check
  gogrow tables --goroot ~/src/go --check")]
pub struct Tables {
    #[command(flatten)]
    go: ReleaseFlag,

    #[command(flatten)]
    goroot: GorootFlag,

    /// The form of the table [default: text]
    #[arg(long, value_enum, conflicts_with = "json")]
    format: Option<Form>,

    /// Write to a file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Exit with 1 if the file of -o is out of date, or without -o, if the checkout departs from
    /// the built-in table
    #[arg(long)]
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
    /// A comment table, which GOGROW_GOROOT can name
    Data,
}

impl Form {
    fn of(self, table: &Table) -> String {
        match self {
            Self::Text => format!("{}\n{PAGE_LINE}{} bytes.\n", table.to_text(), table.page_size()),
            Self::Rust => table.to_rust(),
            Self::Data => table.to_comment(),
        }
    }
}

impl Tables {
    pub fn run(self) -> Result<Report> {
        let checkout = self.goroot.checkout()?;
        let table = match &checkout {
            Some(checkout) => checkout.table.clone(),
            None => built_in(self.go.or_that_of(None)?),
        };
        let form = self.format.unwrap_or(Form::Text);
        match (self.check, &self.output, &checkout) {
            (false, output, _) => deliver(self.report(&table, form), output.as_deref()),
            (true, Some(file), _) => self.check_file(&table, file),
            (true, None, Some(tree)) => Ok(self.check(&table, self.go.or_that_of(Some(tree))?)),
            (true, None, None) => bail!("--check needs a file in -o, or a checkout in --goroot"),
        }
    }

    fn report(&self, table: &Table, form: Form) -> Report {
        self.json.choose(form.of(table), table_json(table, table.rows()))
    }

    /// Without `--format`, the file may have any form.
    fn check_file(&self, table: &Table, file: &Path) -> Result<Report> {
        let written = written_earlier(file)?;
        let forms = self.format.as_ref().map_or(Form::value_variants(), std::slice::from_ref);
        let mut texts =
            forms.iter().flat_map(|&form| [form.of(table), self.report(table, form).text]);
        let is_current = texts.any(|text| same_words(&written, &text));
        let verdict =
            if is_current { "is current" } else { "is out of date; run this without --check" };
        let mut text = format!("{} {verdict}.\n", file.display());
        if let Ok(old) = Table::parse(&written) {
            text += &differences(&old, table);
        }
        Ok(self.json.choose(text, json!({ "differs": !is_current })).failing_if(!is_current))
    }

    fn check(&self, own: &Table, release: Release) -> Report {
        let built_in = built_in(release);
        let removed = rows_only_in(&built_in, own);
        let added = rows_only_in(own, &built_in);
        let lines = differences(&built_in, own);
        let differs = !lines.is_empty();
        let other = format!("the built-in table of Go {release}");
        let text = if differs {
            format!("The checkout (+) departs from {other} (-):\n{lines}")
        } else {
            format!("The checkout has {other}.\n")
        };
        let built_in = table_json(&built_in, &removed);
        let own = table_json(own, &added);
        let json = json!({ "go": release.name(), "differs": differs, "built_in": built_in, "checkout": own });
        self.json.choose(text, json).failing_if(differs)
    }
}

fn built_in(release: Release) -> Table {
    gogrow::runtime(release, Arch::default()).size_classes().into()
}

/// A line with `-` for what only `old` has, and with `+` for what only `new` has.
fn differences(old: &Table, new: &Table) -> String {
    let mut lines = String::new();
    for (sign, table, other) in [('-', old, new), ('+', new, old)] {
        if old.page_size() != new.page_size() {
            lines += &format!("{sign} pages of {} bytes\n", table.page_size());
        }
        for SizeClass { class, size, span, objects, .. } in rows_only_in(table, other) {
            lines +=
                &format!("{sign} class {class}: {size} bytes, {objects} in a span of {span}\n");
        }
    }
    lines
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
        let max_waste = row.max_waste.map(|hundredths| f64::from(hundredths) / 100.0);
        json!({
            "class": row.class, "size": row.size, "span": row.span, "objects": row.objects,
            "tail_waste": row.tail_waste, "max_waste_percent": max_waste, "min_align": row.min_align,
        })
    });
    json!({ "page_size": table.page_size(), "classes": classes.collect::<Value>() })
}
