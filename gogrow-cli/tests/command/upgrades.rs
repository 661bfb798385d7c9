//! `gogrow scan --against`, with an old toolchain and with a saved scan.

use std::fs;
use std::path::Path;

use gogrow::Release::{self, Go1_18, Go1_21, Go1_24, Go1_25, Go1_26, Go1_27};
use tempfile::TempDir;

use crate::support::{exits, fields, folder_with, gogrow, newest, sites, testdata, tree, with_go};

fn saved_sample() -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/saved/scan-format-1.json"),
    )
    .unwrap()
}

/// Each of these programs behaves differently after the upgrade, or may.
#[test]
#[ignore = "needs GO_TREES"]
fn no_change_passes_against_a_toolchain_or_a_file() {
    let module = testdata("upgrades");
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("scan.json");
    for (package, old, new, expected) in [
        ("fork", Go1_24, Release::NEWEST, "is 1 in Go 1.24 and 4 in 1.27\nfork/main.go:8:12: "),
        ("pointer", Go1_24, Release::NEWEST, "\npointer/main.go:8:12: "),
        ("decoded", Go1_18, Go1_21, "is 4 in Go 1.18 and 1 in 1.21\ndecoded/main.go:8:16: "),
        ("reslice", Go1_21, Go1_24, "\nreslice/main.go:10:36: "),
        (
            "test",
            Go1_21,
            Go1_24,
            "\ntest/main_test.go:9:16: in TestRoom: []byte(string); look here first",
        ),
        ("generic", Go1_21, Go1_24, "no instance of this generic code:\ngeneric/lib.go:4:49: "),
    ] {
        let scan = |release, flags: &str| {
            with_go(&tree(release), &module, &format!("scan ./{package} {flags}"))
        };
        exits(0, &mut scan(old, &format!("--json -o {file:?}")));
        exits(0, &mut scan(old, &format!("--against {file:?} --check")));
        for against in [&tree(old), &file] {
            let report = exits(1, &mut scan(new, &format!("--against {against:?} --check")));
            assert!(report.contains(expected) && report.contains("Not covered: "), "{report}");
        }
    }
}

/// Real Go gives each of these programs other capacities after the upgrade.
#[test]
#[ignore = "needs GO_TREES"]
fn no_change_in_the_standard_library_passes() {
    let module = testdata("library");
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("scan.json");
    for (package, old, new, expected) in [
        ("base64", Go1_26, Go1_27, "at length 1 the capacity is 3 in Go 1.26 and 8 in 1.27"),
        (
            "collect",
            Go1_24,
            Go1_25,
            "slices.Collect: for 1 element, with the result local, the capacity is 1 in",
        ),
        ("regexp", Go1_26, Go1_27, "is 10 in Go 1.26 and 4 in 1.27\nregexp/main.go:5:64: "),
        ("regexp", Go1_27, Go1_26, "is 4 in Go 1.27 and 10 in 1.26"),
        ("proc-file", Go1_24, Go1_25, "for a file in /proc the capacity is 512 in Go 1.24 and 896"),
        ("envelope", Go1_18, Go1_21, "only the running program knows:\nenvelope/main.go:12:16: "),
        ("initializer", Go1_18, Go1_21, "works this out ahead"),
    ] {
        let scan = |release, flags: &str| {
            with_go(&tree(release), &module, &format!("scan ./{package} {flags}"))
        };
        exits(0, &mut scan(old, &format!("--json -o {file:?}")));
        exits(0, &mut scan(old, &format!("--against {file:?} --check")));
        let report = exits(1, &mut scan(new, &format!("--against {file:?} --check")));
        assert!(report.contains(expected), "{report}");
        assert_eq!(exits(1, &mut scan(new, &format!("--against {:?} --check", tree(old)))), report);
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn a_call_is_a_finding_only_if_it_can_grow_something_and_else_is_named() {
    let source = r#"package p
import ("bytes"; "encoding/xml"; "fmt"; "io"; "os"; "path/filepath"; "strings")
func ToFile() { fmt.Fprintln(os.Stderr, []int{1}) }
func ToBuffer(b *bytes.Buffer) { fmt.Fprintln(b, 1) }
func ToAny(w io.Writer) { fmt.Fprintln(w, 1) }
func NoSlice() { xml.Unmarshal(nil, new(struct{ N int })) }
func Slice() { xml.Unmarshal(nil, new(struct{ N []int })) }
func Steady() { strings.Fields(""); strings.Fields(" "); filepath.Glob(""); strings.ToUpper("") }
"#;
    let test = "package p\nimport \"strings\"\nvar split = strings.SplitN\n";
    let module =
        folder_with(&[("go.mod", "module p\ngo 1.18\n"), ("p.go", source), ("a_test.go", test)]);
    let scan = || with_go(&tree(Go1_21), &module, &format!("scan --against {:?}", tree(Go1_18)));
    assert_eq!(fields(&sites(&mut scan()), "declaration"), ["init", "ToBuffer", "ToAny", "Slice"]);
    let report = exits(0, &mut scan());
    assert!(report.contains("a slice: path/filepath.Glob (1), strings.Fields (2).\n"), "{report}");
    assert!(report.contains("in ToAny: fmt.Fprintln\n    fmt.Fprintln(w, 1)\n"), "{report}");
    assert!(report.find("a_test.go") > report.rfind("p.go"), "{report}");
}

#[test]
#[ignore = "needs GO_TREES"]
fn a_package_that_is_left_out_is_refused_unless_it_is_gone() {
    let module = folder_with(&[
        ("go.mod", "module m\ngo 1.18\n"),
        ("p.go", "package p\n"),
        ("sub/sub.go", "package sub\nfunc F(s []int) []int { return append(s, 1) }\n"),
    ]);
    let run = |status, flags: &str| {
        exits(status, &mut with_go(&newest(), &module, &format!("scan {flags}")))
    };
    run(0, "./... --json -o saved.json");
    assert!(run(2, "--against saved.json --check").contains("leaves out m/sub"));
    assert!(
        run(1, "./... --against saved.json --check --arch 386").contains("architecture was amd64")
    );
    fs::remove_dir_all(module.path().join("sub")).unwrap();
    assert!(run(0, "--against saved.json --check").contains("gone: m/sub: in F: append(s, 1)"));
}

#[test]
#[ignore = "needs GO_TREES"]
fn a_site_keeps_its_name_in_every_release() {
    let source = "package p\ntype T struct{ a [9]int }\nvar all []T\n\
        func F() { all = append(all, T{}, T{a: [9]int{1}}, func() T { return T{} }()) }\n";
    let module = folder_with(&[("go.mod", "module p\ngo 1.18\n"), ("p.go", source)]);
    exits(
        0,
        &mut with_go(&newest(), &module, &format!("scan --check --against {:?}", tree(Go1_18))),
    );
}

const BEFORE: &str = "package p
type T struct{ a int }
var all []T
func Generic[E any](s []E) []E { return append(s, s...) }
func one(s []int) []int { return append(s, 1) }
func F() int {
	var s []int
	s = append(s, 1)
	s = append(s, 1)
	all = append(all, T{})
	return cap(s)
}
func G() int { return cap(one(nil)) }
";

#[test]
#[ignore = "needs GO_TREES"]
fn only_an_edit_that_changes_a_capacity_raises_an_alarm() {
    let module = folder_with(&[("go.mod", "module p\ngo 1.18\n"), ("p.go", BEFORE)]);
    let scan = |flags: &str| with_go(&newest(), &module, &format!("scan {flags}"));
    exits(0, &mut scan("--json -o saved.json"));
    let saved = fs::read_to_string(module.path().join("saved.json")).unwrap();
    fs::write(module.path().join("printed.json"), exits(0, &mut scan("--json"))).unwrap();
    fs::write(module.path().join("p.go"), BEFORE.replace("var all", "\n// Moved.\nvar all"))
        .unwrap();
    assert_eq!(exits(0, &mut scan("--json -o -")), saved);

    for (from, to, changed_lines) in [
        ("var all", "\n// One more line.\nvar all", &[][..]),
        ("\tvar s []int\n", "\tvar s []int\n\n", &[]),
        (
            "\tvar s []int\n",
            "\t{ var b []byte; b = append(b, 1); println(b) }\n\tvar s []int\n",
            &[],
        ),
        ("\tall = append(all, T{})\n", "", &[]),
        ("func G()", "func H() []int { return one(nil) }\nfunc G()", &[]),
        ("func F", "func Other[E any](s []E) []E { return append(s, s...) }\nfunc F", &[]),
        ("a int }", "a, b, c int }", &["10"]),
        ("return cap(s)", "kept = &s; return cap(s) }\nvar kept any\nfunc init() {", &["8"]),
        ("return cap(one(nil)) }", "kept = one(nil); return 0 }\nvar kept []int", &["5"]),
    ] {
        fs::write(module.path().join("p.go"), BEFORE.replace(from, to)).unwrap();
        for file in ["saved.json", "printed.json"] {
            let found = sites(&mut scan(&format!("--against {file}")));
            assert_eq!(fields(&found, "line"), changed_lines, "{file}: {to}");
        }
    }
    exits(1, &mut scan("--against saved.json --check"));
    exits(0, &mut scan("--json -o saved.json"));
    exits(0, &mut scan("--against saved.json --check"));
}

#[test]
#[ignore = "needs GO_TREES"]
fn a_saved_scan_audits_the_commit_that_raises_go_mod() {
    let module = folder_with(&[("go.mod", "module p\ngo 1.24\n"), ("p.go", "package p\n")]);
    exits(0, &mut with_go(&tree(Go1_24), &module, "scan --json -o saved.json"));
    fs::write(module.path().join("go.mod"), "module p\ngo 1.27\n").unwrap();
    fs::write(module.path().join("p.go"), BEFORE).unwrap();
    let against = |status, old: &Path| {
        exits(status, &mut with_go(&newest(), &module, &format!("scan --check --against {old:?}")))
    };
    assert!(
        against(2, &tree(Go1_24)).contains("go.mod asks for Go 1.27, so Go 1.24 cannot build this")
    );
    assert!(against(2, &newest().join("bin/..")).contains("the Go that builds your code now"));
    // The file is older than all of these sites.
    assert!(against(1, Path::new("saved.json")).contains("on the old Go first:\np.go:"));
}

/// The sample stays as gogrow 0.3.0 wrote it, with Go 1.21.
#[test]
#[ignore = "needs GO_TREES"]
fn what_an_earlier_release_saved_still_serves() {
    let as_an_editor_saves_it = format!("\u{feff}{}", saved_sample().replace('\n', "\r\n"));
    let folder = folder_with(&[("scan.json", &as_an_editor_saves_it)]);
    let flags = format!("scan ./... --against {:?}", folder.path().join("scan.json"));
    let changes = |release| {
        fields(&sites(&mut with_go(&tree(release), testdata("upgrades"), &flags)), "file")
    };
    assert_eq!(changes(Go1_21), [""; 0]);
    assert_eq!(
        changes(Go1_24),
        ["generic/lib.go", "generic/lib.go", "reslice/main.go", "test/main_test.go"]
    );
    let refusal = exits(2, &mut with_go(&newest(), testdata("sites/pgo"), &flags));
    assert!(refusal.contains("is a scan of other packages"), "{refusal}");
}

#[test]
fn a_damaged_or_foreign_file_is_refused_with_the_cause() {
    let sample = saved_sample();
    for (text, cause) in [
        (sample.clone(), "no working `go` on PATH"),
        (sample[..sample.len() / 2].into(), "EOF while parsing"),
        (sample.replacen('\n', "\n<<<<<<< HEAD\n", 1), "line 2 is a merge-conflict marker"),
        (String::new(), "no JSON array"),
        ("{}".into(), "no JSON array"),
        ("[]".into(), "it is empty"),
        (r#"[{"name": "other"}]"#.into(), "has no `format`"),
        (sample.replace(r#""format":1"#, r#""format":3"#), "it has format 3"),
        (sample.replacen(r#""line":8,"#, "", 1), "entry 1: missing field `line`"),
        (sample.replacen(r#""elem":8,"#, "", 1), "entry 1: its keys are missing"),
        (sample.replacen(r#""heap""#, r#""stack""#, 1), "entry 1: unknown escape"),
        (sample.replacen(r#""1.21""#, r#""1.22""#, 1), "entry 2: it is for another Go"),
        (sample.replace(r#""1.21""#, r#""1.99""#), "unknown Go release"),
        (sample.replacen(r#""line""#, r#""old":{},"line""#, 1), "the output of a comparison"),
    ] {
        let folder = folder_with(&[("scan.json", &text)]);
        let mut command = gogrow("scan --against scan.json --check");
        let message = exits(2, command.current_dir(&folder).env("PATH", folder.path()));
        assert!(message.contains(cause), "{message}");
    }
}
