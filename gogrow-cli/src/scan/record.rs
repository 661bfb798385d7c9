//! A scan, or a comparison of two, as the JSON that `--json` prints.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::str::FromStr;

use anyhow::Result;
use gogrow::{Arch, Escape, Release, Runtime};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::audit::{Audit, Finding, Subject};
use super::difference::Difference;
use super::site::{Compiled, Keys, Location, State};
use super::{Side, Signs};

/// A file of this JSON is a saved scan of that format.
const FORMAT: u64 = 1;

/// A value that stands in JSON under its name.
#[derive(Clone, Copy, PartialEq)]
pub struct Named<T>(pub T);

impl<T: Display> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'json, T: FromStr<Err: Display>> Deserialize<'json> for Named<T> {
    fn deserialize<D: Deserializer<'json>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Named).map_err(serde::de::Error::custom)
    }
}

/// The copies of a site that have the same keys. docs/your-go-code.md describes the fields.
#[derive(Serialize)]
struct Record<'scan> {
    #[serde(flatten)]
    at: &'scan Location,
    function: &'scan str,
    op: &'scan str,
    r#type: Option<&'scan str>,
    elem: Option<usize>,
    pointers: Option<bool>,
    add: Option<usize>,
    escape: Option<Named<Escape>>,
    capacities: Option<Vec<usize>>,
    unknown: Option<&'scan str>,
    dead: bool,
    in_interface: bool,
    #[serde(flatten)]
    signs: Signs,
    inlined_at: &'scan [String],
    callers: BTreeSet<&'scan str>,
    go: Named<Release>,
    arch: Named<Arch>,
    format: u64,
}

#[derive(Serialize)]
struct Change<'scan> {
    #[serde(flatten)]
    new: Record<'scan>,
    old: Option<Record<'scan>>,
    difference: Option<&'scan Difference>,
    cannot_tell: Option<&'scan String>,
}

impl<'scan> Record<'scan> {
    /// A call of which only the function is known.
    fn of_call(at: &'scan Location, op: &'scan str, go: Runtime) -> Self {
        Self {
            at,
            function: &at.declaration,
            op,
            r#type: None,
            elem: None,
            pointers: None,
            add: None,
            escape: None,
            capacities: None,
            unknown: None,
            dead: false,
            in_interface: false,
            signs: Signs::default(),
            inlined_at: &[],
            callers: BTreeSet::new(),
            go: Named(go.release()),
            arch: Named(go.arch()),
            format: FORMAT,
        }
    }

    /// `copies` are alike, and stand for `keys` on `go`.
    fn of_copies(at: &'scan Location, copies: &[&'scan Compiled], keys: Keys, go: Runtime) -> Self {
        let first = copies[0];
        Self {
            function: &first.function,
            r#type: first.element_type.as_deref(),
            elem: keys.elem.map(|elem| elem.size),
            pointers: keys.elem.map(|elem| elem.pointers),
            add: keys.add,
            escape: keys.escape.map(Named),
            capacities: keys.capacities(go),
            unknown: first.unknown().filter(|_| keys == first.keys),
            dead: first.state == State::Dead,
            in_interface: keys.is_in_interface,
            signs: Compiled::signs_of(copies),
            inlined_at: &first.inlined_at,
            callers: copies.iter().filter_map(|copy| copy.caller.as_deref()).collect(),
            ..Self::of_call(at, keys.op.name(), go)
        }
    }
}

pub fn sites(Side { go, scan }: &Side) -> Result<String> {
    let mut rows = Vec::new();
    for site in &scan.sites {
        for group in site.groups() {
            let record = Record::of_copies(&site.at, &group, group[0].keys, *go);
            rows.push(serde_json::to_string(&record)?);
        }
    }
    Ok(json_array(rows))
}

pub fn findings(audit: &Audit) -> Result<String> {
    let mut rows = Vec::new();
    for Finding { at, subject, outcome } in &audit.findings {
        let (new, old) = match *subject {
            Subject::Copy { site, new, old } => {
                let record = |keys, go| Record {
                    signs: site.signs_of(new),
                    ..Record::of_copies(at, &[new], keys, go)
                };
                (record(new.keys, audit.new.go), old.map(|keys| record(keys, audit.old.go)))
            }
            Subject::Call(function) => {
                let record = |go| Record::of_call(at, function, go);
                (record(audit.new.go), Some(record(audit.old.go)))
            }
        };
        let change = Change {
            new,
            old,
            difference: outcome.as_ref().ok(),
            cannot_tell: outcome.as_ref().err(),
        };
        rows.push(serde_json::to_string(&change)?);
    }
    Ok(json_array(rows))
}

/// An array with one item on each line.
pub fn json_array(items: Vec<String>) -> String {
    if items.is_empty() { "[\n]\n".into() } else { format!("[\n{}\n]\n", items.join(",\n")) }
}
