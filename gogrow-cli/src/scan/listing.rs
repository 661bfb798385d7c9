//! A scan as text.

use std::collections::{BTreeSet, HashSet};

use gogrow::{Escape, Op, Runtime};
use gogrow_core::internal::{Key, takes};

use super::Side;
use super::site::{Compiled, SAMPLE_LENGTHS, Site, State};
use crate::output::{BOLD, counted};

pub fn counts(Side { go, scan }: &Side) -> String {
    let is_unknown = |site: &&Site| site.copies.iter().any(|copy| copy.unknown().is_some());
    let mut text = format!(
        "Go {} on {}: {}, {} unknown and {} in dead code",
        go.release(),
        go.arch(),
        counted(scan.sites.len(), "site"),
        scan.sites.iter().filter(is_unknown).count(),
        scan.sites.iter().filter(|site| site.is_dead()).count(),
    );
    for (package, gaps) in &scan.gaps {
        text += &format!("\n{}", gaps_in_words(package, gaps));
    }
    text
}

pub fn sites(Side { go, scan }: &Side) -> String {
    let mut text = String::new();
    for site in &scan.sites {
        let own_is_on_the_stack =
            site.copies.iter().any(|copy| copy.caller.is_none() && starts_on_the_stack(copy));
        for group in site.groups() {
            let verdict = verdict(group[0], *go);
            let mut seen = HashSet::new();
            for (index, copy) in group.into_iter().enumerate() {
                // An inlined call never uses the function's own buffer, so a port must know each.
                let involves_a_buffer = own_is_on_the_stack || starts_on_the_stack(copy);
                let has_a_line = index == 0 || (copy.caller.is_some() && involves_a_buffer);
                if has_a_line && seen.insert(copy.owner()) {
                    text += &format!("{}: {verdict}\n", heading(site, copy));
                }
            }
        }
    }
    text
}

fn starts_on_the_stack(copy: &Compiled) -> bool {
    matches!(copy.keys.escape, Some(Escape::Local | Escape::Moved | Escape::MovedCapRead))
}

pub fn heading(site: &Site, copy: &Compiled) -> String {
    format!("{}: in {}: {}", site.at, copy.owner(), copy.call())
}

fn verdict(copy: &Compiled, go: Runtime) -> String {
    let joined = |all: &[usize]| Vec::from_iter(all.iter().map(usize::to_string)).join(", ");
    let mut parts = Vec::new();
    if let Some(escape) = copy.keys.escape.filter(|_| takes(copy.keys.op, Key::Escape)) {
        parts.push(format!("{BOLD}{escape}{BOLD:#}"));
    }
    let capacities = joined(&copy.keys.capacities(go).unwrap_or_default());
    match &copy.state {
        State::Dead => parts.push("dead code".into()),
        State::Unknown(what) => parts.push(format!("cannot tell {what}")),
        State::Known if capacities.is_empty() => {}
        State::Known if copy.keys.op == Op::Append => {
            parts.push(format!("capacities {capacities}"))
        }
        State::Known => {
            parts.push(format!("capacities {capacities} at lengths {}", joined(&SAMPLE_LENGTHS)))
        }
    }
    parts.join("; ")
}

pub fn gaps_in_words(package: &str, gaps: &BTreeSet<String>) -> String {
    format!("In {package}, {}.", Vec::from_iter(gaps.iter().map(String::as_str)).join("; "))
}
