//! What the check compares: one answer for all sites with the same package, declaration and text.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::iter::zip;

use serde::{Deserialize, Serialize};

use super::site::{Compiled, Keys, Site};

/// So many characters of a site's text count.
const NAME_LENGTH: usize = 80;

/// What a site is known by. It has no position, so a site may move.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub package: String,
    pub declaration: String,
    pub code: String,
}

/// The copies of one site.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Copies<Item> {
    /// Those of its own function, one for each set of keys.
    own: Vec<Item>,
    /// For each caller with an inlined call that has other keys than those, all of its calls in order.
    #[serde(default = "BTreeMap::new", skip_serializing_if = "BTreeMap::is_empty")]
    calls: BTreeMap<String, Vec<Item>>,
}

/// The keys of the sites that have one name.
pub enum Answer {
    /// All copies have these.
    Uniform(Keys),
    /// The copies of each site, in the order of the source.
    Mixed(Vec<Copies<Keys>>),
}

/// Keys from before, and a copy that must still give their capacities.
pub struct Pair<'scan> {
    pub old: Keys,
    pub site: &'scan Site,
    pub new: &'scan Compiled,
}

/// What a saved scan knows of the calls in a caller.
#[derive(Clone, Copy, PartialEq)]
pub enum Calls {
    InOrder,
    /// Format 1 has only the keys that occur.
    Uncounted,
}

/// The sites that are not dead code.
pub fn by_name(sites: &[Site]) -> BTreeMap<Name, Vec<&Site>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for site in sites.iter().filter(|site| !site.is_dead()) {
        let name = Name {
            package: site.at.package.clone(),
            declaration: site.at.declaration.clone(),
            code: in_every_release(&site.at.code).chars().take(NAME_LENGTH).collect(),
        };
        groups.entry(name).or_default().push(site);
    }
    groups
}

/// go/types abridges a literal as `(T literal)` before Go 1.20, and then as `T{…}` or `T{}`.
fn in_every_release(code: &str) -> String {
    const END: &str = " literal)";
    let mut text = String::new();
    let mut openings = Vec::new();
    for letter in code.chars() {
        if letter == '(' {
            openings.push(text.len());
        }
        text.push(letter);
        let opening = if letter == ')' { openings.pop() } else { None };
        if let Some(start) =
            opening.filter(|&start| text.ends_with(END) && !text[start..].starts_with("(func("))
        {
            text.truncate(text.len() - END.len());
            text.remove(start);
            text += "{}";
        }
    }
    text.replace("{…}", "{}")
}

impl Answer {
    pub fn of(sites: &[&Site]) -> Self {
        if is_uniform(sites) {
            return Self::Uniform(sites[0].copies[0].keys);
        }
        Self::Mixed(sites.iter().map(|site| Copies::of(site).keys()).collect())
    }

    pub fn keys(&self) -> BTreeSet<Keys> {
        match self {
            Self::Uniform(keys) => BTreeSet::from([*keys]),
            Self::Mixed(sites) => {
                let lists = sites.iter().flat_map(|site| site.calls.values().chain([&site.own]));
                lists.flatten().copied().collect()
            }
        }
    }

    /// Each copy with the keys that it had, if that takes no guess. It takes none if all copies on one
    /// side are alike, or if the sites, their callers and their calls are as they were.
    pub fn pairs<'scan>(&self, sites: &[&'scan Site], calls: Calls) -> Option<Vec<Pair<'scan>>> {
        let Self::Mixed(old_sites) = self else { return Some(self.every_pair(sites)) };
        in_place(old_sites, sites, calls)
            .or_else(|| is_uniform(sites).then(|| self.every_pair(sites)))
    }

    /// Pairs that all agree only if every old copy gives the capacities of every new one.
    pub fn every_pair<'scan>(&self, sites: &[&'scan Site]) -> Vec<Pair<'scan>> {
        let old_keys = Vec::from_iter(self.keys());
        let mut pairs = Vec::new();
        for &old in &old_keys {
            pairs.push(Pair { old, site: sites[0], new: &sites[0].copies[0] });
        }
        for &site in sites {
            pairs.extend(site.copies.iter().map(|new| Pair { old: old_keys[0], site, new }));
        }
        pairs
    }
}

fn is_uniform(sites: &[&Site]) -> bool {
    let first = sites[0].copies[0].keys;
    sites.iter().flat_map(|site| &site.copies).all(|copy| copy.keys == first)
}

/// Pairs each copy with the one in its place, if both sides have the same places.
fn in_place<'scan>(
    old_sites: &[Copies<Keys>],
    sites: &[&'scan Site],
    calls: Calls,
) -> Option<Vec<Pair<'scan>>> {
    let mut pairs = Vec::new();
    for (old, &site) in equally_long(old_sites, sites)? {
        let new = Copies::of(site);
        if old.calls.keys().ne(new.calls.keys()) {
            return None;
        }
        let mut lists = vec![(old.own.clone(), new.own.clone())];
        for (old_calls, new_calls) in zip(old.calls.values(), new.calls.values()) {
            let mut old_calls = old_calls.clone();
            let mut new_calls = new_calls.clone();
            if calls == Calls::Uncounted {
                old_calls.sort();
                new_calls = uncounted(new_calls)?;
            } else if old_calls.len() != new_calls.len() {
                // A call that is like the function's own copy may come and go.
                old_calls.retain(|keys| !old.own.contains(keys));
                new_calls.retain(|copy| !new.is_like_own(copy));
            }
            lists.push((old_calls, new_calls));
        }
        for (old_keys, copies) in &lists {
            pairs.extend(equally_long(old_keys, copies)?.map(|(&old, &new)| Pair {
                old,
                site,
                new,
            }));
        }
    }
    Some(pairs)
}

fn equally_long<'items, A, B>(
    a: &'items [A],
    b: &'items [B],
) -> Option<impl Iterator<Item = (&'items A, &'items B)>> {
    (a.len() == b.len()).then(|| zip(a, b))
}

/// One call for each set of keys, unless a call could have gone from one set to another unseen.
fn uncounted(calls: Vec<&Compiled>) -> Option<Vec<&Compiled>> {
    let count = calls.len();
    let distinct = one_for_each_set_of_keys(calls);
    (distinct.len() == 1 || distinct.len() == count).then_some(distinct)
}

fn one_for_each_set_of_keys(mut copies: Vec<&Compiled>) -> Vec<&Compiled> {
    copies.sort_by_key(|copy| copy.keys);
    copies.dedup_by_key(|copy| copy.keys);
    copies
}

impl<'scan> Copies<&'scan Compiled> {
    fn of(site: &'scan Site) -> Self {
        let own = site.copies.iter().filter(|copy| copy.caller.is_none());
        let mut copies =
            Self { own: one_for_each_set_of_keys(own.collect()), calls: BTreeMap::new() };
        let mut calls = BTreeMap::<String, Vec<_>>::new();
        // Each instance of a generic caller has the same calls again.
        let mut seen = HashSet::new();
        for copy in &site.copies {
            if let Some(caller) = copy
                .caller
                .as_ref()
                .filter(|&caller| seen.insert((caller, &copy.inlined_at, copy.keys)))
            {
                calls.entry(caller.clone()).or_default().push(copy);
            }
        }
        calls.retain(|_, calls| !calls.iter().all(|call| copies.is_like_own(call)));
        copies.calls = calls;
        copies
    }

    fn is_like_own(&self, call: &Compiled) -> bool {
        self.own.binary_search_by_key(&call.keys, |own| own.keys).is_ok()
    }

    fn keys(self) -> Copies<Keys> {
        let keys = |copies: Vec<&Compiled>| copies.iter().map(|copy| copy.keys).collect();
        let calls = self.calls.into_iter().map(|(caller, calls)| (caller, keys(calls)));
        Copies { own: keys(self.own), calls: calls.collect() }
    }
}
