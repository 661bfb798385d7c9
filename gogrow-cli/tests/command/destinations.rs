//! What `-o` does to what is at its path. Every link here leads into a scratch folder.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::{exits, folder_with, gogrow};

fn table() -> String {
    exits(0, &mut gogrow("tables"))
}

#[test]
fn a_file_keeps_its_mode_and_a_read_only_one_its_text() {
    let folder = folder_with(&[("private", "old"), ("frozen", "old")]);
    for (name, mode, status, text) in
        [("private", 0o600, 0, table()), ("frozen", 0o444, 2, "old".into())]
    {
        let file = folder.path().join(name);
        fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
        exits(status, gogrow("tables -o").arg(&file));
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, mode);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_link_stays_a_link() {
    let folder = folder_with(&[("sub/there", "old")]);
    let path = |name: &str| folder.path().join(name);
    for (link, target, written) in
        [("a", "sub/there", "sub/there"), ("sub/b", "new", "sub/new"), ("c", "sub/b", "sub/new")]
    {
        symlink(target, path(link)).unwrap();
        exits(0, gogrow("tables -o").arg(path(link)));
        assert!(path(link).is_symlink());
        assert_eq!(fs::read_to_string(path(written)).unwrap(), table());
        fs::remove_file(path(written)).unwrap();
    }
    symlink("circle", path("circle")).unwrap();
    assert!(exits(2, gogrow("tables -o").arg(path("circle"))).contains("circle"));
}

#[test]
fn a_dash_is_standard_output() {
    let folder = folder_with(&[]);
    assert_eq!(exits(0, gogrow("tables -o -").current_dir(&folder)), table());
    assert!(exits(0, gogrow("plot --elem 8 -o -").current_dir(&folder)).contains("<svg"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn an_open_file_is_added_to() {
    let folder = folder_with(&[]);
    let log = folder.path().join("log");
    let link = folder.path().join("link");
    for descriptor in [1, 2] {
        fs::write(&log, "earlier\n").unwrap();
        symlink(format!("/proc/self/fd/{descriptor}"), &link).unwrap();
        let open = || File::options().append(true).open(&log).unwrap();
        assert!(
            gogrow("tables -o")
                .arg(&link)
                .stdout(open())
                .stderr(open())
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(fs::read_to_string(&log).unwrap(), format!("earlier\n{}", table()));
        fs::remove_file(&link).unwrap();
    }
}

#[test]
fn a_pipe_is_written_to() {
    let folder = folder_with(&[]);
    let pipe = folder.path().join("pipe");
    exits(0, Command::new("mkfifo").arg(&pipe));
    let mut writer = gogrow("tables -o").arg(&pipe).spawn().unwrap();
    assert_eq!(fs::read_to_string(&pipe).unwrap(), table());
    assert!(writer.wait().unwrap().success() && !pipe.is_file());
}
