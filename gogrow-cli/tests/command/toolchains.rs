//! A Go that is missing or broken, played by a shell script.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use tempfile::TempDir;

use crate::support::{exits, gogrow};

/// A folder for `PATH`, whose `go` is the shell. So `go version` runs the script named `version`.
fn fake_go(scripts: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    symlink("/bin/sh", folder.path().join("go")).unwrap();
    for (name, script) in scripts {
        fs::write(folder.path().join(name), script).unwrap();
    }
    folder
}

fn refusal(go: &TempDir, arguments: &str) -> String {
    exits(2, gogrow(arguments).env("PATH", go.path()).current_dir(go))
}

#[test]
fn a_missing_go_is_named() {
    for arguments in ["verify", "layout time.Time", "scan", "cap --elem time.Time"] {
        assert!(refusal(&TempDir::new().unwrap(), arguments).contains("no working `go` on PATH"));
    }
}

#[test]
fn a_rust_name_or_a_typo_gets_the_go_name() {
    for (arguments, name) in [
        ("cap --elem i64", "`int64`"),
        ("layout String", "`string`"),
        ("max --elem in64", "`int64`"),
    ] {
        let message = refusal(&TempDir::new().unwrap(), arguments);
        assert!(message.lines().next().unwrap().contains(name), "{message}");
    }
}

#[test]
fn a_go_that_cannot_build_is_reported() {
    let go = fake_go(&[("version", "echo go version go1.99.1 linux/amd64")]);
    let message = refusal(&go, "verify");
    assert!(
        message.contains("Go 1.99 is newer") && message.contains("cannot build the test program"),
        "{message}"
    );
}

#[test]
fn a_go_that_is_too_old_or_no_go_is_refused() {
    assert!(
        refusal(&fake_go(&[("version", "echo go version go1.8 linux/amd64")]), "verify")
            .contains("none before 1.9")
    );
    assert!(
        refusal(&fake_go(&[("version", "echo hello")]), "verify").contains("names no platform")
    );
}

#[test]
fn only_a_plain_name_reaches_go() {
    let go = fake_go(&[("version", "echo go version go1.27 linux/amd64")]);
    for go_type in [
        "-toolexec=x.T",
        "'a\"; b.T'",
        "'time.Time; var x'",
        "./....T",
        "time.",
        "'struct{ a time.Time } func f() {}'",
    ] {
        assert!(
            refusal(&go, &format!("layout -- {go_type}")).contains("in the Go type at line 1"),
            "{go_type}"
        );
    }
}

#[test]
fn output_that_is_not_recognised_is_refused() {
    let dump = "# p\\nbefore walk f\\n.   APPEND of a new kind";
    let go = fake_go(&[
        ("version", "echo go version go1.27 linux/amd64"),
        ("env", r#"echo '{"GOARCH": "amd64", "GOOS": "linux", "GOROOT": "."}'"#),
        ("list", &format!(r#"printf '{dump}\n' >&2; echo '{{"ImportPath": "p"}}'"#)),
    ]);
    fs::create_dir(go.path().join("runtime")).unwrap();
    fs::copy("../data/go1.16.txt", go.path().join("runtime/sizeclasses.go")).unwrap();
    assert!(refusal(&go, "scan").contains("does not recognise the output of Go's compiler"));
}

#[test]
fn verify_checks_its_file_before_it_looks_for_go() {
    assert!(
        refusal(&TempDir::new().unwrap(), "verify --save missing/answers").contains("cannot write")
    );
}

#[test]
fn an_interrupt_leaves_no_temporary_folder() {
    // The script interrupts the command that started it, and then waits to be ended.
    let build = "echo > \"$GOTMPDIR/half-built\"; kill -INT $PPID; exec /bin/sleep 60";
    let go = fake_go(&[("version", "echo go version go1.27 linux/amd64")]);
    let tools = TempDir::new().unwrap();
    let temporary = TempDir::new().unwrap();
    fs::write(
        tools.path().join("go"),
        format!("#!/bin/sh\n[ $1 = version ] && exec /bin/sh version\n{build}"),
    )
    .unwrap();
    fs::set_permissions(tools.path().join("go"), PermissionsExt::from_mode(0o755)).unwrap();
    exits(
        130,
        gogrow("verify --cases 0")
            .env("PATH", tools.path())
            .env("TMPDIR", temporary.path())
            .current_dir(&go),
    );
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}
