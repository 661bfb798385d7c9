//! A Go that is missing or broken, played by a shell script.

use std::fs;
use std::os::unix::fs::symlink;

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
    for arguments in ["verify", "layout time.Time"] {
        assert!(refusal(&TempDir::new().unwrap(), arguments).contains("no working `go` on PATH"));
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
    for go_type in ["-toolexec=x.T", "'a\"; b.T'", "'time.Time; var x'", "./....T", "time."] {
        assert!(
            refusal(&go, &format!("layout -- {go_type}")).contains("in the Go type at line 1"),
            "{go_type}"
        );
    }
}
