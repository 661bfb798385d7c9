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

/// `layout`, beside the compilation that it asks for. Each round changes the source, so that Go's
/// cache does not answer.
pub fn layout() {
    let gogrow = gogrow();
    let module = Scratch::go_module();
    header(&["types", "Go alone", "`layout`"]);
    for count in [200, 2000] {
        let declare = |n| format!("type T{n} struct{{ at time.Time; n [{n}]int8 }}\n");
        let source = format!(
            "package peer\nimport \"time\"\n{}",
            String::from_iter((0..count).map(declare))
        );
        let best = best_of(5, 2, |contender| {
            module.write("peer.go", &format!("{source}const Round = {}\n", fastrand::u32(..)));
            let mut command = module.go();
            command.arg("build");
            if contender == 1 {
                command = Command::new(&gogrow);
                command.arg("layout").args((0..count).map(|n| format!(".T{n}")));
                command.arg("--goroot").arg(goroot()).current_dir(module.path(""));
            }
            seconds(|| output(command.env("CGO_ENABLED", "0")))
        });
        let alone = duration(best[0]);
        let ours = duration(best[1]);
        println!("| {count} | {alone} | {ours} ({:.2}×) |", best[1] / best[0]);
    }
}

/// `scan` of real packages with their tests, beside the compiler with and without the flags that
/// make it print. Each starts on an empty build cache.
pub fn scan() {
    let gogrow = gogrow();
    let module = Scratch::go_module();
    header(&["packages", "plain build", "build that prints", "`scan`", "`scan` again"]);
    for pattern in ["text/template", "go/..."] {
        let time = |command: &mut Command, cache: &str| {
            command.env("GOCACHE", module.path(cache)).env("CGO_ENABLED", "0");
            seconds(|| output(command.arg(pattern).stderr(Stdio::null())))
        };
        let build = |flags| {
            let arguments = ["list", "-export", "-deps", "-test", flags];
            time(module.go().args(arguments), &format!("cache{}", fastrand::u32(..)))
        };
        let plain = build("-gcflags=");
        let printing = build("-gcflags=-W -d=append");
        let cache = format!("cache{}", fastrand::u32(..));
        let [cold, warm] = [(); 2].map(|()| {
            let mut scan = Command::new(&gogrow);
            time(scan.args(["scan", "--goroot"]).arg(goroot()).current_dir(module.path("")), &cache)
        });
        let ratios = format!("{:.2}× and {:.2}×", cold / plain, cold / printing);
        let [plain, printing, cold, warm] = [plain, printing, cold, warm].map(duration);
        println!("| `{pattern}` | {plain} | {printing} | {cold} ({ratios}) | {warm} |");
    }
}

/// `scan --against --check` where many functions inline one helper, beside `scan` alone. Go's cache
/// has the build.
pub fn against() {
    let gogrow = gogrow();
    let module = Scratch::go_module();
    header(&["callers", "`scan`", "with `--against`"]);
    for count in [1000, 10_000] {
        let caller = |n| format!("func F{n}() int {{ kept = one(kept); return cap(one(nil)) }}\n");
        let helper =
            "package peer\nvar kept []int\nfunc one(s []int) []int { return append(s, 1) }\n";
        module.write("peer.go", &(helper.to_owned() + &String::from_iter((0..count).map(caller))));
        let flags = [["--json", "-o", "saved.json"], ["--check", "--against", "saved.json"]];
        let best = best_of(5, flags.len(), |index| {
            let mut scan = Command::new(&gogrow);
            scan.args(["scan", "--goroot"]).arg(goroot()).args(flags[index]);
            seconds(|| output(scan.current_dir(module.path("")).env("CGO_ENABLED", "0")))
        });
        println!(
            "| {count} | {} | {} ({:.2}×) |",
            duration(best[0]),
            duration(best[1]),
            best[1] / best[0]
        );
    }
}
