//! Standard output, standard error and output files.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::Value;

pub const BOLD: Style = Style::new().bold();
pub const LABEL: Style = AnsiColor::Cyan.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

#[derive(Args)]
pub struct JsonFlag {
    /// Print JSON
    #[arg(long)]
    json: bool,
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
    differs: bool,
}

impl Report {
    pub fn new(text: String) -> Self {
        Self { text, differs: false }
    }

    pub fn failing_if(self, differs: bool) -> Self {
        Self { differs, ..self }
    }

    /// Colours reach only a terminal. A reader that has left is no error.
    pub fn print(self) -> Result<ExitCode> {
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(self.text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(error).context("cannot write the output")
            }
            _ => Ok(ExitCode::from(u8::from(self.differs))),
        }
    }
}

pub fn print_error(error: &anyhow::Error) {
    note(&format!("{BAD}error:{BAD:#} {error:#}"));
}

/// A line for standard error. If that fails, there is nowhere left to say so.
pub fn note(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, contents: &str) -> Result<()> {
    let write = || {
        // Renaming onto a link or a device would replace it.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        ensure!(target.is_file() || !target.exists(), "it is not a regular file");
        let folder = target
            .parent()
            .filter(|folder| folder.is_dir())
            .context("its folder does not exist")?;
        // Unlike `NamedTempFile::new_in`, this gives the file the usual permissions.
        let mut draft =
            tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
        draft.write_all(contents.as_bytes())?;
        draft.persist(&target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Rows of cells in right-aligned columns, under a bold first row.
pub fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let cells: Vec<String> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        let style = if index == 0 { BOLD } else { Style::new() };
        text += &format!("{style}{}{style:#}\n", cells.join("  "));
    }
    text
}
