//! The check after an edit, against what the programs really print.

use std::fs;

use fastrand::Rng;
use gogrow::Release;

use crate::support::{exits, folder_with, go, newest, sites, testdata, tree, trees, with_go};

/// Real Go gives `after` other capacities than `before`.
#[test]
#[ignore = "needs GO_TREES"]
fn an_edit_that_changes_a_capacity_fails_against_either_format() {
    for case in [
        "inline-lost",
        "two-calls-one-caller",
        "json-field",
        "same-text",
        "renamed-and-grown",
        "stale-file",
    ] {
        let (old, new) = if case == "stale-file" {
            (tree(Release::Go1_21), tree(Release::Go1_24))
        } else {
            (newest(), newest())
        };
        let source =
            |side| fs::read_to_string(testdata(&format!("edits/{case}/{side}/main.go"))).unwrap();
        let module =
            folder_with(&[("go.mod", "module cases\ngo 1.18\n"), ("main.go", &source("before"))]);
        exits(0, &mut with_go(&old, &module, "scan --json -o 2.json"));
        let printed = exits(0, &mut with_go(&old, &module, "scan --json"));
        // Without sites, format 1 holds only the Go.
        let no_sites = r#"[{"go":"1.21","arch":"amd64","format":1}]"#;
        let format_1 = if case == "stale-file" { no_sites } else { &printed };
        fs::write(module.path().join("1.json"), format_1).unwrap();
        for (side, root, status) in [("before", &old, 0), ("after", &new, 1)] {
            fs::write(module.path().join("main.go"), source(side)).unwrap();
            exits(status, &mut with_go(root, &module, "scan --check --against 1.json"));
            exits(status, &mut with_go(root, &module, "scan --check --against 2.json"));
        }
    }
}

/// Small programs, in which `#` is the program's number. An edit picks another choice between `«` and `»`.
/// None changes a site's declaration or text, or how many elements it is given.
const PROGRAMS: [&str; 6] = [
    "type T# «int|int32|struct{ a, b int }|struct{ a int; p *int }|[5]int64»
    «|//go:noinline»
    func one#() []T# { «|defer func() {}();» var s []T#; var x T#; return append(s, x) }
    func run#() []int { a := one#(); b := one#(); c := one#(); «|kept = a|kept = b|kept = c»; «||kept = b»; return []int{cap(a), cap(b), cap(c)} }",
    "func run#() []int { var s []«int|int16|byte»; «|if never { s = append(s, 1) }»; s = append(s, 1); «||kept = s|kept = &s»; return []int{cap(s)} }",
    "type E# = «int|int32»
    «|//go:noinline»
    func build#(n int) []E# { var s []E#; for i := 0; i < n; i++ { s = append(s, 1); «||seen = cap(s)» }; «|if s == nil { seen++ }»; return s }
    func run#() []int { s := build#(3); «|kept = s»; return []int{cap(s), cap(build#(1))} }",
    "type Doc# struct { A []«int32|int64»; B []«int32|int64|int8»; C []«int32|int64» }
    func run#() []int { var d Doc#; json.Unmarshal([]byte(`{\"A\":[1],\"B\":[1],\"C\":[1]}`), &d); return []int{cap(d.A), cap(d.B), cap(d.C)} }",
    "«|//go:noinline»
    func bytes#(s string) []byte { return []byte(s) }
    func run#() []int { a := bytes#(text); b := bytes#(text); «|a[0]++|kept = a»; «|b[0]++|kept = b»; return []int{cap(a), cap(b)} }",
    "type T# «int|int32|string|[3]int»
    func add#[E any](s []E, x E) []E { «|defer func() {}();» return append(s, x) }
    func run#() []int { var x T#; a := add#(nil, x); b := add#(nil, int16(1)); «|kept = a|kept = b»; return []int{cap(a), cap(b)} }",
];

/// The program before and after an edit of one or two of its choices, which also moves its lines.
fn before_and_after(rng: &mut Rng, id: usize) -> [String; 2] {
    let program = PROGRAMS[id % PROGRAMS.len()].replace('#', &id.to_string());
    let pieces = Vec::from_iter(program.split(['«', '»']));
    let edited = [rng.usize(..pieces.len() / 2), rng.usize(..pieces.len() / 2)];
    let head = "package main\nimport \"encoding/json\"\nvar _ = json.Valid\n";
    let mut before = head.to_owned();
    let mut after = format!("{head}\n\n");
    for (index, piece) in pieces.iter().enumerate() {
        let choices = if index % 2 == 1 { Vec::from_iter(piece.split('|')) } else { vec![*piece] };
        let choice = choices[rng.usize(..choices.len())];
        before += choice;
        after += if edited.contains(&(index / 2)) {
            choices[rng.usize(..choices.len())]
        } else {
            choice
        };
    }
    [before, after].map(|source| source.replace("\n    ", "\n"))
}

#[test]
#[ignore = "needs GO_TREES"]
fn the_check_fails_wherever_a_random_edit_changes_a_capacity() {
    const COUNT: usize = 300;
    let seed = std::env::var("SEED").map_or(22, |seed| seed.parse().unwrap());
    for (release, root) in trees().into_iter().filter(|(release, _)| *release >= Release::Go1_24) {
        let mut rng = Rng::with_seed(seed + u64::from(release.minor()));
        let programs = Vec::from_iter((0..COUNT).map(|id| before_and_after(&mut rng, id)));
        let calls = String::from_iter((0..COUNT).map(|id| format!("run{id}, ")));
        let main = format!(
            "package main\nimport \"fmt\"\nvar kept any\nvar seen int\nvar never bool\nvar text = \"abc\"\n\
             func main() {{ for _, run := range []func() []int{{{calls}}} {{ fmt.Println(run()) }} }}\n"
        );
        let module = folder_with(&[("go.mod", "module m\ngo 1.18\n"), ("main.go", &main)]);
        let write_and_run = |side: usize| {
            for (id, sources) in programs.iter().enumerate() {
                fs::write(module.path().join(format!("p{id}.go")), &sources[side]).unwrap();
            }
            exits(0, go(&root, &module).args(["run", "."]))
        };
        let before = write_and_run(0);
        exits(0, &mut with_go(&root, &module, "scan --json -o saved.json"));
        let after = write_and_run(1);
        let findings = sites(&mut with_go(&root, &module, "scan --against saved.json"));

        let mut changed = 0;
        for (id, (old, new)) in before.lines().zip(after.lines()).enumerate() {
            let fails = findings.iter().any(|finding| finding["file"] == format!("p{id}.go"));
            let [before, after] = &programs[id];
            let was_only_moved = before.split_whitespace().eq(after.split_whitespace());
            assert!(
                fails || old == new,
                "{release}, seed {seed}: {old} and then {new}\n{before}\n{after}"
            );
            assert!(!fails || !was_only_moved, "{release}, seed {seed}: a false alarm\n{after}");
            changed += usize::from(old != new);
        }
        assert!(changed > COUNT / 10, "{changed}");
    }
}
