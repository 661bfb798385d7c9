//! Finding the table and the release in a tree.

use std::path::Path;

use gogrow::Checkout;
use gogrow::Release;
use tempfile::TempDir;

use crate::support::go_source::{TABLE_1_9, TABLE_1_16, whole_file};
use crate::support::user_crate::write;

const OLD_HOME: &str = "src/runtime/sizeclasses.go";
const NEW_HOME: &str = "src/internal/runtime/gc/sizeclasses.go";
const GOVERSION: &str = "src/internal/goversion/goversion.go";

fn tree(home: &str, files: &[(&str, &str)]) -> TempDir {
    let root = TempDir::new().unwrap();
    write(&root.path().join(home), whole_file(TABLE_1_16));
    for (name, text) in files {
        write(&root.path().join(name), text);
    }
    root
}

fn release(path: &Path) -> Result<Release, String> {
    Checkout::open(path).and_then(|checkout| checkout.release()).map_err(|error| error.to_string())
}

#[test]
fn the_root_its_src_and_the_file_all_work() {
    for home in [OLD_HOME, NEW_HOME] {
        let root = tree(home, &[("VERSION", "go1.24.13\ntime 2026-02-04\n")]);
        for path in ["", "src", "src/", "src/../src/.", home] {
            assert_eq!(release(&root.path().join(path)), Ok(Release::Go1_24), "{home} from {path}");
        }
    }
}

#[test]
fn each_spelling_of_a_version() {
    for version in [
        "go1.22",
        "go1.22.3\r\n",
        "\u{feff}\ngo1.22rc1",
        "go1.22beta1",
        "devel go1.22-1a2b Tue",
        "go1.22-devel_1a2b",
        "go1.22.1 X:boringcrypto",
    ] {
        assert_eq!(
            release(tree(OLD_HOME, &[("VERSION", version)]).path()),
            Ok(Release::Go1_22),
            "{version}"
        );
    }
    let goversion = (GOVERSION, "// Version = 3\nconst Version = 19\r\n");
    for files in [&[goversion][..], &[goversion, ("VERSION", "devel +1a2b")]] {
        assert_eq!(release(tree(OLD_HOME, files).path()), Ok(Release::Go1_19));
    }
}

#[test]
fn what_gogrow_cannot_know_is_refused() {
    for (files, expected) in [
        (&[][..], "no VERSION"),
        (&[("VERSION", "1.22")], "no VERSION"),
        (&[("VERSION", "go1.99")], "Go 1.99 is newer"),
        (&[("VERSION", "go2.22")], "Go 2.22 is newer"),
        (&[("VERSION", "go1.8.7")], "none before 1.9"),
        (&[("VERSION", "go1.25"), (NEW_HOME, "")], "holds several tables"),
    ] {
        let message = release(tree(OLD_HOME, files).path()).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_fork_with_tables_under_build_tags_must_name_one() {
    let fork = "src/runtime/sizeclasses_mcu.go";
    let test = "src/runtime/sizeclasses_test.go";
    let root = tree(OLD_HOME, &[("VERSION", "go1.22"), (test, "package runtime")]);
    assert_eq!(release(root.path()), Ok(Release::Go1_22));

    write(&root.path().join(fork), whole_file(TABLE_1_9));
    for path in ["", "src"] {
        let message = release(&root.path().join(path)).unwrap_err();
        let listed = Vec::from_iter(message.lines().skip(1).map(|line| Path::new(line.trim())));
        assert_eq!(listed, [OLD_HOME, fork].map(|file| root.path().join(file)));
    }
    let chosen = Checkout::open(root.path().join(fork)).unwrap();
    assert_eq!((chosen.release(), chosen.table.rows()[2].size), (Ok(Release::Go1_22), 32));
}

#[test]
fn a_file_beside_a_checkout_does_not_take_its_release() {
    let folder = tree(
        "sizeclasses.go",
        &[("go/VERSION", "go1.24"), ("go/src/runtime/sizeclasses.go", ""), ("VERSION", "go1.17")],
    );
    assert!(
        release(&folder.path().join("go/../sizeclasses.go")).unwrap_err().contains("no VERSION")
    );
}

#[test]
fn a_bad_path_is_named() {
    let folder = TempDir::new().unwrap();
    write(&folder.path().join("latin1.go"), b"// one\n// \xe9\n");
    write(&folder.path().join("huge.go"), vec![b' '; 3 << 20]);
    for (name, expected) in [
        ("missing", "missing: cannot be read"),
        ("", "no sizeclasses.go"),
        ("latin1.go", "latin1.go:2: not UTF-8"),
        ("huge.go", "huge.go: larger than the limit"),
    ] {
        let message = release(&folder.path().join(name)).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_rust_project_with_a_runtime_module_is_no_go_tree() {
    let folder = tree("table.txt", &[("VERSION", "go1.17"), ("src/runtime/mod.rs", "")]);
    assert_eq!(Checkout::open(folder.path().join("table.txt")).unwrap().root, None);
}

#[test]
fn an_io_error_keeps_its_source() {
    let error = Checkout::open(TempDir::new().unwrap().path().join("missing")).unwrap_err();
    let source = std::error::Error::source(&error).unwrap().downcast_ref::<std::io::Error>();
    assert_eq!(source.map(std::io::Error::kind), Some(std::io::ErrorKind::NotFound));
}
