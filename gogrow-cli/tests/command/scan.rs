//! `gogrow scan` and `--at`, against real toolchains. `verify` checks the forms at large.

use std::fs;
use std::process::Command;

use gogrow::Release;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{exits, folder_with, newest, tree, trees, with_go};

const STORE: &str = r#"package store

import "time"

type Record struct{ at time.Time; ok bool }
type Records []Record
type Stack[T any] struct{ items []T }

var Magic = []byte("static")

func init() { panic("never run") }

func (s *Stack[T]) Push(x T) { s.items = append(s.items, x) }
func Unused[T any](s []T, x T) []T { return append(s, x) } // append(in a comment)
func Join(a, b Records) Records { return append(a, b...) }

//go:noinline
func Build(n int) []int {
	var s []int
	for i := 0; i < n; i++ { s = append(s, i) }
	return s
}

func One(x int) []int { return append([]int(nil), x) }

func Two(a, b *[]int16) { *a = append(*a, 1, 2); *b = append(*b, 3) }

func Local() int {
	type point struct{ x, y int32 }
	var s []point
	s = append(s, point{})
	s = append(s, point{})
	return cap(s)
}

var Kept []byte

func Convert(a, b string) int {
	Kept = []byte(a)
	joined := []byte(a + b)
	joined[0]++
	read := []byte(b)
	runes := []rune("constant")
	return len(joined) + cap(read) + len(runes)
}

type Text []byte

func (t *Text) Write(s string) { *t = append(*t, s...) }
"#;

const MAIN: &str = r#"package main

import ("strings"; "example.com/shop/store")

func main() {
	new(store.Stack[int8]).Push(1)
	new(store.Stack[store.Record]).Push(store.Record{})
	println(cap(store.One(1)))
	new(strings.Builder).WriteString("an append that is inlined from elsewhere")
}
"#;

fn shop() -> TempDir {
    folder_with(&[
        ("go.mod", "module example.com/shop\ngo 1.18\n"),
        ("store/store.go", STORE),
        ("main.go", MAIN),
    ])
}

fn sites(command: &mut Command) -> Vec<Value> {
    serde_json::from_str(&exits(0, command.arg("--json"))).unwrap()
}

fn summary(sites: &[Value]) -> Vec<String> {
    let fields = |site: &Value| {
        ["line", "op", "elem", "pointers", "escape"]
            .map(|key| site[key].to_string().replace('"', ""))
            .join(" ")
    };
    let mut lines: Vec<String> = sites.iter().map(fields).collect();
    lines.sort();
    lines
}

#[test]
#[ignore = "needs GO_TREES"]
fn each_site_with_its_element_and_its_form() {
    let module = shop();
    for (release, root) in trees().into_iter().filter(|(release, _)| *release >= Release::Go1_18) {
        let since = |minor, form| if release.minor() >= minor { form } else { "heap" };
        let read_only = if release >= Release::Go1_22 { "read_only" } else { "local" };
        let mut expected = vec![
            "13 append 1 false heap".to_owned(),
            "13 append 32 true heap".into(),
            "14 append null null null".into(),
            "15 append 32 true heap".into(),
            format!("20 append 8 false {}", since(26, "moved")),
            "24 append 8 false heap".into(),
            "26 append 2 false heap".into(),
            "26 append 2 false heap".into(),
            format!("31 append 8 false {}", since(25, "local")),
            "32 append 8 false heap".into(),
            "39 []byte(string) 1 false heap".into(),
            "40 []byte(a + b) 1 false local".into(),
            format!("42 []byte(string) 1 false {read_only}"),
            "43 []rune(constant) 4 false local".into(),
            "49 append 1 false heap".into(),
            "9 []byte(constant) 1 false heap".into(),
        ];
        expected.extend((release >= Release::Go1_25).then(|| "24 append 8 false local".into()));
        expected.sort();
        let found = sites(&mut with_go(&root, &module, "scan ./..."));
        assert_eq!(summary(&found), expected, "{release}");
        assert!(found.iter().all(|site| site["file"] == "store/store.go"));
    }
    assert_eq!(fs::read_dir(&module).unwrap().count(), 3);
}

#[test]
#[ignore = "needs GO_TREES"]
fn the_way_a_file_is_saved_changes_nothing() {
    let module = shop();
    let scan = || sites(&mut with_go(&newest(), &module, "scan ./..."));
    let clean = scan();
    fs::write(
        module.path().join("store/store.go"),
        format!("\u{feff}{}", STORE.replace('\n', "\r\n")),
    )
    .unwrap();
    assert_eq!(scan(), clean);
}

#[test]
#[ignore = "needs GO_TREES"]
fn the_users_flags_decide_on_the_buffer() {
    let module = shop();
    for (flags, escape) in [
        ("-gcflags=-l", json!("local")),
        ("-gcflags=-N", json!("heap")),
        ("-race", json!("heap")),
        ("-gcflags=-d=variablemakethreshold=64", Value::Null),
    ] {
        let found = sites(
            with_go(&newest(), &module, "scan ./store")
                .env("GOFLAGS", flags)
                .env("CGO_ENABLED", "1"),
        );
        assert_eq!(
            found.iter().find(|site| site["line"] == 31).unwrap()["escape"],
            escape,
            "{flags}"
        );
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn a_cgo_file_keeps_its_lines_and_an_incomplete_type_is_no_pointer() {
    let source = "package db\n// struct conn;\nimport \"C\"\nvar all []*C.struct_conn\nfunc Add() { all = append(all, nil) }\n";
    let module = folder_with(&[("go.mod", "module db\ngo 1.18\n"), ("db.go", source)]);
    let found = sites(with_go(&newest(), &module, "scan").env("CGO_ENABLED", "1"));
    assert_eq!(summary(&found), ["5 append 8 false heap"]);
}

#[test]
#[ignore = "needs GO_TREES"]
fn at_takes_the_keys_and_the_release_from_the_site() {
    let module = shop();
    let run = |status, release, arguments: &str| {
        exits(status, &mut with_go(&tree(release), &module, arguments))
    };
    let newest = |status, arguments: &str| run(status, Release::NEWEST, arguments);
    assert_eq!(newest(0, "cap --at store/store.go:20 --times 3"), "3\n");
    assert_eq!(run(0, Release::Go1_24, "cap --at store/store.go:20 --times 3"), "4\n");
    assert_eq!(newest(0, "cap --at store/store.go:42 --len 5"), "5\n");
    assert!(newest(0, "compare --at store/store.go:42 --len 0").contains("never written"));

    assert!(newest(2, "cap --at store/store.go:26").contains("columns 38 and 61"));
    assert_eq!(newest(0, "cap --at store/store.go:26:38 --times 3"), "8\n");
    assert_eq!(newest(0, "cap --at store/store.go:26:55 --times 3"), "4\n");
    assert!(newest(2, "cap --at store/store.go:13").contains("several ways"));
    assert_eq!(newest(0, "cap --at store/store.go:13 --elem int8"), "8\n");
    assert_eq!(newest(0, "cap --at store/store.go:13 --elem 32"), "1\n");
    assert!(newest(2, "cap --at store/store.go:20 --pointers").contains("is not compiled with"));
    assert!(newest(2, "cap --at store/store.go:14").contains("cannot tell"));
    assert!(newest(2, "cap --at store/store.go:1").contains("no append"));
}

#[test]
#[ignore = "needs GO_TREES"]
fn the_audit_lists_what_changes_and_the_risks_first() {
    let module = shop();
    let audit = |old, flags: &str| {
        let mut command = with_go(&newest(), &module, &format!("scan ./... {flags}"));
        command.arg("--against").arg(tree(old));
        command
    };
    let found = sites(&mut audit(Release::Go1_24, ""));
    let lines: Vec<_> = found
        .iter()
        .map(|site| (site["line"].as_u64().unwrap(), site["can_alter_behaviour"] == true))
        .collect();
    assert_eq!(lines, [(24, true), (31, true), (20, false), (40, false)]);
    assert_eq!(
        (&found[2]["difference"]["old"], &found[2]["difference"]["new"]),
        (&json!(4), &json!(3))
    );
    assert!(exits(1, &mut audit(Release::Go1_24, "--check")).contains("handed off later"));
    assert_eq!(exits(0, &mut audit(Release::NEWEST, "--check")), "");
}

#[test]
#[ignore = "needs GO_TREES"]
fn a_result_that_goes_elsewhere_is_told_from_one_that_stays() {
    let source = "package p\ntype T struct{ s []int }\nfunc F(a, b []int, t *T, m map[int][]int) []int {\n\
        a = append(a[:1], a[2:]...)\nt.s = append(t.s[:0], 1)\nm[1] = append(m[1], 1)\na, b = append(a, 1), append(b, 2)\n\
        a = append(append(a, 1), 2)\nb = append([]int(nil), a...)\nb = append(a, 1)\nreturn append(b, 1)\n}\n";
    let module = folder_with(&[("go.mod", "module p\ngo 1.18\n"), ("p.go", source)]);
    let found = sites(&mut with_go(&newest(), &module, "scan"));
    let elsewhere = found.iter().filter(|site| site["to_another_variable"] == true);
    assert_eq!(
        (found.len(), elsewhere.map(|site| &site["line"]).collect::<Vec<_>>()),
        (10, vec![&json!(10), &json!(11)])
    );
}

#[test]
#[ignore = "needs GO_TREES"]
fn what_cannot_be_scanned_gets_a_short_message() {
    let module = shop();
    assert!(
        exits(2, &mut with_go(&tree(Release::Go1_17), &module, "scan ./..."))
            .contains("1.18 or later")
    );
    fs::write(module.path().join("main.go"), MAIN.replace("println", "missing")).unwrap();
    let message = exits(2, &mut with_go(&newest(), &module, "scan ./..."));
    assert!(message.contains("undefined: missing") && message.lines().count() < 5, "{message}");
}

#[test]
#[ignore = "needs GO_TREES, and takes minutes"]
fn nearly_every_site_of_the_standard_library() {
    let found = sites(&mut with_go(&newest(), &folder_with(&[]), "scan std"));
    let unknown = found.iter().filter(|site| !site["unknown"].is_null()).count();
    assert!(found.len() > 2000 && unknown * 100 < found.len(), "{unknown} of {}", found.len());
}
