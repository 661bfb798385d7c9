//! A comparison of two scans as text.

use std::collections::{BTreeMap, HashSet};

use gogrow_core::internal::{Key, takes};

use super::Signs;
use super::answer::Name;
use super::audit::{Audit, Finding, Subject};
use super::difference::Difference;
use super::listing::{gaps_in_words, heading};
use super::site::in_bytes;
use crate::output::{BAD, BOLD, counted};

pub fn findings(audit: &Audit) -> String {
    let (in_tests, others): (Vec<_>, Vec<_>) =
        audit.findings.iter().partition(|finding| finding.at.is_in_a_test());
    let mut text = by_cause(&others);
    if !in_tests.is_empty() {
        text += &format!("{BOLD}In tests{BOLD:#}\n\n{}", by_cause(&in_tests));
    }
    text
}

/// Each cause once, under it each change, and under that its sites. Those with a sign come first.
fn by_cause(findings: &[&Finding]) -> String {
    let mut causes = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for &finding in findings {
        let (cause, change) = match &finding.outcome {
            Ok(difference) => (
                format!("Because {}", difference.rules.join(", and ")),
                example(&finding.subject, difference),
            ),
            Err(what) => (format!("gogrow cannot tell {what}"), String::new()),
        };
        causes.entry(cause).or_default().entry(change).or_default().push((finding, signs(finding)));
    }
    let mut text = String::new();
    for (cause, changes) in causes {
        text += &format!("{BOLD}{cause}:{BOLD:#}\n");
        for (change, mut findings) in changes {
            text += &change;
            findings.sort_by_key(|(_, signs)| !signs.any());
            for (finding, signs) in findings {
                text += &lines(finding, signs);
            }
            text += "\n";
        }
    }
    text
}

fn example(subject: &Subject, difference: &Difference) -> String {
    let call = match subject {
        Subject::Call(function) => function.to_string(),
        Subject::Copy { new, .. } => {
            match new.keys.elem.filter(|_| takes(new.keys.op, Key::Elem)) {
                Some(elem) => format!("{} of {}", new.keys.op, in_bytes(elem)),
                None => new.keys.op.to_string(),
            }
        }
    };
    let Difference { case, old, new, releases: (before, after), .. } = difference;
    if before == after {
        format!("{call}: {case} the capacity is {old} before and {new} now\n")
    } else {
        format!("{call}: {case} the capacity is {old} in Go {before} and {new} in {after}\n")
    }
}

fn signs(finding: &Finding) -> Signs {
    match finding.subject {
        Subject::Copy { site, new, .. } => site.signs_of(new),
        Subject::Call(_) => Signs::default(),
    }
}

/// The place, and under it the text.
fn lines(Finding { at, subject, .. }: &Finding, signs: Signs) -> String {
    let mut text = match subject {
        Subject::Copy { site, new, .. } => heading(site, new),
        Subject::Call(function) => format!("{at}: in {}: {function}", at.declaration),
    };
    if signs.reads_cap {
        text += &format!("; {BAD}look here first{BAD:#}: the function reads its cap");
    } else if signs.to_another_variable {
        text += &format!("; {BAD}look here first{BAD:#}: the result goes to another variable");
    }
    format!("{text}\n    {}\n", at.code)
}

pub fn summary(audit: &Audit) -> String {
    verdict(audit) + &on_one_side(audit) + &coverage(audit)
}

fn verdict(Audit { old, new, findings, .. }: &Audit) -> String {
    let count_sites = |is_known: bool| {
        let findings = findings.iter().filter(|finding| finding.outcome.is_ok() == is_known);
        HashSet::<_>::from_iter(findings.map(|finding| finding.at)).len()
    };
    let changed = count_sites(true);
    let old_arch = if old.go.arch() == new.go.arch() {
        String::new()
    } else {
        format!(" on {}", old.go.arch())
    };
    let mut text = format!(
        "From Go {}{old_arch} to {} on {}: capacities change at {}, and gogrow cannot tell at {}.\n",
        old.go.release(),
        new.go.release(),
        new.go.arch(),
        counted(changed, "site"),
        count_sites(false),
    );
    if changed > 0 {
        text += "They change if the slice grows there, so an append that always has room is listed too.\n";
    }
    text
}

fn on_one_side(Audit { added, gone, .. }: &Audit) -> String {
    if added.is_empty() && gone.is_empty() {
        return String::new();
    }
    let mut text = format!(
        "On one side only: {} new, and {} gone.\n",
        counted(added.len(), "site"),
        gone.len()
    );
    for site in added {
        text += &format!("  new: {}: in {}: {}\n", site.at, site.at.declaration, site.at.code);
    }
    for Name { package, declaration, code } in gone {
        text += &format!("  gone: {package}: in {declaration}: {code}\n");
    }
    text
}

fn coverage(audit: &Audit) -> String {
    let scan = &audit.new.scan;
    let mut text = format!(
        "Covered: {} in {}, with tests.\n\
         Not covered: {}, and files for other systems or build tags.\n",
        counted(scan.sites.len(), "site"),
        counted(scan.paths.iter().filter(|path| !path.ends_with("_test")).count(), "package"),
        counted(scan.dependencies, "imported package"),
    );
    let failed = audit.failed_places();
    let mut counts = BTreeMap::<&str, usize>::new();
    for call in scan.calls.iter().filter(|call| call.is_uncovered && !failed.contains(&call.at)) {
        *counts.entry(&call.function).or_default() += 1;
    }
    if !counts.is_empty() {
        let calls =
            Vec::from_iter(counts.iter().map(|(function, count)| format!("{function} ({count})")));
        text +=
            &format!("Not covered, though they give your code a slice: {}.\n", calls.join(", "));
    }
    for (package, gaps) in &scan.gaps {
        text += &format!("{}\n", gaps_in_words(package, gaps));
    }
    for package in audit.old.gaps.iter().filter(|package| !scan.gaps.contains_key(*package)) {
        text +=
            &format!("In {package}, the compiler's output did not add up in the earlier scan.\n");
    }
    text
}
