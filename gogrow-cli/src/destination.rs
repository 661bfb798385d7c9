//! The file that a command writes, or checks.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;

use crate::output::Report;

/// Linux follows no more than this many links in a row.
const MAX_LINKS: usize = 40;

/// The folders whose entries stand for files that a process has open.
const DESCRIPTOR_FOLDERS: [&str; 2] = ["/proc", "/dev/fd"];

/// A place that has been checked for writing.
pub struct Destination {
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    StandardOutput,
    /// A device, a pipe or an open file, which must be written to and not replaced.
    Stream,
    /// A regular file, or none yet, at the end of any links.
    File(PathBuf),
}

impl Destination {
    pub fn open(path: &Path) -> Result<Self> {
        let kind = kind_of(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), kind })
    }

    /// Writes a regular file whole or not at all. What is for standard output is in the report.
    pub fn write(self, contents: String) -> Result<Report> {
        let written = match &self.kind {
            Kind::StandardOutput => return Ok(Report::new(contents)),
            Kind::Stream => OpenOptions::new()
                .append(true)
                .open(&self.path)
                .and_then(|mut stream| stream.write_all(contents.as_bytes())),
            Kind::File(target) => AtomicWriteFile::open(target).and_then(|mut draft| {
                draft.write_all(contents.as_bytes())?;
                draft.commit()
            }),
        };
        written.with_context(|| cannot_write(&self.path))?;
        Ok(Report::new(String::new()))
    }
}

/// Sends the text of `report` to `path`, if there is one.
pub fn deliver(report: Report, path: Option<&Path>) -> Result<Report> {
    match path {
        Some(path) => Destination::open(path)?.write(report.text),
        None => Ok(report),
    }
}

/// The text that an earlier run wrote to `path`, however an editor or git has saved it since.
/// A file that is not there is empty.
pub fn written_earlier(path: &Path) -> Result<String> {
    ensure!(path != Path::new("-"), "--check needs a file, not standard output");
    if !path.exists() {
        return Ok(String::new());
    }
    ensure!(path.is_file(), "{} is not a regular file", path.display());
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Whether two texts differ only in their white space.
pub fn same_words(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn kind_of(path: &Path) -> Result<Kind> {
    if path == Path::new("-") {
        return Ok(Kind::StandardOutput);
    }
    ensure!(!path.is_dir(), "it is a folder");
    let mut target = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let folder = target.parent().and_then(|folder| fs::canonicalize(folder).ok());
        let folder = folder.context("its folder does not exist")?;
        if DESCRIPTOR_FOLDERS.iter().any(|special| folder.starts_with(special)) {
            return Ok(if target.ends_with("1") { Kind::StandardOutput } else { Kind::Stream });
        }
        if target.is_symlink() {
            target = folder.join(fs::read_link(&target)?);
            continue;
        }
        if let Ok(metadata) = fs::metadata(&target) {
            if !metadata.is_file() {
                return Ok(Kind::Stream);
            }
            // Replacing a file asks only for the right to write to its folder.
            ensure!(!metadata.permissions().readonly(), "it is read-only");
            OpenOptions::new().append(true).open(&target)?;
        }
        AtomicWriteFile::open(&target)?.discard()?;
        return Ok(Kind::File(target));
    }
    bail!("its links go round in a circle")
}
