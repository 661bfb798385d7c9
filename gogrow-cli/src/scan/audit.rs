//! The sites whose capacities differ between two toolchains.

use std::collections::HashMap;
use std::path::Path;

use gogrow::{Op, Query, Runtime};
use gogrow_core::internal::changes;

use super::flow::Risks;
use super::{Compiled, Keys, NO_INSTANCE, Site};

/// Capacities are compared up to this length: every one at first, and then in steps of a sixty-fourth.
const LONGEST: usize = 1 << 17;

/// One toolchain's view of the code.
pub struct Side {
    pub go: Runtime,
    pub sites: Vec<Site>,
}

/// The shortest case in which two toolchains differ.
#[derive(Clone)]
pub struct Difference {
    /// As in `after 3 appends`.
    pub case: String,
    pub old: usize,
    pub new: usize,
    pub rules: Vec<String>,
}

pub struct Finding<'scan> {
    pub site: &'scan Site,
    pub old: &'scan Compiled,
    pub new: &'scan Compiled,
    pub risks: Risks,
    /// `None` if gogrow cannot tell on one side.
    pub difference: Option<Difference>,
}

/// Those that can alter behaviour come first.
pub fn audit<'scan>(old: &'scan Side, new: &'scan Side) -> Vec<Finding<'scan>> {
    let earlier: HashMap<_, _> = by_place(&old.sites).collect();
    let (mut findings, mut known) = (Vec::<Finding>::new(), HashMap::new());
    for (place, site) in by_place(&new.sites) {
        let Some(before) = earlier.get(&place) else { continue };
        let forward = site.copies.iter().map(|copy| (counterpart(copy, before), copy));
        let backward = before.copies.iter().map(|copy| (copy, counterpart(copy, site)));
        let first = findings.len();
        for (old_copy, new_copy) in
            forward.chain(backward).filter(|(_, copy)| copy.unknown != Some(NO_INSTANCE))
        {
            let (keys, risks) = ((old_copy.keys, new_copy.keys), old_copy.risks.or(new_copy.risks));
            if let Some(same) =
                findings[first..].iter_mut().find(|same| (same.old.keys, same.new.keys) == keys)
            {
                same.risks = same.risks.or(risks);
                continue;
            }
            let compared =
                known.entry(keys).or_insert_with(|| compare((old.go, keys.0), (new.go, keys.1)));
            if !matches!(compared, Some(None)) {
                let difference = compared.clone().flatten();
                findings.push(Finding { site, old: old_copy, new: new_copy, risks, difference });
            }
        }
    }
    findings.sort_by_key(|finding| !finding.risks.any());
    findings
}

/// Releases give a conversion different columns, so a site goes by its order within the line.
fn by_place(sites: &[Site]) -> impl Iterator<Item = ((&Path, usize, bool, usize), &Site)> {
    let is_append = |site: &Site| site.copies[0].keys.op == Op::Append;
    sites.chunk_by(|a, b| a.file == b.file && a.line == b.line).flat_map(move |line| {
        line.iter().enumerate().map(move |(index, site)| {
            let order =
                line[..index].iter().filter(|other| is_append(other) == is_append(site)).count();
            ((&*site.file, site.line, is_append(site), order), site)
        })
    })
}

/// The copy in `other` that serves the same calls. A call that is not inlined there runs the
/// function's own copy.
fn counterpart<'site>(copy: &Compiled, other: &'site Site) -> &'site Compiled {
    let distance = |candidate: &&Compiled| {
        let serves_the_calls = copy.inlined_at.starts_with(&candidate.inlined_at);
        let unshared = copy.inlined_at.len().abs_diff(candidate.inlined_at.len());
        (candidate.keys.elem != copy.keys.elem, !serves_the_calls, unshared)
    };
    other.copies.iter().min_by_key(distance).unwrap_or(&other.copies[0])
}

/// A way to use a site, which takes a count.
#[derive(Clone, Copy)]
enum Case {
    Run,
    Spread,
    Full,
    Conversion,
}

impl Case {
    fn query(self, query: Query, count: usize) -> Query {
        match self {
            Self::Run => Query { times: Some(count), ..query },
            Self::Spread => Query { add: Some(count), ..query },
            Self::Full => Query { old: Some(count), ..query },
            Self::Conversion => Query { len: Some(count), ..query },
        }
    }

    fn in_words(self, count: usize) -> String {
        match self {
            Self::Run if count == 1 => "after one append to nil".into(),
            Self::Run => format!("after {count} appends to nil"),
            Self::Spread => format!("after an append of {count} to nil"),
            Self::Full => format!("after an append to a full slice of {count}"),
            Self::Conversion => format!("at length {count}"),
        }
    }
}

/// `None` if gogrow cannot tell, and `Some(None)` if the capacities are the same.
fn compare(
    (old_go, old): (Runtime, Keys),
    (new_go, new): (Runtime, Keys),
) -> Option<Option<Difference>> {
    let (before, after) = (old.query()?, new.query()?);
    let cases: &[Case] = match (new.op, new.add) {
        (Op::Append, Some(_)) => &[Case::Run, Case::Full],
        (Op::Append, None) => &[Case::Spread, Case::Run, Case::Full],
        _ => &[Case::Conversion],
    };
    let differ = |(case, count): (Case, usize)| {
        let (before, after) = (case.query(before, count), case.query(after, count));
        let (old_cap, new_cap) = (before.capacity(old_go).ok()?, after.capacity(new_go).ok()?);
        if old_cap == new_cap {
            return None;
        }
        let mut rules: Vec<String> = changes(old_go, new_go, after.to_call().ok()?)
            .map(|change| change.to_string())
            .collect();
        // The new keys on the old Go show what the rules leave unexplained.
        if after.capacity(old_go) != Ok(old_cap) {
            let cause = if old.elem == new.elem {
                "picks another form"
            } else {
                "lays the element out anew"
            };
            rules.push(format!("the compiler {cause}"));
        }
        Some(Difference { case: case.in_words(count), old: old_cap, new: new_cap, rules })
    };
    let counts = std::iter::successors(Some(0), |&count| {
        Some(count + 1 + count / 64).filter(|&next| next <= LONGEST)
    });
    Some(
        cases
            .iter()
            .flat_map(|&case| counts.clone().map(move |count| (case, count)))
            .find_map(differ),
    )
}
