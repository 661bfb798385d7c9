//! A scan as JSON, which is also the file that saves one.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use gogrow::{Arch, Elem, Escape, Op, Release, Runtime, Table};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::audit::{Audit, Finding};
use super::difference::Difference;
use super::site::Keys;
use super::{Compiled, Scan, Side, Signs, Site, State};
use crate::destination::written_earlier;
use crate::flags::runtime;

/// Raise it when a reader of the earlier formats would misread the file, and keep reading those.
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
#[derive(Serialize, Deserialize)]
struct Record {
    #[serde(flatten)]
    site: Site,
    function: String,
    op: Named<Op>,
    r#type: Option<String>,
    elem: Option<usize>,
    pointers: Option<bool>,
    add: Option<usize>,
    escape: Option<Named<Escape>>,
    capacities: Option<Vec<usize>>,
    unknown: Option<String>,
    dead: bool,
    in_interface: bool,
    #[serde(flatten)]
    signs: Signs,
    inlined_at: Vec<String>,
    callers: BTreeSet<String>,
    #[serde(flatten)]
    made_by: MadeBy,
}

/// In a file that needs it, this also stands alone before the sites: where there are none, or to
/// hold the size classes of a patched Go.
#[derive(Serialize, Deserialize)]
struct MadeBy {
    go: Named<Release>,
    arch: Named<Arch>,
    format: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<Named<Table>>,
}

impl MadeBy {
    fn new(go: Runtime) -> Self {
        Self { go: Named(go.release()), arch: Named(go.arch()), format: FORMAT, table: None }
    }
}

impl Record {
    /// `copies` are alike.
    fn new(site: &Site, copies: &[&Compiled], go: Runtime) -> Self {
        let first = copies[0];
        let Keys { op, elem, escape, add, is_in_interface } = first.keys;
        Self {
            site: site.clone(),
            function: first.function.clone(),
            op: Named(op),
            r#type: first.element_type.clone(),
            elem: elem.map(|elem| elem.size),
            pointers: elem.map(|elem| elem.pointers),
            add,
            escape: escape.map(Named),
            capacities: first.keys.capacities(go),
            unknown: first.unknown().map(str::to_owned),
            dead: first.state == State::Dead,
            in_interface: is_in_interface,
            signs: copies.iter().fold(Signs::default(), |signs, copy| signs.or(copy.signs)),
            inlined_at: first.inlined_at.clone(),
            callers: copies.iter().filter_map(|copy| copy.caller.clone()).collect(),
            made_by: MadeBy::new(go),
        }
    }

    fn all(Side { go, scan }: &Side) -> impl Iterator<Item = Self> {
        let sites = scan.sites.iter();
        sites.flat_map(|site| site.groups().into_iter().map(|group| Self::new(site, &group, *go)))
    }

    fn into_site(self) -> Result<Site> {
        let elem = self.elem.zip(self.pointers).map(|(size, pointers)| Elem { size, pointers });
        let (op, escape) = (self.op.0, self.escape.map(|escape| escape.0));
        let keys = Keys { op, elem, escape, add: self.add, is_in_interface: self.in_interface };
        let state =
            self.unknown.map_or(if self.dead { State::Dead } else { State::Known }, State::Unknown);
        // Keys that no Go has would make every comparison fail, and so find no difference.
        let go = gogrow::runtime(self.made_by.go.0, self.made_by.arch.0);
        let is_sound = keys.query_for(0).is_some_and(|query| query.capacity(go).is_ok());
        ensure!(is_sound || state != State::Known, "its keys are missing, or fit no Go");

        let own = self.inlined_at.is_empty().then_some(None);
        let copy = |caller| Compiled {
            function: self.function.clone(),
            inlined_at: self.inlined_at.clone(),
            caller,
            element_type: self.r#type.clone(),
            keys,
            state: state.clone(),
            signs: self.signs,
        };
        let callers = own.into_iter().chain(self.callers.into_iter().map(Some));
        let site = Site { copies: callers.map(copy).collect(), ..self.site };
        ensure!(!site.copies.is_empty(), "it is inlined, but has no callers");
        Ok(site)
    }
}

pub fn sites(side: &Side) -> Result<String> {
    json_array(Record::all(side))
}

pub fn findings(audit: &Audit) -> Result<String> {
    #[derive(Serialize)]
    struct Change<'audit> {
        #[serde(flatten)]
        new: Record,
        old: Record,
        difference: Option<&'audit Difference>,
        cannot_tell: Option<&'audit String>,
    }
    json_array(audit.findings.iter().map(|Finding { site, old, new, signs, outcome }| Change {
        new: Record { signs: *signs, ..Record::new(site, &[new], audit.sides.1) },
        old: Record::new(site, &[old], audit.sides.0),
        difference: outcome.as_ref().ok(),
        cannot_tell: outcome.as_ref().err(),
    }))
}

/// An array with one item on each line.
fn json_array(items: impl Iterator<Item = impl Serialize>) -> Result<String> {
    let mut text = String::from("[");
    for (index, item) in items.enumerate() {
        text.extend([if index == 0 { "\n" } else { ",\n" }, &serde_json::to_string(&item)?]);
    }
    Ok(text + "\n]\n")
}

/// The text of the file.
pub fn saved(side: &Side) -> Result<String> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Item {
        Go(MadeBy),
        Site(Box<Record>),
    }
    let classes = side.go.size_classes();
    let built_in = gogrow::runtime(side.go.release(), side.go.arch()).size_classes();
    let table = (classes != built_in).then(|| Named(classes.into()));
    let is_needed = table.is_some() || side.scan.sites.is_empty();
    let head = is_needed.then(|| Item::Go(MadeBy { table, ..MadeBy::new(side.go) }));
    let records = Record::all(side).map(|mut record| {
        let Site { file, package, .. } = &mut record.site;
        // Other machines have it elsewhere.
        if let (true, Some((_, name))) = (Path::new(file).is_absolute(), file.rsplit_once('/')) {
            *file = format!("{package}/{name}");
        }
        Item::Site(record.into())
    });
    json_array(head.into_iter().chain(records))
}

/// Reads what [`saved`] wrote, or what `--json` printed.
pub fn load(file: &Path) -> Result<Side> {
    let read = || {
        let text = written_earlier(file)?;
        for (line, number) in text.lines().zip(1..) {
            ensure!(!line.starts_with("<<<<<<<"), "line {number} is a merge-conflict marker");
        }
        parse(serde_json::from_str(&text).context("it is no JSON array")?)
    };
    read()
        .context(format!("{} is no scan as `gogrow scan --json -o FILE` saves it", file.display()))
}

fn parse(items: Vec<Value>) -> Result<Side> {
    let first = items.first().context("it is empty")?;
    let format = first["format"].as_u64().context("its first entry has no `format`")?;
    ensure!(format == FORMAT, "it has format {format}, not {FORMAT}; update gogrow");
    ensure!(first.get("old").is_none(), "it is the output of a comparison");
    let MadeBy { go, arch, table, .. } = MadeBy::deserialize(first).context("entry 1")?;

    let has_head = first.get("line").is_none() && first.get("file").is_none();
    let mut sites = Vec::<Site>::new();
    for (item, number) in items.into_iter().zip(1..).skip(has_head.into()) {
        let read = || {
            let record: Record = serde_json::from_value(item)?;
            let is_same_go = (record.made_by.go, record.made_by.arch) == (go, arch);
            ensure!(is_same_go, "it is for another Go than the first");
            record.into_site()
        };
        let site = read().with_context(|| format!("entry {number}"))?;
        let is_same =
            |last: &&mut Site| last.place() == site.place() && last.package == site.package;
        match sites.last_mut().filter(is_same) {
            Some(last) => last.copies.extend(site.copies),
            None => sites.push(site),
        }
    }
    let go = runtime(go.0, arch.0, table.map(|table| table.0.leak()));
    Ok(Side { go, scan: Scan { sites, ..Scan::default() } })
}
