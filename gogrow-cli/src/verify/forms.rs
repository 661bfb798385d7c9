//! Random functions that build a slice, to check that `scan` reports the forms that they run in.

use std::fs;

use anyhow::{Context, Result};
use fastrand::Rng;
use gogrow::{Arch, Query, Release, Slice};

use super::case::Case;
use super::generate::append;
use super::pick;
use crate::flags::BuildFlags;
use crate::go::Toolchain;
use crate::output::note;
use crate::scan::scan;

/// How often each function is made to append.
const TIMES: [usize; 9] = [0, 1, 2, 3, 4, 5, 7, 9, 33];

/// With `; ` between.
const ELEMENTS: &str =
    "int; int; byte; int16; [3]int32; string; *int; struct{ a int }; [3]*int; [4]int64; [5]int64";

/// The declaration, the slice's name, and the slice at the start. `T` is the element.
const STARTS: [(&str, &str, Slice); 15] = [
    ("var s []T", "s", Slice::NIL),
    ("var s []T", "s", Slice::NIL),
    ("var s []T", "s", Slice::NIL),
    ("s := []T{}", "s", Slice::NIL),
    ("s := []T{x, x, x}", "s", Slice::full(3)),
    ("s := make([]T, 0)", "s", Slice::NIL),
    ("s := make([]T, 0, 1)", "s", Slice { len: 0, cap: 1 }),
    ("s := make([]T, 1, 2)", "s", Slice { len: 1, cap: 2 }),
    ("", "param", Slice::NIL),
    ("", "result", Slice::NIL),
    ("defer func() {}()", "result", Slice::NIL),
    ("var h struct{ s []T }", "h.s", Slice::NIL),
    ("var h struct{ s []T; pad [4]int }", "h.s", Slice::NIL),
    ("h := new(struct{ s []T })", "h.s", Slice::NIL),
    ("var s []T; _ = len(*(&s))", "s", Slice::NIL),
];

const VALUES: [&str; 6] = ["x", "x", "x", "x", "x, x", "[]T{x}..."];

/// `S` is the slice.
const USES: [&str; 14] = [
    "",
    "",
    "",
    "",
    "seen += len(S)",
    "seen += cap(S)",
    "if len(S) > 0 { x = S[0] }",
    "for _, v := range S { x = v }",
    "seen += count(S)",
    "if S == nil { seen++ }",
    "seen += copy(make([]T, 1), S)",
    "if len(S) > 0 { p := &S[0]; x = *p }",
    "S = S[:len(S)]",
    "func() { seen += len(S) }()",
];

/// Each leaves the capacity in the result, or in `capacity`.
const HAND_OFFS: [&str; 8] = [
    "return S",
    "return S",
    "return S",
    "if times > 100 { return S }; return S",
    "t := S; capacity = cap(t); return nil",
    "capacity = cap(S); return nil",
    "kept = struct{ s []T }{S}; capacity = cap(kept.(struct{ s []T }).s); return nil",
    "out := new([]T); *out = S; kept = out; capacity = cap(*out); return nil",
];

const HEAD: &str = "package main

import \"fmt\"

var seen, capacity int
var kept interface{}

//go:noinline
func count[T any](s []T) int { return len(s) }
";

/// A program with one append on each of some lines.
pub struct Forms {
    pub source: String,
    /// For each function, the line of its append and the slice before it.
    functions: Vec<(usize, Slice)>,
}

impl Forms {
    pub fn new(seed: u64, count: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut source = HEAD.to_owned();
        let mut functions = Vec::new();
        let mut calls = String::new();
        let mut lines = HEAD.lines().count();
        let elements = Vec::from_iter(ELEMENTS.split("; "));
        for id in 0..count {
            let (declaration, slice, start) = pick(&mut rng, &STARTS);
            let mut pick = |choices: &[&'static str]| pick(&mut rng, choices);
            let element = pick(&elements);
            let values = pick(&VALUES);
            let hand_off = pick(&HAND_OFFS);
            let before = pick(&USES[..8]);
            let within = pick(&USES[..7]);
            let after = pick(&USES);
            let directive = pick(&["//go:noinline", "//"]);
            let (parameters, arguments) = match pick(&["plain", "plain", "generic"]) {
                "generic" => ("[T any]", "[T]"),
                _ => ("", ""),
            };
            let function = format!(
                "type T = {element}\n{directive}\n\
                 func build{id}{parameters}(param []T, times int) (result []T) {{ var x T; {declaration}; {before}; \
                 for i := 0; i < times; i++ {{ S = append(S, {values}); {within} }}; {after}; {hand_off} }}\n\
                 //go:noinline\n\
                 func run{id}(times int) int {{ capacity = 0; s := build{id}{arguments}(nil, times); return capacity + cap(s) }}\n"
            );
            functions.push((lines + 3, start));
            lines += function.lines().count();
            source += &function.replace('S', slice).replace('T', &format!("T{id}"));
            calls += &format!("run{id}, ");
        }
        let times = TIMES.map(|times| times.to_string()).join(", ");
        source += &format!(
            "func main() {{\n\tfor _, run := range []func(int) int{{{calls}}} {{\n\
             \t\tfor _, times := range []int{{{times}}} {{\n\t\t\tfmt.Println(run(times))\n\t\t}}\n\t}}\n}}\n"
        );
        Self { source, functions }
    }

    /// For each line that the program prints, the query that `scan` gives for it, if it can tell.
    pub fn cases(&self, go: &Toolchain, release: Release, arch: Arch) -> Result<Vec<Option<Case>>> {
        let file = go.scratch.join("forms.go");
        fs::write(&file, &self.source)?;
        let flags = BuildFlags { os: Some(go.usual_os(arch).to_owned()), tags: None };
        let sites = scan(release, &go.build(arch, &flags), &[&file.to_string_lossy()])?.sites;
        let mut cases = Vec::new();
        for (id, &(line, start)) in self.functions.iter().enumerate() {
            let site = sites.iter().find(|site| site.at.line == line);
            let copies = &site.context(format!("scan has missed the append in build{id}"))?.copies;
            let inlined = copies.iter().find(|copy| copy.function == format!("run{id}"));
            let keys = inlined.unwrap_or(&copies[0]).keys;
            if keys.query().is_none() {
                let function = self.source.lines().nth(line - 1).unwrap_or_default();
                note(&format!("scan cannot tell the form in: {function}"));
            }
            cases.extend(TIMES.map(|times| {
                let one = append(keys.elem?, start, keys.add.unwrap_or(1));
                let query = Query { times: Some(times), escape: Some(keys.escape?), ..one };
                Some(Case::query("forms that scan reports", query))
            }));
        }
        Ok(cases)
    }
}
