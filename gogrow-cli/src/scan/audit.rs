//! The check: the sites whose capacities differ from those of an earlier scan, or may.

use std::collections::{HashMap, HashSet};

use gogrow::Runtime;

use super::answer::{Answer, Calls, Name, Pair, by_name};
use super::baseline::{Baseline, layouts, named_layouts};
use super::difference::{self, Difference};
use super::site::{Compiled, Keys, Location, Site};
use super::{Side, survey};

const NEW_SITE: &str = "what the old Go gives a site that its scan does not have. If the saved scan is \
                        older than the site, save it again on the old Go first";
const OTHER_COPIES: &str =
    "which copy is which, because the sites with this text, or their inlined calls, have changed";
const UNCOUNTED: &str = "which copy is which. They have changed, or format 1 does not hold enough of them; if they \
                         have not, save the scan again";
const WAS_UNKNOWN: &str = "what the capacities were, because the site was unknown";
const OTHER_LAYOUT: &str = "what follows from the new layout of the element";

pub struct Finding<'scan> {
    pub at: &'scan Location,
    pub subject: Subject<'scan>,
    /// The change, or else what gogrow cannot tell.
    pub outcome: Result<Difference, String>,
}

pub enum Subject<'scan> {
    Copy {
        site: &'scan Site,
        new: &'scan Compiled,
        old: Option<Keys>,
    },
    /// A function of the standard library that the survey has seen change.
    Call(&'scan str),
}

pub struct Audit<'scan> {
    pub old: &'scan Baseline,
    pub new: &'scan Side,
    /// Whether the release, the table or the architecture is another.
    is_upgrade: bool,
    pub findings: Vec<Finding<'scan>>,
    pub added: Vec<&'scan Site>,
    pub gone: Vec<&'scan Name>,
    differences: HashMap<(Keys, Keys), Option<Difference>>,
    reported: HashSet<(&'scan Location, Keys, Option<Keys>)>,
}

impl<'scan> Audit<'scan> {
    pub fn new(old: &'scan Baseline, new: &'scan Side) -> Self {
        let groups = by_name(&new.scan.sites);
        let which = |go: Runtime| (go.release(), go.arch(), go.size_classes());
        let mut audit = Self {
            old,
            new,
            is_upgrade: which(old.go) != which(new.go),
            findings: Vec::new(),
            added: Vec::new(),
            gone: old.answers.keys().filter(|name| !groups.contains_key(name)).collect(),
            differences: HashMap::new(),
            reported: HashSet::new(),
        };
        for (name, sites) in &groups {
            match old.answers.get(name) {
                Some(answer) => audit.compare(answer, sites),
                None => audit.add(sites),
            }
        }
        audit.compare_layouts();
        audit.consult_the_survey();
        audit.findings.sort_by_key(|finding| finding.at);
        audit
    }

    /// Where the compiler leaves something out, an upgrade can change a copy that gogrow never sees.
    pub fn fails(&self) -> bool {
        let has_gaps = !self.old.gaps.is_empty() || !self.new.scan.gaps.is_empty();
        !self.findings.is_empty() || (self.is_upgrade && has_gaps)
    }

    pub fn failed_places(&self) -> HashSet<&'scan Location> {
        self.findings.iter().map(|finding| finding.at).collect()
    }

    fn compare(&mut self, answer: &Answer, sites: &[&'scan Site]) {
        if let Some(pairs) = answer.pairs(sites, self.old.calls) {
            for Pair { old, site, new } in pairs {
                if let Some(outcome) = self.outcome(old, new) {
                    self.report(site, new, Some(old), outcome);
                }
            }
        } else if answer
            .every_pair(sites)
            .iter()
            .any(|pair| self.outcome(pair.old, pair.new).is_some())
        {
            let what = if self.old.calls == Calls::InOrder { OTHER_COPIES } else { UNCOUNTED };
            self.cannot_tell(sites, what);
        }
    }

    fn add(&mut self, sites: &[&'scan Site]) {
        self.added.extend(sites);
        if self.is_upgrade {
            self.cannot_tell(sites, NEW_SITE);
        }
    }

    /// A type keeps its name where the code around it is renamed.
    fn compare_layouts(&mut self) {
        let sites = &self.new.scan.sites;
        let now = layouts(sites);
        let failed = self.failed_places();
        for site in sites.iter().filter(|site| !failed.contains(&site.at)) {
            for new in &site.copies {
                for (name, elem) in named_layouts(site, new) {
                    let before =
                        self.old.layouts.get(&name).filter(|before| !before.contains(&elem));
                    if let Some(&replaced) =
                        before.and_then(|before| before.difference(&now[&name]).next())
                    {
                        let old = Keys { elem: Some(replaced), ..new.keys };
                        let outcome = self.outcome(old, new).unwrap_or(Err(OTHER_LAYOUT.into()));
                        self.report(site, new, Some(old), outcome);
                    }
                }
            }
        }
    }

    fn consult_the_survey(&mut self) {
        let failed = self.failed_places();
        for call in self.new.scan.calls.iter().filter(|call| !failed.contains(&call.at)) {
            if let Some(change) =
                survey::change(&call.function, self.old.go.release(), self.new.go.release())
            {
                let subject = Subject::Call(&call.function);
                self.findings.push(Finding { at: &call.at, subject, outcome: Ok(change) });
            }
        }
    }

    /// `None` if the copy gives the capacities that it gave.
    fn outcome(&mut self, old: Keys, new: &Compiled) -> Option<Result<Difference, String>> {
        if old == new.keys && !self.is_upgrade {
            return None;
        }
        if let Some(what) = new.unknown() {
            return Some(Err(what.into()));
        }
        if old.query().is_none() {
            return Some(Err(WAS_UNKNOWN.into()));
        }
        let find = || difference::find((self.old.go, old), (self.new.go, new.keys));
        self.differences.entry((old, new.keys)).or_insert_with(find).clone().map(Ok)
    }

    fn cannot_tell(&mut self, sites: &[&'scan Site], what: &str) {
        for site in sites {
            self.report(site, &site.copies[0], None, Err(what.into()));
        }
    }

    fn report(
        &mut self,
        site: &'scan Site,
        new: &'scan Compiled,
        old: Option<Keys>,
        outcome: Result<Difference, String>,
    ) {
        if self.reported.insert((&site.at, new.keys, old)) {
            self.findings.push(Finding {
                at: &site.at,
                subject: Subject::Copy { site, new, old },
                outcome,
            });
        }
    }
}
