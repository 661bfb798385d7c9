//! The command, beside an empty Rust program.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::measure::{best_of, duration, header, output, seconds};
use crate::scratch::{CHECKOUT, Scratch, goroot};

fn gogrow() -> PathBuf {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("command");
    let mut build = Command::new(env!("CARGO"));
    output(
        build
            .args(["build", "--release", "--package=gogrow-cli"])
            .current_dir(CHECKOUT)
            .env("CARGO_TARGET_DIR", &target),
    );
    target.join("release/gogrow")
}

pub fn run() {
    let gogrow = gogrow();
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
        let program = if index == 0 { empty.path("target/release/user") } else { gogrow.clone() };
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

/// `layout` and `scan`, beside the compilation that they ask for. Each round changes the source, so
/// that Go's cache does not answer.
pub fn with_go() {
    let (gogrow, module) = (gogrow(), Scratch::go_module());
    header(&["command", "types and functions", "Go alone", "with gogrow"]);
    for count in [200, 2000] {
        let function = |n| {
            format!(
                "type T{n} struct{{ at time.Time; n [{n}]int8 }}\n\
                 func F{n}(all []T{n}) (s []T{n}) {{ for _, t := range all {{ s = append(s, t) }}; return }}\n"
            )
        };
        let source = format!(
            "package peer\nimport \"time\"\n{}",
            (0..count).map(function).collect::<String>()
        );
        let types: Vec<String> = (0..count).map(|n| format!(".T{n}")).collect();
        for (name, arguments, shown) in
            [("layout", &types[..], "-gcflags="), ("scan", &[], "-gcflags=-W -d=append")]
        {
            let best = best_of(5, 2, |contender| {
                module.write("peer.go", &format!("{source}const Round = {}\n", fastrand::u32(..)));
                let mut command = module.go();
                command.args(["build", shown]).stderr(Stdio::null());
                if contender == 1 {
                    command = Command::new(&gogrow);
                    command
                        .arg(name)
                        .args(arguments)
                        .arg("--goroot")
                        .arg(goroot())
                        .current_dir(module.path(""));
                }
                seconds(|| output(command.env("CGO_ENABLED", "0")))
            });
            println!(
                "| `{name}` | {count} | {} | {} ({:.2}×) |",
                duration(best[0]),
                duration(best[1]),
                best[1] / best[0]
            );
        }
    }
}
