//! `gogrow layout` and `--elem` with named types, against real toolchains.

use std::fs;
use std::process::Command;

use gogrow::Release;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{exits, folder_with, gogrow, newest, tree, trees, with_go};

fn shop() -> TempDir {
    folder_with(&[
        ("go.mod", "module example.com/shop\ngo 1.18\n"),
        ("main.go", "package main\ntype Flag bool\nfunc main() {}\n"),
        (
            "store/store.go",
            "package store\nimport (\"time\"; \"example.com/shop/internal/id\")\nconst N = 3\n\
             type Record struct{ ok bool; at time.Time }\ntype pair struct{ a uint8; b int64 }\n\
             type Pair[K, V any] struct{ k K; v V }\ntype list[T any] [2]T\ntype alias = id.ID\n\
             type byte [9]int\nvar unsafe int\nfunc init() { panic(0) }\n",
        ),
        ("internal/id/id.go", "package id\ntype ID [3]int16\n"),
        ("sys/linux.go", "//go:build linux && !big\npackage sys\ntype T [1]int8\n"),
        ("sys/big.go", "//go:build linux && big\npackage sys\ntype T [2]int8\n"),
        ("sys/other.go", "//go:build !linux\npackage sys\ntype T [3]int8\n"),
        (
            "db/real.go",
            "package db\n// struct conn;\nimport \"C\"\ntype Conn struct{ c *C.struct_conn }\n",
        ),
        ("db/stub.go", "//go:build !cgo\npackage db\ntype Conn struct{}\n"),
        ("broken/broken.go", "package broken\ntype t int\nfunc f() {}\nvar x int = \"text\"\n"),
    ])
}

fn keys(go_type: &str) -> String {
    exits(0, &mut gogrow(&format!("layout {go_type}")))
}

#[test]
#[ignore = "needs GO_TREES"]
fn any_type_that_a_package_could_name() {
    let module = shop();
    for (_, root) in trees().into_iter().filter(|(release, _)| *release >= Release::Go1_18) {
        for (named, written_out) in [
            ("./store.Record", "'struct{ ok bool; wall, ext int64; loc *Location }'"),
            ("./store.pair --arch 386", "'struct{ a byte; b int64 }' --arch 386"),
            ("./store.pair --arch mips", "'struct{ a byte; b int64 }' --arch mips"),
            ("example.com/shop/internal/id.ID", "[3]int16"),
            (".Flag", "bool"),
            ("./store.alias", "[3]int16"),
            ("./store.byte", "[9]int"),
            ("'./store.Pair[string,int8]'", "'struct{ k string; v int8 }'"),
            ("'./store.Pair[pair, bool]'", "[3]int64"),
            ("'./store.list[time.Duration]'", "[2]int64"),
            ("'[./store.N]int8'", "[3]int8"),
            ("'struct{ id ./internal/id.ID; r ./store.Record `a:\"b.C\"` }'", "[5]*int"),
            ("'type Node struct{ next *Node; flag Flag; at time.Duration }'", "[3]*int"),
        ] {
            assert_eq!(
                exits(0, &mut with_go(&root, &module, &format!("layout {named}"))),
                keys(written_out),
                "{named} {root:?}"
            );
        }
    }
    let run = |status, arguments| exits(status, &mut with_go(&newest(), &module, arguments));
    assert_eq!(run(0, "layout 'database/sql.Null[int64]'"), keys("[2]int64"));
    assert!(run(0, "layout sync/atomic.Int64 --arch 386").contains("align 8"));
    assert_eq!(run(0, "cap --elem 'struct{ at time.Time; n int }' --add 17"), "17\n");
    assert!(run(2, "layout ./store.Missing").contains("undefined: store.Missing"));
    assert!(run(2, "layout ./broken.t").contains("broken.go:4"));
}

#[test]
#[ignore = "needs GO_TREES"]
fn an_importable_type_works_on_every_release() {
    for (_, root) in trees() {
        assert_eq!(
            exits(0, &mut with_go(&root, folder_with(&[]).path(), "layout time.Time")),
            keys("[3]*int")
        );
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn it_builds_as_the_user_does() {
    let module = shop();
    let layout = |arguments: &str| with_go(&newest(), &module, &format!("layout {arguments}"));
    assert_eq!(exits(0, &mut layout("./sys.T")), keys("[1]int8"));
    assert_eq!(exits(0, &mut layout("./sys.T --tags big")), keys("[2]int8"));
    assert_eq!(exits(0, layout("./sys.T").env("GOFLAGS", "-tags=big")), keys("[2]int8"));
    assert_eq!(exits(0, &mut layout("./sys.T --os windows")), keys("[3]int8"));
    assert_eq!(exits(0, layout("./sys.T").env("GOOS", "darwin")), keys("[3]int8"));

    assert_eq!(exits(0, &mut layout("./db.Conn --arch arm")), keys("struct{} --arch arm"));
    assert_eq!(exits(0, layout("./db.Conn").env_remove("CGO_ENABLED")), keys("uintptr"));
    assert!(
        exits(2, layout("./db.Conn --arch arm").env_remove("CGO_ENABLED")).contains("uses cgo")
    );
    assert_eq!(
        exits(0, layout("./sys.T --arch arm").env_remove("CGO_ENABLED")),
        keys("[1]int8 --arch arm")
    );
    assert_eq!(
        exits(0, layout("time.Time").env("CGO_ENABLED", "1").env("GOFLAGS", "-asan")),
        keys("[3]*int")
    );
}

#[test]
#[ignore = "needs GO_TREES"]
fn goroot_wins_over_a_toolchain_line() {
    let module = folder_with(&[
        ("go.mod", "module m\ngo 1.22\ntoolchain go1.99.0\n"),
        ("m.go", "package m\ntype T int"),
    ]);
    let mut command = with_go(&tree(Release::Go1_24), &module, "layout .T --format rust");
    assert!(exits(0, command.env("GOTOOLCHAIN", "auto")).contains("Go 1.24 for linux/amd64"));
}

#[test]
#[ignore = "needs GO_TREES"]
fn a_type_in_the_module_cache() {
    let manifest = "module example.com/dep\ngo 1.18\n";
    let folder = folder_with(&[
        ("go.mod", "module m\ngo 1.18\nrequire example.com/dep v1.0.0\n"),
        ("m.go", "package m\nimport _ \"example.com/dep\"\n"),
        ("_proxy/example.com/dep/@v/v1.0.0.mod", manifest),
        ("_proxy/example.com/dep/@v/v1.0.0.info", r#"{"Version": "v1.0.0"}"#),
        ("_source/example.com/dep@v1.0.0/go.mod", manifest),
        (
            "_source/example.com/dep@v1.0.0/dep.go",
            "package dep\ntype hidden [5]int8\ntype Box[T any] [2]T\n",
        ),
        ("_source/example.com/dep@v1.0.0/internal/x/x.go", "package x\ntype X [7]int8\n"),
        (
            "_zip.go",
            "package main\nimport (\"archive/zip\"; \"os\"; \"io/fs\")\nfunc main() {\n\
            f, _ := os.Create(\"_proxy/example.com/dep/@v/v1.0.0.zip\"); z := zip.NewWriter(f); defer z.Close()\n\
            fs.WalkDir(os.DirFS(\"_source\"), \".\", func(name string, d fs.DirEntry, _ error) error {\n\
            if !d.IsDir() { w, _ := z.Create(name); text, _ := os.ReadFile(\"_source/\" + name); w.Write(text) }; return nil })\n}",
        ),
    ]);
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("zip")).unwrap();
    fs::rename(path("_zip.go"), path("zip/main.go")).unwrap();
    let go = |arguments: &[&str]| {
        let mut command = Command::new(newest().join("bin/go"));
        command
            .args(arguments)
            .current_dir(&folder)
            .env("GOROOT", newest())
            .env("GOMODCACHE", path("_cache"));
        command.env("GOPROXY", format!("file://{}", path("_proxy").display()));
        exits(
            0,
            command.envs([("GOSUMDB", "off"), ("GOFLAGS", "-modcacherw"), ("CGO_ENABLED", "0")]),
        );
    };
    go(&["run", "zip/main.go"]);
    go(&["mod", "tidy"]);
    for (named, written_out) in
        [("dep.hidden", "[5]int8"), ("dep/internal/x.X", "[7]int8"), ("dep.Box[int8]", "[2]int8")]
    {
        let mut command = with_go(&newest(), &folder, &format!("layout example.com/{named}"));
        assert_eq!(exits(0, command.env("GOMODCACHE", path("_cache"))), keys(written_out));
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn check_names_the_constant_that_has_changed() {
    let module = shop();
    let arguments =
        "layout ./store.Record ID=./internal/id.ID --arch amd64,arm --format rust -o types.rs";
    let run = |status, flags: &str| {
        exits(status, &mut with_go(&newest(), &module, &format!("{arguments} {flags}")))
    };
    run(0, "");
    let written = fs::read_to_string(module.path().join("types.rs")).unwrap();
    assert!(
        !written.contains(module.path().to_str().unwrap())
            && !written.contains(newest().to_str().unwrap())
    );
    run(0, "--check");
    let older = tree(Release::Go1_24);
    exits(0, with_go(&older, &module, &format!("{arguments} --check")).env("GOFLAGS", "-json"));
    fs::write(module.path().join("internal/id/id.go"), "package id\ntype ID [4]int16\n").unwrap();
    let report = run(1, "--check");
    assert!(
        report.contains("ID:\n") && report.contains("size: 8") && !report.contains("RECORD"),
        "{report}"
    );
    assert_eq!(fs::read_to_string(module.path().join("types.rs")).unwrap(), written);
}

#[test]
fn a_types_text_stays_in_its_comment() {
    let go_type =
        "T=struct {\r\n\ta int `x:\"\u{202e}*/\"` // \"\n}\n// compile_error!(\"out\");\n";
    let file = exits(0, gogrow("layout --format rust").arg(go_type));
    let code: Vec<&str> =
        file.lines().filter(|line| !line.starts_with("//") && !line.is_empty()).collect();
    assert!(code.len() == 4 && !file.contains(['\r', '\u{202e}']), "{file}");
}

/// The compiler itself checks each answer, in an assertion that an overlay adds to the package.
#[test]
#[ignore = "needs GO_TREES, and takes minutes"]
fn every_named_type_of_the_standard_library() {
    let root = newest();
    let folder = folder_with(&[]);
    for arch in ["amd64", "386"] {
        let go = || {
            let mut command = Command::new(root.join("bin/go"));
            command
                .env("GOROOT", &root)
                .envs([("GOARCH", arch), ("CGO_ENABLED", "0")])
                .current_dir(&folder);
            command
        };
        let listed = exits(0, go().args(["list", "-json", "std"]));
        let mut packages: Vec<Value> =
            serde_json::Deserializer::from_str(&listed).into_iter().map(Result::unwrap).collect();
        packages.retain(|package| package["ImportPath"] != "unsafe");
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let names: Vec<Vec<String>> = packages
            .iter()
            .map(|package| {
                let files = package["GoFiles"].as_array().into_iter().flatten();
                files
                    .flat_map(|file| {
                        declared_types(
                            &fs::read_to_string(format!(
                                "{}/{}",
                                text(&package["Dir"]),
                                text(file)
                            ))
                            .unwrap(),
                        )
                    })
                    .collect()
            })
            .collect();
        let qualified = packages.iter().zip(&names).flat_map(|(package, names)| {
            names.iter().map(|name| format!("{}.{name}", text(&package["ImportPath"])))
        });
        let printed = exits(
            0,
            with_go(&root, &folder, &format!("layout --json --arch {arch}")).args(qualified),
        );
        let layouts: Vec<Value> = serde_json::from_str(&printed).unwrap();
        println!("{} types on {arch}", layouts.len());
        assert!(layouts.len() > 3000);

        let mut layouts = layouts.iter();
        let mut overlay = json!({});
        for (index, (package, names)) in
            packages.iter().zip(&names).enumerate().filter(|(_, (_, names))| !names.is_empty())
        {
            let mut source =
                format!("package {}\nimport gogrow_unsafe \"unsafe\"\n", text(&package["Name"]));
            for (name, layout) in names.iter().zip(&mut layouts) {
                for (function, field) in [("Sizeof", "size"), ("Alignof", "align")] {
                    source += &format!(
                        "var _ *[{}]struct{{}} = (*[gogrow_unsafe.{function}(*(*{name})(nil))]struct{{}})(nil)\n",
                        layout[field]
                    );
                }
            }
            let file = folder.path().join(format!("{index}.txt"));
            fs::write(&file, source).unwrap();
            overlay["Replace"][format!("{}/gogrow_check.go", text(&package["Dir"]))] = json!(file);
        }
        fs::write(folder.path().join("overlay.json"), overlay.to_string()).unwrap();
        exits(0, go().args(["build", "-overlay", "overlay.json", "std"]));
    }
}

/// The types that a formatted file declares at its top level, but for generic ones and interfaces.
fn declared_types(source: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut in_group = false;
    let mut in_comment = false;
    for line in source.lines() {
        in_comment = (in_comment || line.starts_with("/*")) && !line.contains("*/");
        in_group = (in_group || line == "type (") && line != ")";
        let declaration =
            line.strip_prefix(if in_group { "\t" } else { "type " }).filter(|_| !in_comment);
        if let Some((name, rest)) = declaration.and_then(|declaration| declaration.split_once(' '))
        {
            let is_name = name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || c == '_');
            if is_name && !rest.trim_start_matches([' ', '=']).starts_with("interface") {
                names.push(name.to_owned());
            }
        }
    }
    names
}
