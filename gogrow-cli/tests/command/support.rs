//! Running the command.

use std::process::{Command, Output};

pub fn gogrow(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gogrow"));
    command.args(shlex::split(arguments).unwrap()).env_remove("CLICOLOR_FORCE");
    command
}

/// Checks the exit status, and gives standard output, or standard error for status 2.
#[track_caller]
pub fn exits(status: i32, command: &mut Command) -> String {
    let Output { status: actual, stdout, stderr } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(actual.code(), Some(status), "{command:?}\n{stdout}\n{stderr}");
    if status == 2 { stderr } else { stdout }
}
