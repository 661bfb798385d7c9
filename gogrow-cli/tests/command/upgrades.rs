//! `gogrow scan --against`, with an old toolchain and with a saved scan.

use std::fs;
use std::path::Path;

use gogrow::Release::{self, Go1_18, Go1_21, Go1_24};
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
    assert_eq!(saved, exits(0, &mut scan("--json")));

    for (from, to, changed_lines) in [
        ("var all", "\n// One more line.\nvar all", &[][..]),
        ("\tvar s []int\n", "\tvar s []int\n\n", &[]),
        (
            "\tvar s []int\n",
            "\t{ var s []byte; s = append(s, 1); println(s) }\n\tvar s []int\n",
            &[],
        ),
        ("\tall = append(all, T{})\n", "", &[]),
        ("func G() int { return cap(one(nil)) }", "", &[]),
        ("func F", "func Other[E any](s []E) []E { return append(s, s...) }\nfunc F", &[]),
        ("a int }", "a, b, c int }", &["10"]),
        ("return cap(s)", "kept = &s; return cap(s) }\nvar kept any\nfunc init() {", &["8"]),
        ("return cap(one(nil)) }", "kept = one(nil); return 0 }\nvar kept []int", &["5"]),
    ] {
        fs::write(module.path().join("p.go"), BEFORE.replace(from, to)).unwrap();
        assert_eq!(
            fields(&sites(&mut scan("--against saved.json")), "line"),
            changed_lines,
            "{to}"
        );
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
    assert!(against(1, Path::new("saved.json")).contains("1 in Go 1.24 and 4 in 1.27\np.go:"));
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
        (sample.replace(r#""format":1"#, r#""format":2"#), "it has format 2"),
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
