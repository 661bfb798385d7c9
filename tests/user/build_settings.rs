//! `GOGROW_GO` and `GOGROW_GOROOT` in a user's build.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use crate::support::go_source::{
    TABLE_1_9, TABLE_1_16, file_without_1408, patched_file, whole_file,
};
use crate::support::user_crate::{UserCrate, write};

const TABLE_FILE: &str = "src/runtime/sizeclasses.go";

/// Prints the release and two capacities, which every interface must agree on.
const MAIN: &str = r#"
use gogrow::*;
const INT: Elem = Elem { size: 8, pointers: false };
fn main() {
    let literal = [go_capacity!(elem = 8, add = 3), go_capacity!(elem = 8, old = 300)];
    let constant = [go_capacity!(elem = INT.size, add = 3), go_capacity!(elem = INT.size, old = 300)];
    let function = [(0, 3), (300, 1)].map(|(old, add)| DEFAULT.append(INT, Slice::full(old), add).unwrap().cap);
    assert!(literal == constant && literal == function);
    assert!(go_capacity_max!(elem = 8, old = 300) >= literal[1]);
    assert_go_capacity!(elem = 8, old = 300, go = "1.24", expect = 608);
    println!("{DEFAULT_RELEASE} {literal:?}");
    eprintln!("table from {DEFAULT_TABLE_SOURCE}");
}
"#;

fn write_tree(root: &Path, version: &str, table: &str) {
    write(&root.join("VERSION"), version);
    write(&root.join(TABLE_FILE), table);
}

fn goroot(path: &Path) -> (&str, &str) {
    ("GOGROW_GOROOT", path.to_str().unwrap())
}

#[test]
fn the_release_decides_the_rules_and_the_file_the_table() {
    let user = UserCrate::new("gogrow", MAIN);
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("a \"go\" \\ tree");
    write_tree(&root, "go1.24", &whole_file(TABLE_1_9));

    let ambient = ("GOROOT", root.to_str().unwrap());
    let built_in = user.run(&[("GOGROW_GO", ""), ("GOGROW_GOROOT", ""), ambient]);
    assert_eq!(built_in.printed(), "1.27 [3, 608]");
    assert!(built_in.stderr.contains("table from the built-in table of Go 1.16"));
    assert_eq!(user.run(&[("GOGROW_GO", "go1.15.2")]).printed(), "1.15 [4, 608]");

    let own = user.run(&[goroot(&root)]);
    assert_eq!(own.printed(), "1.24 [4, 608]");
    assert!(own.stderr.contains(&format!("table from {}", root.join(TABLE_FILE).display())));
    assert_eq!(user.run(&[goroot(&root), ("GOGROW_GO", "1.17")]).printed(), "1.17 [4, 608]");
}

#[test]
fn a_bound_covers_the_projects_table_if_it_covers_its_release() {
    let main = r#"use gogrow::*;
        const N: usize = 897;
        macro_rules! bounds {
            ($($go:literal),+) => {[$({
                let query = Query { elem: Some(Element::Bytes(1)), upto: Some(N), ..Query::EMPTY };
                let function = max_capacity(&query, $go.parse().ok(), Arch::Amd64).unwrap();
                assert_eq!(go_capacity_max!(elem = "byte", upto = 897, go = $go), function);
                assert_eq!(go_capacity_max!(elem = "byte", upto = N, go = $go), function);
                function
            }),+]};
        }
        fn main() {
            assert_go_capacity!(elem = "byte", old = 896, go = "1.24", expect = 1408);
            println!("{:?}", bounds!("1.18..=1.27", "1.24", "1.25..", "1.18..=1.23"));
        }"#;
    let user = UserCrate::new("gogrow", main);
    let file = user.path("size_classes.txt");
    write(&file, file_without_1408());
    let outcome = user.run(&[("GOGROW_GO", "1.24"), goroot(&file)]);
    assert_eq!(outcome.printed(), "[1536, 1536, 1408, 1408]");
}

#[test]
fn a_failed_assertion_says_if_the_table_is_patched() {
    let main = r#"use gogrow::*;
        const OLD: usize = 896;
        assert_go_capacity!(elem = "byte", old = 896, expect = 1);
        assert_go_capacity!(elem = "byte", old = OLD, expect = 2, arch = "arm");
        assert_go_capacity!(elem = "byte", old = 896, expect = 3, go = "1.24");
        fn main() {}"#;
    let user = UserCrate::new("gogrow", main);
    let file = user.path("size_classes.txt");
    let settings = [("GOGROW_GO", "1.24"), goroot(&file)];
    write(&file, file_without_1408());
    user.run(&settings).assert_refused(&[
        "capacity 1, but on amd64 Go 1.24 with a patched table gives 1536",
        "capacity 2, but on arm Go 1.24 with a patched table gives 1536",
        "capacity 3, but on amd64 Go 1.24 gives 1408",
        "not those that Go 1.24 was published with",
    ]);
    write(&file, TABLE_1_16);
    let published = user.run(&settings);
    published.assert_refused(&["capacity 1, but on amd64 Go 1.24 gives 1408"]);
    assert!(!published.stderr.contains("patched"));
}

#[test]
fn the_manuals_own_build_script_sizes_an_array() {
    let page = include_str!("../../docs/choosing-your-go.md");
    let blocks = page.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let [script, code] = Vec::from_iter(blocks)[..] else { panic!("the page has other examples") };
    let user =
        UserCrate::new("gogrow", &format!("{code}fn main() {{ print!(\"{{}}\", BUFFER.len()) }}"));
    let manifest = fs::read_to_string(user.path("Cargo.toml")).unwrap();
    let path = env!("CARGO_MANIFEST_DIR");
    let dependency =
        format!("gogrow = {{ path = {path:?}, default-features = false, features = [\"std\"] }}");
    write(&user.path("Cargo.toml"), format!("{manifest}[build-dependencies]\n{dependency}\n"));
    write(&user.path("build.rs"), script);
    write(&user.path("sizeclasses.go"), file_without_1408());
    assert_eq!(user.run(&[]).printed(), "1536");
}

/// Replaces a file as `cp -p` or tar would, with a date from before any build.
fn swap_in(file: &Path, contents: &str) {
    write(file, contents);
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30);
    fs::File::options().write(true).open(file).unwrap().set_modified(long_ago).unwrap();
}

#[test]
fn a_tree_is_read_afresh_on_every_build() {
    let user = UserCrate::new("gogrow", MAIN);
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("go");
    for below_root in ["", "src", TABLE_FILE] {
        let run = || user.run(&[goroot(&root.join(below_root))]);
        swap_in(&root.join("VERSION"), "go1.24");
        swap_in(&root.join(TABLE_FILE), &whole_file(TABLE_1_16));
        assert_eq!(run().printed(), "1.24 [3, 608]");
        swap_in(&root.join("VERSION"), "go1.21");
        swap_in(&root.join(TABLE_FILE), &patched_file());
        let swapped = run();
        assert_eq!(swapped.printed(), "1.21 [3, 640]");
        assert!(swapped.stderr.contains("is read afresh on every build"), "{}", swapped.stderr);
    }
}

#[test]
fn the_two_quiet_ways_rebuild_nothing() {
    let user = UserCrate::new("gogrow", MAIN);
    let release = ("GOGROW_GO", "1.24");
    let file = user.path("size_classes.txt");
    write(&file, TABLE_1_16);
    for settings in [&[release][..], &[release, goroot(&file)]] {
        assert_eq!(user.run(settings).printed(), "1.24 [3, 608]");
        assert!(!user.run(settings).rebuilt_gogrow());
    }
    write(&file, patched_file());
    assert_eq!(user.run(&[release, goroot(&file)]).printed(), "1.24 [3, 640]");
}

#[test]
fn bad_settings_fail_the_build_with_a_message() {
    let user = UserCrate::new("gogrow", MAIN);
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("go");
    let with_rules = [goroot(&root), ("GOGROW_GO", "1.27")];
    user.run(&[("GOGROW_GO", "1.8")]).assert_refused(&["GOGROW_GO=\"1.8\"", "one of 1.9, "]);
    for misspelt in ["1.22x", "1.22.+3"] {
        user.run(&[("GOGROW_GO", misspelt)]).assert_refused(&["unknown Go release"]);
    }
    user.run(&[("GOGROW_GOROOT", "../go")])
        .assert_refused(&["relative = true", ".cargo/config.toml"]);
    user.run(&[goroot(&root)]).assert_refused(&["go: cannot be read"]);

    write_tree(&root, "go1.99", &patched_file());
    for _ in 0..2 {
        user.run(&[goroot(&root)]).assert_refused(&["Go 1.99 is newer", "set GOGROW_GO"]);
    }
    assert_eq!(user.run(&with_rules).printed(), "1.27 [3, 640]");
    write_tree(&root, "go1.8", &patched_file());
    user.run(&with_rules).assert_refused(&["none before 1.9"]);
    write_tree(&root, "go1.24", &patched_file().replace("//    15 ", "// ... "));
    user.run(&[goroot(&root)]).assert_refused(&["sizeclasses.go:20: rows are left out"]);
}

#[test]
fn cargos_config_can_hold_the_settings() {
    let user = UserCrate::new("gogrow", MAIN);
    write(&user.path("go/sizeclasses.go"), patched_file());
    for release in ["1.22", "1.23"] {
        let config = format!(
            "[env]\nGOGROW_GO = \"{release}\"\nGOGROW_GOROOT = {{ value = \"go/sizeclasses.go\", relative = true }}\n"
        );
        write(&user.path(".cargo/config.toml"), config);
        assert_eq!(user.run(&[]).printed(), format!("{release} [3, 640]"));
    }
}
