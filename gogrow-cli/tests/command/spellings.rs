//! Odd but valid ways to write and to place a site, against what the programs really print.
//!
//! Each case has a function `runN`, which runs one site once and gives the capacity: an append to nil,
//! or a conversion of ten letters. The comment `/*siteN*/` marks the site's parenthesis.

use std::collections::BTreeMap;

use fastrand::Rng;
use gogrow::Release;
use serde_json::Value;

use crate::support::{exits, folder_with, go, sites, trees, with_go};

const ELEMENTS: [&str; 9] = [
    "int",
    "byte",
    "string",
    "[3]int16",
    "struct{ a int32; b bool }",
    "struct{ a byte `x:\" IsDDD esc(no) \"` }",
    "struct{ p *int; s struct{ a int64; b bool }; c bool }",
    "[5]int64",
    "func(int) bool",
];

/// `@` is the mark, `s` a nil slice and `x` an element.
const APPENDS: [&str; 7] = [
    "append@(s, x)",
    "append@(\ns,\nx,\nx,\n)",
    "append /* append( */ @(s, x, x, x)",
    "append@(s[:0], x)",
    "(append)@(s, x)",
    "((append))@((s), (x))",
    "append@(func() ([]$T, $T) { return s, x }())",
];

/// `t` is a string, and `$T` is `byte` or `rune`.
const CONVERSIONS: [&str; 8] = [
    "[]$T@(t)",
    "([]$T)@(t)",
    "[ ] $T @(\nt,\n)",
    "[]$T@(t[:4] + t[4:])",
    "[]$T@(\"01234\" + \"56789\")",
    "[]$T@(ten)",
    "Named#@(t)",
    "[]$T@(string([]byte(t)))",
];

const VARIABLES: &str = "var s []$T; var x $T; t := Text; _, _, _ = s, x, t";

/// The code for the package `lib`, and for `main`. `$V` declares the variables, `$E` is the site,
/// `$U` gives the capacity of `r`, and `$W` is wider than the compiler counts.
const PLACEMENTS: [(&str, &str); 15] = [
    ("", "func run#() int { $V; r := $E; $U }"),
    ("", "func run#() int { $V; if false { s = append(s, x) }; r := $E; $U }"),
    ("", "func run#() int { $V; goto work; s = append(s, x)\nwork:\nr := $E; $U }"),
    ("", "func run#() int { $V; f := func() int { r := $E; $U }; Kept = f; return f() }"),
    ("", "func run#() (n int) { $V; defer func() { n = cap($E) }(); return }"),
    ("", "func run#() int { $V; $W Kept = append([]int8(nil), 1); Kept = []byte(t); r := $E; $U }"),
    ("", "func run#() int { $V; $W r := $E; Kept = append([]int8(nil), 1); Kept = []byte(t); $U }"),
    ("", "var v# = func() int { $V; r := $E; $U }()\nfunc run#() int { return v# }"),
    ("", "//line other.y:7\nfunc run#() int { $V; r := $E; $U }"),
    (
        "",
        "type m# int\nfunc (m#) get() []$T { $V; return $E }\nfunc run#() int { r := m#(0).get(); $U }",
    ),
    ("func F#() []$T { $V; return $E }", "func run#() int { r := lib.F#(); $U }"),
    (
        "func F#() func() int { return func() int { $V; r := $E; $U } }",
        "func run#() int { return lib.F#()() }",
    ),
    (
        "func F#[$T any](s []$T, x $T) []$T { return $A }",
        "func run#() int { $V; Kept = lib.F#(nil, [2]int8{}); r := lib.F#(s, x); $U }",
    ),
    (
        "type S#[$T any] struct{}\nfunc (S#[$T]) Get(s []$T, x $T) []$T { return $A }\n\
         func G#[U any](x U) int { return cap(S#[struct{ u U }]{}.Get(nil, struct{ u U }{x})) }",
        "func run#() int { var x $T; return lib.G#(x) }",
    ),
    (
        "",
        "func g#[S ~[]$T, $T any](s S, x $T) S { return $A }\nfunc run#() int { $V; r := g#(s, x); $U }",
    ),
];

const USES: [&str; 3] =
    ["return cap(r)", "r[0] = r[len(r)-1]; return cap(r)", "Kept = r; return cap(r)"];

const SHARED: &str = "var Text = \"0123456789\"\nconst ten = \"0123456789\"\nvar Kept any\n";

/// The files by their names. `twin` has the files of `lib` with other elements, so that the two have
/// sites at equal positions, and both are inlined into `main`.
fn module(release: Release, seed: u64, count: usize) -> BTreeMap<&'static str, String> {
    let mut rng = Rng::with_seed(seed);
    // The last three spellings crash some compilers before Go 1.22.
    let appends = &APPENDS[..if release < Release::Go1_22 { 4 } else { APPENDS.len() }];
    let mut lib = String::new();
    let mut twin_types = String::new();
    let mut types = String::new();
    let mut programs = [String::new(), String::new()];
    let mut calls = String::new();
    let mut twins = String::new();
    for id in 0..count {
        let (in_lib, in_main) = PLACEMENTS[id % PLACEMENTS.len()];
        let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
        let is_append =
            in_lib.contains("$A") || in_main.contains("$A") || pick(&["a", "a", ""]) == "a";
        let (site, element) = if is_append {
            (pick(appends), pick(&ELEMENTS))
        } else {
            (pick(&CONVERSIONS), pick(&["byte", "byte", "rune"]))
        };
        let usage = pick(&USES);
        let wide = format!("/*{}*/", " ".repeat(260));
        let fill = |text: &str| {
            let parts =
                [("$V", VARIABLES), ("$E", site), ("$A", site), ("$U", usage), ("$W", &wide)];
            let text =
                parts.iter().fold(text.to_owned(), |text, (name, part)| text.replace(name, part));
            text.replace("$T", "T#").replace('@', "/*site#*/").replace('#', &id.to_string()) + "\n"
        };
        lib += &fill(in_lib);
        programs[usize::from(rng.bool())] += &fill(in_main);
        types += &fill(&format!("type $T = {element}\ntype Named# []$T"));
        twin_types += &fill(&format!(
            "type $T = {}\ntype Named# []$T",
            if is_append { "int16" } else { element }
        ));
        if in_lib.starts_with("func F#()") {
            twins += &format!("Kept = twin.F{id}()\n");
        }
        calls += &format!("fmt.Println(run{id}())\n");
    }
    let [main, test] = programs;
    let imports = "package main\nimport \"m/lib\"\nvar _ = lib.Text\n";
    BTreeMap::from([
        ("go.mod", "module m\ngo 1.18\n".into()),
        ("lib/code.go", format!("package lib\n{lib}")),
        ("lib/types.go", format!("package lib\n{SHARED}{types}")),
        ("twin/code.go", format!("package twin\n{}", lib.replace("/*site", "/*twin"))),
        ("twin/types.go", format!("package twin\n{SHARED}{twin_types}")),
        ("code.go", format!("{imports}{main}")),
        ("code_test.go", format!("{imports}{test}")),
        (
            "types.go",
            format!("package main\nimport \"m/twin\"\n{SHARED}{types}func main() {{\n{twins}}}\n"),
        ),
        (
            "main_test.go",
            format!(
                "package main\nimport (\"fmt\"; \"testing\")\nfunc TestMain(*testing.M) {{\n{calls}}}\n"
            ),
        ),
    ])
}

/// The file, the line and the column just after `mark`.
fn place_of(mark: &str, files: &BTreeMap<&str, String>) -> (String, usize, usize) {
    let found =
        files.iter().find_map(|(name, text)| Some((name, &text[..text.find(mark)? + mark.len()])));
    let (name, before) = found.unwrap();
    (name.to_string(), before.lines().count(), before.lines().last().unwrap().len() + 1)
}

fn check(release: Release, root: &std::path::Path, seed: u64, count: usize) {
    let files = module(release, seed, count);
    let folder =
        folder_with(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_str()))));
    let listed = sites(&mut with_go(root, &folder, "scan ./..."));
    let printed = exits(0, go(root, &folder).args(["test", "-vet=off"]));
    assert_eq!(printed.lines().count(), count + 1);

    for (id, real) in printed.lines().take(count).enumerate() {
        let (file, line, column) = place_of(&format!("/*site{id}*/"), &files);
        let context =
            format!("{root:?}, seed {seed}: {}", files[&*file].lines().nth(line - 1).unwrap());
        let is_here = |site: &&Value| {
            site["file"] == file && site["line"] == line && site["column"] == column
        };
        let copies =
            Vec::from_iter(listed.iter().filter(is_here).filter(|site| site["type"] != "[2]int8"));
        // The copy that runs is the one that is inlined furthest out.
        let runs =
            ["m.TestMain".into(), format!("m.run{id}"), format!("m/lib.G{id}"), "m.init".into()]
                .iter()
                .find_map(|caller| {
                    copies.iter().find(|copy| {
                        copy["callers"].as_array().unwrap().contains(&caller.as_str().into())
                    })
                });
        let copy = runs.or(copies.first()).unwrap_or_else(|| panic!("not listed: {context}"));
        let index = if copy["op"] == "append" { 0 } else { 2 };
        assert_eq!(copy["capacities"][index].to_string(), real, "{context}\n{copy}");
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn each_site_is_listed_with_the_capacity_that_it_gives() {
    let seed = std::env::var("SEED").map_or(17, |seed| seed.parse().unwrap());
    for (release, root) in trees().into_iter().filter(|(release, _)| *release >= Release::Go1_18) {
        check(release, &root, seed + u64::from(release.minor()), 300);
    }
}
