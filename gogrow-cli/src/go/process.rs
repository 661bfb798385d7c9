//! Running another program, and leaving nothing behind on Ctrl-C.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

/// What a shell reports for a command that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// What an interrupt must clean up.
struct ToCleanUp {
    child: Option<Child>,
    folders: Vec<PathBuf>,
}

fn to_clean_up() -> MutexGuard<'static, ToCleanUp> {
    static TO_CLEAN_UP: Mutex<ToCleanUp> =
        Mutex::new(ToCleanUp { child: None, folders: Vec::new() });
    static HANDLER: Once = Once::new();
    // Without a handler the command still works, and an interrupt leaves its folder.
    HANDLER.call_once(|| _ = ctrlc::set_handler(clean_up_and_exit));
    TO_CLEAN_UP.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It keeps the lock, so the main thread starts nothing more.
fn clean_up_and_exit() {
    let mut to_clean_up = to_clean_up();
    if let Some(child) = &mut to_clean_up.child {
        _ = child.kill().and_then(|()| child.wait());
    }
    for folder in &to_clean_up.folders {
        // A compiler that outlives `go` may add a file while the folder is being emptied.
        for _attempt in 0..10 {
            if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
                break;
            }
        }
    }
    std::process::exit(INTERRUPTED);
}

/// A temporary folder.
pub fn scratch_folder() -> Result<TempDir> {
    let mut to_clean_up = to_clean_up();
    let folder = TempDir::with_prefix("gogrow-").context("cannot make a temporary folder")?;
    to_clean_up.folders.push(folder.path().to_owned());
    Ok(folder)
}

/// Runs a command that must succeed, and gives its standard output.
pub fn run(command: &mut Command) -> Result<String> {
    stream(command, &mut |_| false)
}

/// Tells whether it takes a line. All that it leaves are the message if the command fails, for any
/// of them may be the error.
pub type Reader<'state> = &'state mut dyn FnMut(&str) -> bool;

/// [`run`], with each line of standard error handed to `read` as it comes.
pub fn stream(command: &mut Command, read: Reader) -> Result<String> {
    let name = Path::new(command.get_program()).file_name().unwrap_or_default().to_owned();
    let name = name.to_string_lossy();
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (stdout, stderr) = {
        let mut to_clean_up = to_clean_up();
        let child = command.spawn().context(format!("cannot start `{name}`"))?;
        let child = to_clean_up.child.insert(child);
        child.stdout.take().zip(child.stderr.take()).context("no pipes")?
    };
    let printed = thread::spawn(|| io::read_to_string(stdout));

    let mut stderr = BufReader::with_capacity(1 << 16, stderr);
    let mut line = Vec::new();
    let mut shown = Vec::new();
    while stderr.read_until(b'\n', &mut line)? > 0 {
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_end_matches(['\n', '\r']);
        if !read(text) && !text.is_empty() {
            shown.push(text.to_owned());
        }
        line.clear();
    }
    let Ok(printed) = printed.join() else { bail!("cannot read a pipe") };
    let printed = printed?;
    let child = to_clean_up().child.take();
    let status = child.context("no child")?.wait()?;
    ensure!(status.success(), "`{name}` failed ({status})\n{}", shown.join("\n"));
    Ok(printed)
}
