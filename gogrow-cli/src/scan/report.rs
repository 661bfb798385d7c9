//! A scan, or a comparison of two, as text.

use std::collections::{BTreeMap, BTreeSet};

use gogrow::{Op, Runtime};
use gogrow_core::internal::{Key, takes};

use super::audit::{Audit, Finding};
use super::difference::Difference;
use super::site::{SAMPLE_LENGTHS, in_bytes};
use super::{Compiled, Side, Site, State};
use crate::output::{BAD, BOLD, counted};

pub fn counts(Side { go, scan }: &Side) -> String {
    let is_unknown = |site: &&Site| site.copies.iter().any(|copy| copy.unknown().is_some());
    let unknown = scan.sites.iter().filter(is_unknown).count();
    let dead = scan.sites.iter().filter(|site| site.is_dead()).count();
    let (release, arch, all) = (go.release(), go.arch(), counted(scan.sites.len(), "site"));
    let gaps = String::from_iter(scan.gaps.iter().map(|gap| format!("\n{}", in_words(gap))));
    format!("Go {release} on {arch}: {all}, {unknown} unknown and {dead} in dead code{gaps}")
}

pub fn sites(Side { go, scan }: &Side) -> String {
    let mut text = String::new();
    for site in &scan.sites {
        for group in site.groups() {
            text += &format!("{}: {}\n", heading(site, group[0]), verdict(group[0], *go));
        }
    }
    text
}

fn heading(site: &Site, copy: &Compiled) -> String {
    format!("{}: in {}: {}", site.place(), copy.owner(), copy.call())
}

fn verdict(copy: &Compiled, go: Runtime) -> String {
    let joined = |all: &[usize]| Vec::from_iter(all.iter().map(usize::to_string)).join(", ");
    let form = copy.keys.escape.filter(|_| takes(copy.keys.op, Key::Escape));
    let mut parts = Vec::from_iter(form.map(|escape| format!("{BOLD}{escape}{BOLD:#}")));
    let capacities = joined(&copy.keys.capacities(go).unwrap_or_default());
    parts.extend(match &copy.state {
        State::Dead => Some("dead code".into()),
        State::Unknown(what) => Some(format!("cannot tell {what}")),
        _ if capacities.is_empty() => None,
        _ if copy.keys.op == Op::Append => Some(format!("capacities {capacities}")),
        _ => Some(format!("capacities {capacities} at lengths {}", joined(&SAMPLE_LENGTHS))),
    });
    parts.join("; ")
}

fn in_words((package, gaps): (&String, &BTreeSet<String>)) -> String {
    format!("In {package}, {}.", Vec::from_iter(gaps.iter().map(String::as_str)).join("; "))
}

/// Each cause once, under it each change, and under that its sites. Those with a sign come first.
pub fn findings(Audit { findings, sides: (old, new), .. }: &Audit) -> String {
    let (before, after) = match old.release() == new.release() {
        true => ("before".into(), "now".into()),
        false => (format!("in Go {}", old.release()), format!("in {}", new.release())),
    };
    let mut causes = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for finding @ Finding { new: Compiled { keys, .. }, .. } in findings {
        let elem = keys.elem.filter(|_| takes(keys.op, Key::Elem));
        let call =
            elem.map_or(keys.op.to_string(), |elem| format!("{} of {}", keys.op, in_bytes(elem)));
        let (cause, change) = match &finding.outcome {
            Ok(Difference { rules, case, old, new }) => (
                format!("Because {}", rules.join(", and ")),
                format!("{call}: {case} the capacity is {old} {before} and {new} {after}\n"),
            ),
            Err(what) => (format!("gogrow cannot tell {what}"), String::new()),
        };
        causes.entry(cause).or_default().entry(change).or_default().push(finding);
    }
    let mut text = String::new();
    for (cause, changes) in causes {
        text += &format!("{BOLD}{cause}:{BOLD:#}\n");
        for (change, mut findings) in changes {
            findings.sort_by_key(|finding| !finding.signs.any());
            text += &format!("{change}{}\n", String::from_iter(findings.into_iter().map(line)));
        }
    }
    text
}

fn line(Finding { site, new, signs, .. }: &Finding) -> String {
    let sign = match (signs.reads_cap, signs.to_another_variable) {
        (true, _) => "the function reads its cap",
        (_, true) => "the result goes to another variable",
        _ => return heading(site, new) + "\n",
    };
    format!("{}; {BAD}look here first{BAD:#}: {sign}\n", heading(site, new))
}

pub fn summary(audit: &Audit, old: &Side, new: &Side) -> String {
    let sites = |is_known: bool| {
        let findings = audit.findings.iter().filter(|finding| finding.outcome.is_ok() == is_known);
        BTreeSet::from_iter(findings.map(|finding| finding.site.place())).len()
    };
    let mut text = format!(
        "From Go {} to {} on {}: capacities change at {}, and gogrow cannot tell at {}.\n\
         Covered: {} in {}, with tests.\n\
         Not covered: {}, and files for other systems or build tags.\n",
        old.go.release(),
        new.go.release(),
        new.go.arch(),
        counted(sites(true), "site"),
        sites(false),
        counted(new.scan.sites.len(), "site"),
        counted(new.scan.paths.iter().filter(|path| !path.ends_with("_test")).count(), "package"),
        counted(new.scan.dependencies, "imported package"),
    );
    let (added, gone) = audit.one_sided;
    if added + gone > 0 {
        text += &format!("On one side only: {} new, and {gone} gone.\n", counted(added, "site"));
    }
    let gaps = BTreeSet::from_iter(old.scan.gaps.iter().chain(&new.scan.gaps));
    text + &String::from_iter(gaps.into_iter().map(|gap| in_words(gap) + "\n"))
}
