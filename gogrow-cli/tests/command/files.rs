//! Commands that read or write files, and output that is not a terminal.

use std::fs;
use std::process::Stdio;

use tempfile::TempDir;

use crate::support::{exits, folder_with, gogrow};

#[test]
fn tables_writes_the_files_in_data() {
    for (release, file) in [("1.15", "go1.9.txt"), ("1.27", "go1.16.txt")] {
        let data = fs::read_to_string(format!("../data/{file}")).unwrap().replace("\r\n", "\n");
        assert_eq!(exits(0, gogrow("tables --format data --go").arg(release)), data);
    }
}

#[test]
fn a_patched_checkout_changes_the_answers_and_fails_the_check() {
    let root = TempDir::new().unwrap();
    let run =
        |status, arguments: &str| exits(status, gogrow(arguments).arg("--goroot").arg(root.path()));
    let table = exits(0, &mut gogrow("tables --format data"));
    let file = root.path().join("src/runtime/sizeclasses.go");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, &table).unwrap();
    assert!(run(2, "cap --elem 8").contains("set --go"));
    fs::write(root.path().join("VERSION"), "go1.17.3").unwrap();
    assert_eq!(run(0, "tables --check"), "The checkout has the built-in table of Go 1.17.\n");

    assert!(!run(0, "explain --elem 8 --old 300").contains("patched"));

    fs::write(&file, table.replace("4864       24576        5         256", "5120 24576 4 4096"))
        .unwrap();
    assert_eq!(run(0, "cap --elem 8 --old 300"), "640\n");
    assert_eq!(run(0, "cap --elem 8 --old 1024"), "1280\n");
    let explained = run(0, "explain --elem 8 --old 300");
    assert!(explained.starts_with("Go 1.17 on amd64 with a patched table gives capacity 640"));
    assert!(run(0, "explain --elem 8 --old 300 --json").contains("size classes are patched"));
    assert_eq!(run(0, "cap --elem 8 --old 300 --go 1.27 --pointers"), "639\n");
    assert_eq!(
        run(1, "tables --check"),
        "The checkout (+) departs from the built-in table of Go 1.17 (-):\n\
         - class 45: 4864 bytes, 5 in a span of 24576\n\
         + class 45: 5120 bytes, 4 in a span of 24576\n"
    );
}

#[test]
fn a_bound_covers_the_table_of_goroot_beside_the_published_ones() {
    let table = exits(0, &mut gogrow("tables --format data"));
    let patched = table.replace("1408       16384       11         896", "1536 16384 10 1024");
    let root = folder_with(&[
        ("go/VERSION", "go1.24"),
        ("go/src/runtime/sizeclasses.go", &patched),
        ("alone.txt", &patched),
    ]);
    for (flags, bound) in [
        ("--go 1.18..=1.27", "1408\n"),
        ("--go 1.18..=1.27 --goroot go", "1536\n"),
        ("--go 1.27 --goroot go", "1536\n"),
        ("--go 1.18..=1.27 --goroot alone.txt", "1536\n"),
    ] {
        let mut command = gogrow(&format!("max --elem byte --upto 897 {flags}"));
        assert_eq!(exits(0, command.current_dir(&root)), bound, "{flags}");
    }
}

#[test]
fn the_rust_form_compiles() {
    let folder = TempDir::new().unwrap();
    let run = |command: &mut std::process::Command| exits(0, command.current_dir(&folder));
    run(&mut gogrow("tables --format rust -o table.rs"));
    let user = "pub mod table; const _: () = assert!(table::SIZES[44] == 4864 && table::MAX_WASTE[44] == 1665);";
    fs::write(folder.path().join("lib.rs"), user).unwrap();
    run(std::process::Command::new("rustc").args([
        "lib.rs",
        "--crate-type=lib",
        "--emit=metadata",
        "-Dwarnings",
    ]));
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let folder = TempDir::new().unwrap();
    exits(0, gogrow("plot --elem int -o growth.svg").current_dir(&folder));
    let [drawn, kept] = [folder.path(), "../docs".as_ref()]
        .map(|folder| fs::read_to_string(folder.join("growth.svg")).unwrap());
    assert!(drawn.lines().eq(kept.lines()), "run `gogrow plot --elem int -o docs/growth.svg`");
}

#[test]
fn plot_takes_any_range_and_gives_each_curve_a_line() {
    let folder = TempDir::new().unwrap();
    for (flags, label) in [
        ("--elem int --go 1.9.. --to 1_000_000_000", "Go 1.18 to 1.27"),
        (
            "--elem int --go 1.15,1.27 --factor --unrounded --from 1 --to 2",
            "growth factor, before rounding",
        ),
        ("--elem 0 --from 9000000000000000000 --to 9000000000000000001", "Go 1.17 to 1.18"),
        ("--op io.ReadAll --go 1.25,1.26", "length"),
        ("--op slices.Grow --elem 8 --add 0 --factor", "Go 1.27"),
    ] {
        exits(0, gogrow(&format!("plot {flags} -o plot.svg")).current_dir(&folder));
        assert!(
            fs::read_to_string(folder.path().join("plot.svg")).unwrap().contains(label),
            "{flags}"
        );
    }
}

#[test]
fn a_failure_leaves_the_output_file_as_it_was() {
    let folder = TempDir::new().unwrap();
    let fail = |arguments: &str| exits(2, gogrow(arguments).current_dir(&folder));
    fs::write(folder.path().join("plot.svg"), "old").unwrap();
    assert!(fail("plot --elem 8 --arch 386 --to 2000000000 -o plot.svg").contains("Go panics"));
    assert!(fail("plot --elem 8 -o missing/plot.svg").contains("its folder does not exist"));
    assert!(fail("plot --elem 8 -o .").contains("it is a folder"));
    assert_eq!(fs::read_to_string(folder.path().join("plot.svg")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_is_no_error() {
    // More than a pipe holds, so the command is still writing when the reader leaves.
    let mut command = gogrow("trace --elem 0 --times 1000000000000 --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn colour_stays_out_of_a_pipe() {
    assert!(!exits(0, &mut gogrow("explain --elem 8")).contains('\x1b'));
    assert!(
        exits(0, gogrow("explain --elem 8").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"))
            .contains('\x1b')
    );
}

#[test]
fn completions_know_the_commands_and_their_values() {
    for shell in ["bash", "zsh", "fish"] {
        let script = exits(0, gogrow("completions").arg(shell));
        assert!(script.contains("verify") && script.contains("moved_cap_read"), "{shell}");
        assert!(script.contains("io.ReadAll") && !script.contains("(string)"), "{shell}");
    }
}

#[test]
fn every_example_in_the_help_is_accepted() {
    let folder = TempDir::new().unwrap();
    for name in ["cap", "explain", "trace", "compare", "plot", "tables", "verify", "layout", "scan"]
    {
        let help = exits(0, gogrow(name).arg("--help"));
        let examples: Vec<&str> =
            help.lines().filter_map(|line| line.strip_prefix("  gogrow ")).collect();
        assert!(!examples.is_empty(), "{name}");
        for example in examples {
            let output = gogrow(example).current_dir(&folder).env("PATH", "").output().unwrap();
            let stderr = String::from_utf8(output.stderr).unwrap();
            let lacks = ["no working `go`", "cannot be read", "no such file"];
            let lacks_input = lacks.iter().any(|cause| stderr.contains(cause));
            assert!(stderr.is_empty() || lacks_input, "{example}: {stderr}");
        }
    }
}

#[test]
fn a_committed_table_can_be_checked_in_any_form() {
    let folder = TempDir::new().unwrap();
    let run = |status, arguments: &str| exits(status, gogrow(arguments).current_dir(&folder));
    let file = folder.path().join("table");
    assert!(run(1, "tables -o table --check").contains("out of date"));
    for form in ["text", "data", "rust"] {
        run(0, &format!("tables --go 1.15 --format {form} -o table"));
        let saved = format!("\u{feff}{}", fs::read_to_string(&file).unwrap().replace('\n', "\r\n"));
        fs::write(&file, &saved).unwrap();
        run(0, &format!("tables --go 1.15 --format {form} -o table --check"));
        run(0, "tables --go 1.15 -o table --check");
        let report = run(1, &format!("tables --format {form} -o table --check"));
        assert!(form == "rust" || report.contains("+ class 3: 24 bytes"), "{report}");
        assert_eq!(fs::read_to_string(&file).unwrap(), saved);
    }
}

#[test]
fn the_text_form_keeps_an_unusual_page_size() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("table");
    let text = exits(0, &mut gogrow("tables")).replace("pages of 8192", "pages of 4096");
    fs::write(&file, text).unwrap();
    assert_eq!(
        exits(0, gogrow("cap --elem 1 --add 32769 --go 1.27 --goroot").arg(file)),
        "36864\n"
    );
}

#[test]
fn json_has_null_where_go_panics() {
    for name in ["cap", "explain", "trace"] {
        let output =
            gogrow(&format!("{name} --elem 8 --add 100000000000000 --json")).output().unwrap();
        let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (output.status.code(), json.get("cap")),
            (Some(2), Some(&serde_json::Value::Null))
        );
    }
}
