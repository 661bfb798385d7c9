//! `gogrow scan` and `--at`, against real toolchains. `verify` checks the forms at large.

use std::collections::BTreeSet;
use std::fs;

use gogrow::Release;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{
    exits, fields, folder_with, go, newest, sites, testdata, tree, trees, with_go,
};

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

fn summary(sites: &[Value]) -> Vec<String> {
    let mut lines = fields(sites, "line op elem pointers escape");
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
        if release >= Release::Go1_25 {
            expected.push("24 append 8 false local".into());
        }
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
        ("-gcflags=--N", json!("heap")),
        ("-tags=it's '-gcflags=all=-l -N'", json!("heap")),
        ("-gcflags=-N=0", json!("local")),
        ("-cover", json!("local")),
        ("-ldflags=-s -w", json!("local")),
        ("-json -x -trimpath", json!("local")),
        ("-race", json!("heap")),
        ("-gcflags=./store=-N", Value::Null),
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
fn at_sees_the_whole_module_from_any_folder() {
    let module = testdata("sites/other-package");
    let links = TempDir::new().unwrap();
    let link = links.path().join("link");
    std::os::unix::fs::symlink(&module, &link).unwrap();
    for (folder, file) in
        [(module, "lib/lib.go"), (link.join("lib"), "lib.go"), (link, "lib/lib.go")]
    {
        let run = |status, flags| {
            let mut command = with_go(&newest(), &folder, &format!("cap --at {file}:3 {flags}"));
            exits(status, command.env("PWD", &folder))
        };
        assert!(run(2, "").contains("several ways"));
        assert_eq!(run(0, "--escape local"), "4\n");
    }
}

/// The programs print these capacities.
#[test]
#[ignore = "needs GO_TREES"]
fn sites_that_are_easy_to_misplace() {
    let conversion = |line, escape| format!("main.go {line} 1 {escape} false");
    let inlined = (5..=7).flat_map(|line| ["heap", "local"].map(|escape| conversion(line, escape)));
    let mut conversions =
        Vec::from_iter(inlined.chain([10, 14, 15, 16, 17].map(|line| conversion(line, "heap"))));
    // The compiler works out `var e = plain("hello")` ahead.
    conversions.insert(3, conversion(6, "null"));
    let both =
        ["lib/lib.go 3 8 heap false", "lib/lib.go 3 8 local false", "lib/lib.go 12 8 heap false"];
    for (module, expected) in [
        ("two-mains", &["a/main.go 7 8 heap false", "b/main.go 10 56 heap false"][..]),
        ("cgo-multiline", &["main.go 16 8 heap false", "main.go 19 16 heap false"]),
        ("closure-same-file-name", &["util.go 8 1 heap false", "dep/util.go 6 16 heap false"]),
        ("dead-code", &["main.go 6 8 null true", "main.go 8 8 local false"]),
        ("named-conversion", &Vec::from_iter(conversions.iter().map(String::as_str))),
        ("other-package", &both[..2]),
        ("pgo", &both),
    ] {
        let mut command = with_go(&newest(), testdata("sites").join(module), "scan ./...");
        let found = sites(command.env("CGO_ENABLED", "1"));
        assert_eq!(fields(&found, "file line elem escape dead"), expected, "{module}");
    }
}

const LIBRARY: &str = r#"package p
import ("bytes"; j "encoding/json"; "io"; "io/ioutil"; "reflect"; "slices"; "strings"; "time")
type Config struct { Ports []uint16; Hosts map[string]*[][]string; hidden []int64; Skipped []int32 `json:"-"`; At time.Time; Next []Config }
type Log struct{ bytes.Buffer }
func Decode[T any](data []byte) (v T) { j.Unmarshal(data, &v); return }
func F(r io.Reader, l *Log, b *strings.Builder, c *Config, s []int8, v any, value reflect.Value) {
	io.ReadAll(r); read := ioutil.ReadFile; read("name")
	l.WriteString("x"); b.Grow(1)
	slices.Insert(s, 0, 1, 2); bytes.Clone(nil)
	j.NewDecoder(r).Decode(c)
	j.Unmarshal(nil, v); j.Unmarshal(nil, &v); j.Unmarshal(nil, new(int))
	reflect.Append(reflect.ValueOf(&s).Elem(), value); reflect.AppendSlice(value, value)
	Decode[[]float32](nil)
}
"#;

#[test]
#[ignore = "needs GO_TREES"]
fn library_calls_with_their_elements() {
    let module = folder_with(&[("go.mod", "module p\ngo 1.21\n"), ("p.go", LIBRARY)]);
    for release in [Release::Go1_21, Release::NEWEST] {
        assert_eq!(
            fields(&sites(&mut with_go(&tree(release), &module, "scan")), "line op type elem add"),
            [
                "5 json.Unmarshal float32 4 null",
                "7 io.ReadAll byte 1 null",
                "7 os.ReadFile byte 1 null",
                "8 bytes.Buffer.Write byte 1 null",
                "8 strings.Builder.Grow byte 1 null",
                "9 slices.Insert int8 1 2",
                "9 bytes.Clone byte 1 null",
                "10 json.Unmarshal uint16 2 null",
                "10 json.Unmarshal []string 24 null",
                "10 json.Unmarshal string 16 null",
                "10 json.Unmarshal Config 128 null",
                "11 json.Unmarshal null null null",
                "11 json.Unmarshal any 16 null",
                "11 json.Unmarshal null null null",
                "12 reflect.Append int8 1 1",
                "12 reflect.Append null null null",
            ]
        );
    }
    let at = |status, flags| {
        exits(status, &mut with_go(&newest(), &module, &format!("cap --at p.go:{flags}")))
    };
    assert_eq!(at(0, "7:2 --len 1000"), "1024\n");
    assert_eq!(at(0, "9:2 --old 8"), "16\n");
    assert_eq!(at(0, "10 --elem uint16 --len 5"), "8\n");
    assert!(at(2, "10 --len 5").contains("several ways"));
    assert!(at(2, "11:2").contains("only the running program knows"));
}

const DECODERS: &str = r#"package p
import "encoding/json"
type Doc struct{ Data any }
type Raw uint8
func Fresh(b []byte) { var d Doc; json.Unmarshal(b, &d); d.Data = &b }
func Made(b []byte) { d := &Doc{}; json.Unmarshal(b, d) }
func InMap(b []byte, m map[string]any) { json.Unmarshal(b, &m) }
func Set(b []byte) { var d Doc; d.Data = &b; json.Unmarshal(b, &d) }
func Loop(b []byte) { var d Doc; for { json.Unmarshal(b, &d); d.Data = &b } }
func Later(b []byte) { var d Doc; defer json.Unmarshal(b, &d); d.Data = &b }
func List(b []byte) { json.Unmarshal(b, &[]any{&b}) }
func Bytes(b []byte) { json.Unmarshal(b, new(struct{ A []byte; B []Raw; C []int8 })) }
"#;

#[test]
#[ignore = "needs GO_TREES"]
fn an_interface_that_may_hold_a_pointer_is_unknown_and_bytes_are_base64() {
    let module = folder_with(&[("go.mod", "module p\ngo 1.18\n"), ("p.go", DECODERS)]);
    for root in [tree(Release::Go1_18), newest()] {
        let found = sites(&mut with_go(&root, &module, "scan"));
        let (known, unknown): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|site| site["unknown"].is_null());
        assert_eq!(fields(&unknown, "declaration"), ["Set", "Loop", "Later", "List"]);
        assert_eq!(
            fields(&known[known.len() - 3..], "op type"),
            ["json.Unmarshal(base64) byte", "json.Unmarshal(base64) Raw", "json.Unmarshal int8"]
        );
    }
}

/// Each line of `main` prints the capacity of the conversion on the same line of `lib`, or of `main`.
const INITIALIZERS: [(&str, &str); 7] = [
    ("func Plain(s string) []byte { return []byte(s) }", "lib.Plain(`abc`)"),
    (
        "func inner(s string) []byte { return []byte(s) }; func Outer(s string) []byte { return inner(s) }",
        "lib.Outer(`abc`)",
    ),
    ("type S string; func (s S) Bytes() []byte { return []byte(s) }", "lib.S(`abc`).Bytes()"),
    (
        "type T struct{ B []byte }; func Wrap(s string) T { return T{[]byte(s)} }; var W = Wrap(`abc`)",
        "lib.W.B",
    ),
    ("var C = func(s string) []byte { return []byte(s) }(`abc`)", "lib.C"),
    ("func Runes(s string) []rune { return []rune(s) }", "lib.Runes(`abc`)"),
    ("func Late(s string) []byte { return []byte(s) }; var Text = `abc`", "lib.Late(lib.Text)"),
];

#[test]
#[ignore = "needs GO_TREES"]
fn a_conversion_that_an_initializer_may_work_out_is_right_or_unknown() {
    let mut lib = "package lib\n".to_owned();
    let mut main = "package main\nimport (\"fmt\"; \"m/lib\")\n".to_owned();
    for (id, (declaration, value)) in INITIALIZERS.iter().enumerate() {
        lib += &format!("{declaration}\n");
        main += &format!("var V{id} = {value}\nfunc init() {{ fmt.Println(cap(V{id})) }}\n");
    }
    main += "func main() {}\n";
    let module =
        folder_with(&[("go.mod", "module m\ngo 1.18\n"), ("lib/lib.go", &lib), ("main.go", &main)]);
    for (release, root) in trees().into_iter().filter(|(release, _)| *release >= Release::Go1_18) {
        let found = sites(&mut with_go(&root, &module, "scan ./..."));
        let printed = exits(0, go(&root, &module).args(["run", "."]));
        assert_eq!(printed.lines().count(), INITIALIZERS.len());
        let is_unknown =
            |line| found.iter().any(|site| site["line"] == line && !site["unknown"].is_null());
        for (capacity, line) in printed.lines().zip(2..) {
            assert!(capacity != "3" || is_unknown(line), "{release}, line {line}");
        }
        assert_eq!(is_unknown(2), printed.starts_with("3\n"), "{release}");
        assert!(!is_unknown(7) && !is_unknown(8));
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn an_instance_that_is_compiled_elsewhere_takes_no_others_copy() {
    let mut command =
        with_go(&tree(Release::Go1_25), testdata("builds/other-instance"), "scan . ./box");
    assert_eq!(
        fields(&sites(&mut command), "function type"),
        ["Dup other.Wide", "box.Dup[go.shape.[]string,go.shape.string] string"]
    );
}

#[test]
#[ignore = "needs GO_TREES"]
fn an_inlined_copy_on_the_stack_has_a_line_for_each_call() {
    let lib = "package lib\nfunc Count(n int) []int {\n\tvar s []int\n\tfor i := 0; i < n; i++ { s = append(s, i) }\n\treturn s\n}\n";
    let main = "package main\nimport \"m/lib\"\nvar kept []int\nfunc main() {\n\tkept = lib.Count(3)\n\tkept = lib.Count(4)\n}\n";
    let module = folder_with(&[
        ("go.mod", "module m\ngo 1.18\n"),
        ("lib/lib.go", lib),
        ("cmd/main.go", main),
    ]);
    let listed = exits(0, &mut with_go(&newest(), &module, "scan ./..."));
    let owners = listed
        .lines()
        .filter(|line| line.contains(": moved;"))
        .map(|line| line.split(": ").nth(1).unwrap());
    assert_eq!(
        Vec::from_iter(owners),
        [
            "in Count",
            "in main, inlined at cmd/main.go:5:18",
            "in main, inlined at cmd/main.go:6:18"
        ]
    );
}

#[test]
#[ignore = "needs GO_TREES"]
fn a_compiler_that_prints_nothing_leaves_every_site_unknown() {
    let module = folder_with(&[
        ("go.mod", "module p\ngo 1.18\n"),
        ("p.go", "package p\nfunc F(s []int) []int { return append(s, 1) }\n"),
        ("quiet.sh", "case $2 in -V=full) exec \"$@\";; esac\n\"$@\" > /dev/null\n"),
    ]);
    let flags = format!("'-toolexec=sh {}'", module.path().join("quiet.sh").display());
    let found = sites(with_go(&newest(), &module, "scan").env("GOFLAGS", flags));
    assert_eq!(fields(&found, "line escape dead"), ["2 null false"]);
}

#[test]
#[ignore = "needs GO_TREES"]
fn what_the_compiler_leaves_out_is_not_called_dead() {
    let deep = format!("{}s = append(s, 1){}", "if f() { ".repeat(45), " }".repeat(45));
    let source = format!("package p\nvar s []int\nvar f func() bool\nfunc F() {{ {deep} }}\n");
    let module = folder_with(&[("go.mod", "module p\ngo 1.18\n"), ("p.go", &source)]);
    let output = with_go(&newest(), &module, "scan").output().unwrap();
    let [listed, summary] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(listed.contains("cannot tell whether it is dead code"), "{listed}");
    assert!(summary.contains("In p, F nests deeper than the compiler prints"), "{summary}");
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
    let against = format!("scan ./... --against {:?}", tree(Release::Go1_17));
    let message = exits(2, &mut with_go(&newest(), &module, &against));
    assert!(message.contains("gogrow compare") && !message.contains("cannot build"), "{message}");
    fs::write(module.path().join("main.go"), MAIN.replace("println", "missing")).unwrap();
    let message = exits(2, &mut with_go(&newest(), &module, "scan ./..."));
    assert!(message.contains("undefined: missing") && message.lines().count() < 5, "{message}");
}

#[test]
#[ignore = "needs GO_TREES"]
fn gos_own_error_reaches_the_user() {
    let scan = || with_go(&newest(), testdata("builds/hidden-error"), "scan ./...");
    let message = exits(2, &mut scan());
    assert!(message.contains("undefined: typo") && message.lines().count() < 5, "{message}");
    let among_remarks = exits(2, scan().env("GOFLAGS", "-gcflags=-m=2"));
    assert!(among_remarks.contains("undefined: typo"), "{among_remarks}");
}

#[test]
#[ignore = "needs GO_TREES"]
fn what_go_builds_can_be_scanned_and_laid_out() {
    for (_, root) in trees().into_iter().filter(|(release, _)| *release >= Release::Go1_22) {
        let command = |arguments| with_go(&root, testdata("builds/generic-alias"), arguments);
        assert_eq!(fields(&sites(&mut command("scan")), "line elem"), ["5 8"]);
        let layout = exits(0, command("layout time.Time").env("GOFLAGS", "-ldflags=-s -w"));
        assert!(layout.starts_with("elem = 24,"), "{layout}");
    }
}

#[test]
#[ignore = "needs GO_TREES, and takes minutes"]
fn every_append_of_the_standard_library() {
    for root in [tree(Release::Go1_21), newest()] {
        let found = sites(&mut with_go(&root, folder_with(&[]).path(), "scan std"));
        let places = |test: &dyn Fn(&&Value) -> bool| {
            BTreeSet::from_iter(fields(
                &Vec::from_iter(found.iter().filter(test).cloned()),
                "file line column",
            ))
        };
        let all = places(&|_| true).len();
        let unknown = places(&|site| !site["unknown"].is_null()).len();
        assert!(unknown * 100 < all, "{unknown} of {all}");

        let mut counter = go(&root, ".");
        counter.arg("run").arg(testdata("count_appends.go"));
        let counted = BTreeSet::from_iter(exits(0, &mut counter).lines().map(str::to_owned));
        let listed = places(&|site| site["op"] == "append");
        assert!(counted.len() > 2000);
        assert_eq!(Vec::from_iter(listed.symmetric_difference(&counted)), [""; 0]);
    }
}
