//! The command against real toolchains.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use gogrow::Release;
use tempfile::TempDir;

use crate::support::{exits, gogrow, newest, trees};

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
    let folder = TempDir::new().unwrap();
    let real = newest();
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
fn the_forms_that_scan_reports_hold_for_hundreds_of_functions() {
    for (_, root) in trees().into_iter().filter(|(release, _)| *release >= Release::Go1_24) {
        let report = verify(0, &root, "--cases 10000 --seed 2");
        assert!(report.contains("forms that scan reports: 4500 of 4500 agree"), "{report}");
    }
}

#[test]
#[ignore = "needs GO_TREES"]
fn the_examples_that_need_go_are_current() {
    let folder = TempDir::new().unwrap();
    let cases = trycmd::TestCases::new();
    cases
        .env("PATH", newest().join("bin").to_str().unwrap())
        .env("GOROOT", "")
        .env("CGO_ENABLED", "0");
    for (index, page) in
        ["../README.md", "../docs/command.md", "../docs/your-go-code.md", "../docs/go-upgrade.md"]
            .iter()
            .enumerate()
    {
        let text = fs::read_to_string(page).unwrap().replace("console,ignore", "console");
        // The pages show this tree as old-go.
        let text =
            text.replace("~/old-go", crate::support::tree(Release::Go1_24).to_str().unwrap());
        let copy = folder.path().join(format!("{index}.md"));
        fs::write(&copy, text).unwrap();
        symlink(fs::canonicalize("../examples/from_go").unwrap(), copy.with_extension("in"))
            .unwrap();
        cases.case(copy);
    }
    cases.run();
}
