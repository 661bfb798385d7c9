//! `gogrow completions`

use anyhow::Result;
use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use gogrow::Op;

use crate::output::Report;

pub fn run(shell: Shell) -> Result<Report> {
    // clap_complete puts values into its scripts without quoting them, and a shell would run the
    // `(string)` of a conversion. So only the operations that are plain words are offered.
    let is_plain = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '.');
    let plain = PossibleValuesParser::new(Op::ALL.iter().map(|op| op.name()).filter(is_plain));
    let mut command = crate::Cli::command().mut_subcommands(|subcommand| {
        subcommand.mut_args(|arg| {
            if arg.get_id() == "op" { arg.value_parser(plain.clone()) } else { arg }
        })
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "gogrow", &mut script);
    Ok(Report::new(String::from_utf8(script)?))
}
