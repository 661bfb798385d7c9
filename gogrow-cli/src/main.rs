//! The `gogrow` command. It turns flags into questions for the library, and the answers into text.
//!
//! Every capacity comes from the library. To find the keys of real code, `scan` also follows some of
//! the compiler's own decisions: see `scan/lister/layout.go` and `scan/compiler/form.rs`.

mod chart;
mod commands;
mod destination;
mod flags;
mod go;
mod layout;
mod output;
mod scan;
mod verify;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

/// The exact capacity that Go gives a slice, and why
#[derive(Parser)]
#[command(name = "gogrow", version, after_help = HELP_FOOTER)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const HELP_FOOTER: &str = "\
Examples:
  gogrow cap --elem 8 --old 300
  gogrow explain --elem string --old 300
  gogrow compare --elem int --old 1024
  gogrow scan ./...

Exit status: 0 fine, 1 a check found a difference, 2 bad input or a call on which Go panics.";

fn main() -> ExitCode {
    Cli::parse().command.run().and_then(output::Report::print).unwrap_or_else(|error| {
        output::print_error(&error);
        ExitCode::from(2)
    })
}
