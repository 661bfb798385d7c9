//! The file that saves a scan: a JSON array with one short row on each line.
//!
//! The first row names the Go and the format. Each package has a row, and after it come the answers of its
//! sites. The layouts are last. No row has a position, so the file changes only when an answer does.

mod format1;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gogrow::{Arch, Release, Table};
use gogrow_core::internal::is_patched;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::words::InWords;
use super::answer::{Answer, Calls, Copies, Name};
use super::baseline::Baseline;
use super::record::{Named, json_array};
use super::site::Keys;
use crate::destination::written_earlier;
use crate::flags::runtime;

/// Raise it when a reader of the earlier formats would misread the file, and keep reading those.
const FORMAT: u64 = 2;

#[derive(Serialize, Deserialize)]
struct Head {
    format: u64,
    go: Named<Release>,
    arch: Named<Arch>,
    /// The size classes, if they are patched.
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<Named<Table>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PackageRow {
    package: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_gaps: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AnswerRow<Sites> {
    r#in: String,
    code: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<Keys>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sites: Option<Sites>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LayoutRow {
    name: String,
    layouts: Vec<Named<InWords>>,
}

pub fn text(baseline: &Baseline) -> Result<String> {
    let go = baseline.go;
    let table = is_patched(&go).then(|| Named(go.size_classes().into()));
    let head = Head { format: FORMAT, go: Named(go.release()), arch: Named(go.arch()), table };
    let mut rows = vec![serde_json::to_string(&head)?];
    let mut answers = baseline.answers.iter().peekable();
    for package in &baseline.packages {
        let has_gaps = baseline.gaps.contains(package);
        rows.push(serde_json::to_string(&PackageRow { package: package.clone(), has_gaps })?);
        while let Some((name, answer)) = answers.next_if(|(name, _)| name.package == *package) {
            let (keys, sites) = match answer {
                Answer::Uniform(keys) => (Some(*keys), None),
                Answer::Mixed(sites) => (None, Some(sites)),
            };
            let row =
                AnswerRow { r#in: name.declaration.clone(), code: name.code.clone(), keys, sites };
            rows.push(serde_json::to_string(&row)?);
        }
    }
    for (name, layouts) in &baseline.layouts {
        let layouts = layouts.iter().map(|&elem| Named(InWords(elem))).collect();
        rows.push(serde_json::to_string(&LayoutRow { name: name.clone(), layouts })?);
    }
    Ok(json_array(rows))
}

/// Reads what [`text`] wrote, what an earlier release saved, or what `--json` printed.
pub fn load(file: &Path) -> Result<Baseline> {
    let read = || parse(&written_earlier(file)?);
    read()
        .context(format!("{} is no scan as `gogrow scan --json -o FILE` saves it", file.display()))
}

pub(super) fn parse(text: &str) -> Result<Baseline> {
    for (line, number) in text.lines().zip(1..) {
        ensure!(!line.starts_with("<<<<<<<"), "line {number} is a merge-conflict marker");
    }
    let rows: Vec<Value> = serde_json::from_str(text).context("it is no JSON array")?;
    let first = rows.first().context("it is empty")?;
    let format = first["format"].as_u64().context("its first entry has no `format`")?;
    ensure!((1..=FORMAT).contains(&format), "it has format {format}, not {FORMAT}; update gogrow");
    ensure!(first.get("old").is_none(), "it is the output of a comparison");
    let head = Head::deserialize(first).context("entry 1")?;
    let go = runtime(head.go.0, head.arch.0, head.table.map(|table| table.0.leak()));
    if format == 1 {
        return format1::read(go, rows);
    }
    let mut baseline = Baseline {
        go,
        packages: BTreeSet::new(),
        gaps: BTreeSet::new(),
        answers: BTreeMap::new(),
        calls: Calls::InOrder,
        layouts: BTreeMap::new(),
    };
    let mut package = None;
    for (row, number) in rows.into_iter().zip(1..).skip(1) {
        read_row(row, &mut package, &mut baseline).with_context(|| format!("entry {number}"))?;
    }
    Ok(baseline)
}

/// `package` is that of the last row that named one.
fn read_row(row: Value, package: &mut Option<String>, baseline: &mut Baseline) -> Result<()> {
    if row.get("package").is_some() {
        let row = PackageRow::deserialize(row)?;
        if row.has_gaps {
            baseline.gaps.insert(row.package.clone());
        }
        baseline.packages.insert(row.package.clone());
        *package = Some(row.package);
    } else if row.get("layouts").is_some() {
        let row = LayoutRow::deserialize(row)?;
        let layouts = row.layouts.iter().map(|Named(InWords(elem))| *elem).collect();
        ensure!(
            baseline.layouts.insert(row.name, layouts).is_none(),
            "an earlier entry has the same name"
        );
    } else {
        let row = AnswerRow::<Vec<Copies<Keys>>>::deserialize(row)?;
        let answer = match (row.keys, row.sites) {
            (Some(keys), None) => Answer::Uniform(keys),
            (None, Some(sites)) => Answer::Mixed(sites),
            _ => bail!("it needs either `keys` or `sites`"),
        };
        let keys = answer.keys();
        let fits = |keys: &Keys| keys.escape.is_none() || keys.fit(baseline.go);
        ensure!(!keys.is_empty() && keys.iter().all(fits), "its keys are missing, or fit no Go");
        let package = package.clone().context("no package stands before it")?;
        let name = Name { package, declaration: row.r#in, code: row.code };
        ensure!(
            baseline.answers.insert(name, answer).is_none(),
            "an earlier entry is for the same site"
        );
    }
    Ok(())
}
