//! What to watch so that a swapped Go tree is noticed.
//!
//! Cargo reruns a build script when a watched path is missing, or newer than the last run. A tree that is
//! swapped for one with old dates changes neither, so the folders and links that lead to the files
//! are watched too: replacing an entry renews its folder's date, and re-pointing a link its own.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The longest path that the system accepts.
const LONGEST_PATH: usize =
    if cfg!(any(target_os = "linux", target_os = "android")) { 4095 } else { 1023 };

/// The folders, and links to folders, whose dates show that one of `files` was swapped.
pub fn witnesses(files: &[&Path], root: Option<&Path>) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for file in files {
        follow_links(file, &mut folders)?;
        folders.extend(fs::canonicalize(file)?.parent().map(Path::to_owned));
    }
    if let Some(root) = root {
        // An archive restores the dates of the folders in it, but not of the one above.
        folders.extend(fs::canonicalize(root)?.ancestors().take(2).map(Path::to_owned));
    }
    // These change all the time, and would rebuild gogrow as often.
    let busy = [Some(env::temp_dir()), env::var_os("HOME").map(PathBuf::from), Some("/".into())];
    let busy: Vec<PathBuf> = busy.iter().flatten().flat_map(fs::canonicalize).collect();
    folders.retain(|folder| fs::canonicalize(folder).is_ok_and(|real| !busy.contains(&real)));
    Ok(folders)
}

/// Adds every link on the way to `path`, which has been opened and so has no cycle.
fn follow_links(path: &Path, folders: &mut Vec<PathBuf>) -> io::Result<()> {
    let path: PathBuf = path.components().collect();
    for link in path.ancestors().filter(|step| step.is_symlink()) {
        let folder = fs::canonicalize(link.parent().unwrap_or(link))?;
        // Cargo reads the date of a link itself only if it leads to a folder.
        folders.push(if link.is_dir() { link.to_owned() } else { folder.clone() });
        follow_links(&folder.join(fs::read_link(link)?), folders)?;
    }
    Ok(())
}

/// A spelling of `folder` that makes Cargo watch its date alone.
///
/// Cargo takes the newest date in all that lies below a folder, and skips what it cannot open
/// (`mtime_recursive` in cargo-util). Padded with slashes to the longest path, the folder can
/// be opened and nothing below it can. So an edit elsewhere in the tree rebuilds nothing.
pub fn without_contents(folder: &Path) -> PathBuf {
    let mut padded = folder.parent().unwrap_or(folder).as_os_str().to_owned();
    let name = folder.file_name().unwrap_or_default();
    padded.push("/".repeat(LONGEST_PATH.saturating_sub(padded.len() + name.len()).max(1)));
    padded.push(name);
    padded.into()
}
