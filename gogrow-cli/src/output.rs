//! Standard output and standard error.

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use clap::Args;
use gogrow::Releases;
use gogrow_core::internal::Advice;
use serde_json::Value;

pub const BOLD: Style = Style::new().bold();
pub const LABEL: Style = AnsiColor::Cyan.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

#[derive(Args)]
pub struct JsonFlag {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl JsonFlag {
    /// The same data for people and for programs.
    pub fn choose(&self, text: String, json: Value) -> Report {
        Report::new(if self.json { format!("{json:#}\n") } else { text })
    }
}

/// What a command prints, and whether it found a difference.
#[must_use]
pub struct Report {
    pub text: String,
    /// An error here follows the text, for a call on which Go panics.
    outcome: Result<ExitCode>,
}

impl Report {
    pub fn new(text: String) -> Self {
        Self { text, outcome: Ok(ExitCode::SUCCESS) }
    }

    pub fn failing_if(self, differs: bool) -> Self {
        Self { outcome: Ok(u8::from(differs).into()), ..self }
    }

    pub fn ending_in(self, error: gogrow::Error) -> Self {
        Self { outcome: Err(error.into()), ..self }
    }

    /// Colours reach only a terminal. A reader that has left is no error.
    pub fn print(self) -> Result<ExitCode> {
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(self.text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(error).context("cannot write the output")
            }
            _ => self.outcome,
        }
    }
}

pub fn print_error(error: &anyhow::Error) {
    let mut causes = Vec::new();
    for cause in error.chain() {
        let advice = cause.downcast_ref().map(|&error| Advice(error).to_string());
        causes.push(advice.unwrap_or_else(|| cause.to_string()));
        // Its message has the words of its source in it.
        if cause.is::<gogrow::TableError>() {
            break;
        }
    }
    note(&format!("{BAD}error:{BAD:#} {}", causes.join(": ")));
}

/// A line for standard error. If that fails, there is nowhere left to say so.
pub fn note(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// `1 site` or `2 sites`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `1.18 to 1.27`
pub fn in_words(releases: Releases) -> String {
    let first = releases.first();
    let last = releases.last();
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

/// Rows of cells in right-aligned columns, under bold titles.
pub fn columns<const N: usize>(
    titles: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = Vec::from_iter([titles.map(String::from)].into_iter().chain(rows));
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..N).map(width));
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}"));
        let style = if index == 0 { BOLD } else { Style::new() };
        text += &format!("{style}{}{style:#}\n", Vec::from_iter(cells).join("  "));
    }
    text
}
