//! Recording every growth of a real Go program.

use std::fs;
use std::process::{Command, Stdio};

use crate::measure::output;
use crate::scratch::{Scratch, goroot};

/// The arguments of one call of `growslice`. It is compact, so that memory is not what is timed.
#[derive(Clone, Copy)]
pub struct Growth {
    pub size: u32,
    pub len: u32,
    pub cap: u32,
    pub add: u32,
    pub pointers: bool,
}

/// A line in `growslice` that every growth of elements with a size passes.
const LANDMARK: &str = "\tnewcap := nextslicecap(newLen, oldCap)\n";
const REPORT: &str = "\tprintln(\"grows\", et.Size_, oldLen, oldCap, num, et.Pointers())\n";

/// Each program's name and growths. An overlay adds the report, so the Go tree stays as it is.
pub fn record() -> Vec<(&'static str, Vec<Growth>)> {
    let folder = Scratch::go_module();
    let root = fs::canonicalize(goroot()).unwrap();
    let original = root.join("src/runtime/slice.go");
    let patched = folder.path("slice.txt");
    let source = fs::read_to_string(&original).unwrap();
    assert!(source.contains(LANDMARK));
    folder.write("slice.txt", &source.replacen(LANDMARK, &format!("{REPORT}{LANDMARK}"), 1));
    folder.write("overlay.json", &format!("{{\"Replace\": {{{original:?}: {patched:?}}}}}"));
    folder.write("workload.go", include_str!("workload.go"));

    let root = root.to_str().unwrap();
    let programs = [
        ("type-checking Go source", ".", ["types", root]),
        ("indexing text, with JSON", ".", ["text", root]),
        ("gofmt", "cmd/gofmt", ["-l", &format!("{root}/src/net")]),
    ];
    let record = |(name, package, arguments): (_, &str, [&str; 2])| {
        output(
            folder
                .go()
                .args(["build", "-overlay=overlay.json", "-o=program", package])
                .env("GOROOT", root),
        );
        let mut program = Command::new(folder.path("program"));
        program.args(arguments).envs([("GOROOT", root), ("GOMAXPROCS", "1"), ("CGO_ENABLED", "0")]);
        let printed = program.stdout(Stdio::null()).output().unwrap();
        assert!(printed.status.success());
        (name, String::from_utf8_lossy(&printed.stderr).lines().filter_map(parse).collect())
    };
    programs.into_iter().map(record).collect()
}

fn parse(line: &str) -> Option<Growth> {
    let ["grows", size, len, cap, add, pointers] = line.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let [size, len, cap, add] = [size, len, cap, add].map(|number| number.parse().unwrap());
    Some(Growth { size, len, cap, add, pointers: pointers == "true" })
}
