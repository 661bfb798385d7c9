//! Format 1, which has an object for each site's copies with the same keys. `--json` prints it.

use anyhow::{Context, Result, ensure};
use gogrow::{Arch, Elem, Escape, Op, Release, Runtime};
use serde::Deserialize;
use serde_json::Value;

use crate::scan::answer::Calls;
use crate::scan::baseline::Baseline;
use crate::scan::record::Named;
use crate::scan::site::{Compiled, Keys, Location, Site, State};
use crate::scan::{Scan, Side};

#[derive(Deserialize)]
struct Entry {
    #[serde(flatten)]
    at: Location,
    op: Named<Op>,
    r#type: Option<String>,
    elem: Option<usize>,
    pointers: Option<bool>,
    add: Option<usize>,
    escape: Option<Named<Escape>>,
    unknown: Option<String>,
    dead: bool,
    in_interface: bool,
    /// Those of its first copy, which is the function's own if it has that.
    inlined_at: Vec<String>,
    callers: Vec<String>,
    go: Named<Release>,
    arch: Named<Arch>,
}

pub fn read(go: Runtime, entries: Vec<Value>) -> Result<Baseline> {
    // Without sites, or with a patched table, the first entry holds only the Go.
    let has_head = entries[0].get("line").is_none() && entries[0].get("file").is_none();
    let mut scan = Scan::default();
    for (entry, number) in entries.into_iter().zip(1..).skip(has_head.into()) {
        let site = site(entry, go).with_context(|| format!("entry {number}"))?;
        scan.paths.insert(site.at.package.clone());
        match scan.sites.last_mut().filter(|last| last.at == site.at) {
            Some(last) => last.copies.extend(site.copies),
            None => scan.sites.push(site),
        }
    }
    Ok(Baseline { calls: Calls::Uncounted, ..Baseline::of(&Side { go, scan }) })
}

fn site(entry: Value, go: Runtime) -> Result<Site> {
    let entry = Entry::deserialize(entry)?;
    let is_same_go = entry.go.0 == go.release() && entry.arch.0 == go.arch();
    ensure!(is_same_go, "it is for another Go than the first");

    // gogrow 0.3.0 listed a decoded `[]byte` as an array.
    let is_base64 = entry.op.0 == Op::JsonUnmarshal
        && matches!(entry.r#type.as_deref(), Some("byte" | "uint8"));
    let keys = Keys {
        op: if is_base64 { Op::JsonBase64 } else { entry.op.0 },
        elem: entry.elem.zip(entry.pointers).map(|(size, pointers)| Elem { size, pointers }),
        escape: entry.escape.filter(|_| entry.unknown.is_none()).map(|escape| escape.0),
        add: entry.add,
        is_in_interface: entry.in_interface,
    };
    let state = match entry.unknown {
        Some(what) => State::Unknown(what),
        None if entry.dead => State::Dead,
        None => State::Known,
    };
    ensure!(state != State::Known || keys.fit(go), "its keys are missing, or fit no Go");

    let own = Compiled { element_type: entry.r#type, keys, state, ..Compiled::default() };
    let inlined = |caller| Compiled { caller: Some(caller), ..own.clone() };
    let mut copies = Vec::from_iter(entry.callers.into_iter().map(inlined));
    if entry.inlined_at.is_empty() {
        copies.push(own);
    }
    ensure!(!copies.is_empty(), "it is inlined, but has no callers");
    Ok(Site { at: entry.at, start: 0, copies })
}
