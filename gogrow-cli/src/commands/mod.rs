//! One module for each command.

mod cap;
mod compare;
mod completions;
mod explain;
mod layout;
mod max;
mod plot;
mod scan;
mod tables;
mod trace;

use anyhow::Result;
use clap::Subcommand;
use clap_complete::Shell;

use crate::flags::Question;
use crate::output::Report;
use crate::verify::Verify;

#[derive(Subcommand)]
pub enum Command {
    /// Print the capacity
    #[command(after_help = cap::EXAMPLES)]
    Cap(Question),
    /// Print the largest capacity that Go can give: the bound for a buffer
    Max(max::Max),
    /// Show step by step how Go reaches the capacity
    #[command(after_help = explain::EXAMPLES)]
    Explain(Question),
    /// List each growth in a run of appends, and what the run costs
    #[command(after_help = trace::EXAMPLES)]
    Trace(Question),
    /// Compare one query across releases and architectures
    Compare(compare::Compare),
    /// Draw growth against the old capacity, as SVG
    Plot(plot::Plot),
    /// Print the size classes, or check those of a checkout
    Tables(tables::Tables),
    /// Check gogrow's answers against a real Go toolchain
    Verify(Verify),
    /// Give the size and pointers of Go types, as macro keys or as Rust constants
    Layout(layout::LayoutOf),
    /// List the appends, conversions and library calls in your Go code, or check an upgrade
    Scan(scan::Scan),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gogrow completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

impl Command {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Cap(question) => question.report(cap::ask),
            Self::Max(command) => command.run(),
            Self::Explain(question) => question.report(explain::ask),
            Self::Trace(question) => question.report(trace::ask),
            Self::Compare(command) => command.run(),
            Self::Plot(command) => command.run(),
            Self::Tables(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Layout(command) => command.run(),
            Self::Scan(command) => command.run(),
            Self::Completions { shell } => completions::run(shell),
        }
    }
}
