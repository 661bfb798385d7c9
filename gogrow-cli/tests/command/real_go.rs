//! The command against real toolchains. These need `GO_TREES`, the output of `scripts/install-go`,
//! and the last tree must be the newest release.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use gogrow::{Checkout, Release};
use tempfile::TempDir;

use crate::support::{exits, gogrow};

fn trees() -> Vec<(Release, PathBuf)> {
    let release = |root| Checkout::open(root).unwrap().release("").unwrap();
    let trees: Vec<_> = env::var("GO_TREES")
        .unwrap()
        .lines()
        .map(|root| (release(root.to_owned()), root.into()))
        .collect();
    assert_eq!(trees.last().unwrap().0, Release::NEWEST);
    trees
}

fn newest() -> PathBuf {
    trees().pop().unwrap().1
}

fn verify(status: i32, root: &Path, flags: &str) -> String {
    exits(status, gogrow(&format!("verify {flags} --goroot")).arg(root))
}

#[test]
#[ignore = "needs GO_TREES"]
fn verify_passes_on_each_release() {
    for (release, root) in trees() {
        for arch in ["amd64", "386"] {
            let report = verify(0, &root, &format!("--arch {arch}"));
            assert!(report.ends_with(&format!(
                "Go {release} on {arch} follows gogrow's rules for {release}.\n"
            )));
        }
    }
}

#[test]
#[ignore = "needs GO_TREES, qemu-user and node"]
fn verify_passes_under_emulators() {
    for arch in ["wasm", "arm64", "arm", "mips"] {
        assert!(verify(0, &newest(), &format!("--arch {arch}")).contains("follows"));
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn verify_fails_on_wrong_rules_with_queries_to_paste() {
    for rules in ["1.25", "1.17"] {
        let report = verify(1, &newest(), &format!("--go {rules}"));
        let (query, answers) = report.lines().next().unwrap().split_once("  # ").unwrap();
        let pasted = exits(0, &mut gogrow(query.strip_prefix("gogrow ").unwrap()));
        assert!(answers.ends_with(&format!("gogrow: {}", pasted.trim())), "{query}");
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn verify_tests_the_newest_rules_on_a_newer_go_and_saves_its_answers() {
    let (folder, real) = (TempDir::new().unwrap(), newest());
    for entry in fs::read_dir(&real)
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.file_name() != "VERSION")
    {
        symlink(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    fs::write(folder.path().join("VERSION"), "go1.99.0").unwrap();
    let saved = folder.path().join("saved.tsv");
    let report = verify(0, folder.path(), &format!("--cases 50 --save {saved:?}"));
    assert!(
        report.ends_with(&format!(
            "Go 1.99 on amd64 follows gogrow's rules for {}.\n",
            Release::NEWEST
        ))
    );
    let saved = fs::read_to_string(saved).unwrap();
    assert!(
        saved.contains("\talign\t1.99\n")
            && saved.contains("\n-\tamd64\t1\tfalse\t-\t0\t0\t9\t-\t-\t-\t-\t16\n")
    );
}

#[test]
#[ignore = "needs GO_TREES"]
fn layout_asks_go_about_any_named_type() {
    let module = TempDir::new().unwrap();
    for (file, text) in [
        ("go.mod", "module example.com/shop\ngo 1.16\n"),
        ("main.go", "package main\ntype Flag bool\nfunc main() {}\n"),
        (
            "store/store.go",
            "package store\nimport \"time\"\ntype Record struct{ ok bool; at time.Time }\ntype pair struct{ a byte; b int64 }\nfunc init() { panic(0) }\n",
        ),
        ("internal/id/id.go", "package id\ntype ID [3]int16\n"),
    ] {
        let path = module.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let layout = |status, arguments: &str| {
        exits(
            status,
            gogrow(&format!("layout {arguments} --goroot")).arg(newest()).current_dir(&module),
        )
    };
    for (named, written_out) in [
        (
            "./store.Record",
            "'struct{ ok bool; at struct{ wall uint64; ext int64; loc *Location } }'",
        ),
        ("./store.pair --arch 386", "'struct{ a byte; b int64 }' --arch 386"),
        ("example.com/shop/internal/id.ID", "[3]int16"),
        (".Flag", "bool"),
    ] {
        assert_eq!(layout(0, named), layout(0, written_out));
    }
    assert!(layout(2, "./store.Missing").contains("undefined"));
}

#[test]
#[ignore = "needs GO_TREES"]
fn the_examples_that_need_go_are_current() {
    let folder = TempDir::new().unwrap();
    let page = folder.path().join("command.md");
    fs::write(
        &page,
        fs::read_to_string("../docs/command.md").unwrap().replace("console,ignore", "console"),
    )
    .unwrap();
    trycmd::TestCases::new()
        .env("PATH", newest().join("bin").to_str().unwrap())
        .env("GOROOT", "")
        .case(page);
}

#[test]
#[ignore = "needs GO_TREES"]
fn the_table_of_escapes_is_what_go_prints() {
    let page = fs::read_to_string("../docs/how-go-grows.md").unwrap();
    let table = &page[page.find("| function").unwrap()..];
    let cells = |start: &str| -> Vec<&str> {
        table
            .lines()
            .find(|line| line.starts_with(start))
            .unwrap()
            .split('|')
            .map(str::trim)
            .collect()
    };
    let mut checked = 0;
    for (release, root) in trees() {
        let Some(column) = cells("| function").iter().position(|&cell| cell == release.name())
        else {
            continue;
        };
        let printed = exits(
            0,
            Command::new(root.join("bin/go"))
                .args(["run", "../docs/escape.go"])
                .env("GOROOT", &root),
        );
        for (function, capacities) in printed.lines().map(|line| line.split_once(' ').unwrap()) {
            assert_eq!(
                cells(&format!("| `{function}`"))[column],
                capacities,
                "{function} in {release}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 10);
}
