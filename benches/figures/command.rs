//! The command, beside an empty Rust program.

use std::path::Path;
use std::process::Command;

use crate::measure::{best_of, duration, header, output, seconds};
use crate::scratch::{CHECKOUT, Scratch};

pub fn run() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("command");
    let mut build = Command::new(env!("CARGO"));
    output(
        build
            .args(["build", "--release", "--package=gogrow-cli"])
            .current_dir(CHECKOUT)
            .env("CARGO_TARGET_DIR", &target),
    );
    let empty = Scratch::library("", "");
    empty.write("src/main.rs", "fn main() {}");
    output(empty.cargo("build").arg("--release"));

    let lines = [
        "cap --elem 8 --old 300",
        "explain --elem string --times 1000000",
        "compare --elem int --times 1000000000000",
        "plot --elem int --go 1.9.. --to 1000000000 -o plot.svg",
    ];
    let best = best_of(300, 1 + lines.len(), |index| {
        let program = if index == 0 {
            empty.path("target/release/user")
        } else {
            target.join("release/gogrow")
        };
        let mut command = Command::new(program);
        // Cargo's library path slows the start of both, and would flatter the ratio.
        command
            .args(index.checked_sub(1).map_or("", |line| lines[line]).split_whitespace())
            .env_remove("LD_LIBRARY_PATH");
        seconds(|| output(command.current_dir(empty.path(""))))
    });
    header(&["program", "time", "ratio"]);
    println!("| an empty Rust program | {} | 1.0× |", duration(best[0]));
    for (line, time) in lines.iter().zip(&best[1..]) {
        println!("| `gogrow {line}` | {} | {:.1}× |", duration(*time), time / best[0]);
    }
}
