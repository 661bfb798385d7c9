//! The sites whose capacities differ between two scans, or may.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use gogrow::{Op, Runtime};

use super::difference::{self, Difference};
use super::site::Keys;
use super::{Compiled, Side, Signs, Site};

/// What a scan is compared with.
#[derive(Clone, Copy, PartialEq)]
pub enum Old {
    /// The same source, built by another toolchain.
    Toolchain,
    /// A saved scan, since which the source may have been edited.
    File,
}

pub struct Finding<'scan> {
    pub site: &'scan Site,
    pub old: &'scan Compiled,
    pub new: &'scan Compiled,
    pub signs: Signs,
    /// The change, or else what gogrow cannot tell.
    pub outcome: Result<Difference, String>,
}

pub struct Audit<'scan> {
    pub findings: Vec<Finding<'scan>>,
    /// How many sites only the new side has, and how many only the old.
    pub one_sided: (usize, usize),
    /// Whether the two sides may have been built by different compilers, or for different machines.
    pub is_upgrade: bool,
    pub sides: (Runtime, Runtime),
    kind: Old,
    known: HashMap<(Keys, Keys), Option<Difference>>,
}

type Sites<'scan> = Vec<&'scan Site>;
type Pairs<'scan> = Vec<(&'scan Site, &'scan Site)>;

pub fn audit<'scan>(old: &'scan Side, new: &'scan Side, kind: Old) -> Audit<'scan> {
    let go = |side: &Side| (side.go.release(), side.go.size_classes());
    let is_upgrade = kind == Old::Toolchain || go(old) != go(new);
    let live = |side: &'scan Side| side.scan.sites.iter().filter(|site| !site.is_dead()).collect();
    let (mut removed, mut added): (Sites, Sites) = (live(old), live(new));
    let pairs = pair_sites(&mut removed, &mut added);
    let (findings, known, sides) = (Vec::new(), HashMap::new(), (old.go, new.go));
    let one_sided = (added.len(), removed.len());
    let mut audit = Audit { findings, one_sided, is_upgrade, sides, kind, known };

    for (before, site) in pairs {
        audit.compare_sites(before, site);
    }
    if kind == Old::Toolchain {
        // Build tags can give each toolchain code of its own.
        for (sites, release) in [(removed, old.go.release()), (added, new.go.release())] {
            for site @ Site { copies, .. } in sites {
                let outcome = Err(format!("what changes, because only Go {release} compiles this"));
                let (old, new, signs) = (&copies[0], &copies[0], copies[0].signs);
                audit.report(Finding { site, old, new, signs, outcome });
            }
        }
    } else if is_upgrade {
        // A saved scan may be older than a site. The rules still tell what the old Go would give it.
        added.into_iter().for_each(|site| audit.compare_sites(site, site));
    }
    audit.findings.sort_by_key(|Finding { site, .. }| (&site.file, site.line, site.column));
    audit
}

/// Takes out the sites that both sides have. Lines move, so a site goes by its declaration and its
/// text, and among equal ones by its order or its keys.
fn pair_sites<'scan>(old: &mut Sites<'scan>, new: &mut Sites<'scan>) -> Pairs<'scan> {
    let text = |site: &'scan Site| (&site.package, &site.declaration, &site.code);
    let mut surplus = HashMap::<_, isize>::new();
    old.iter().for_each(|site| *surplus.entry(text(site)).or_default() += 1);
    new.iter().for_each(|site| *surplus.entry(text(site)).or_default() -= 1);

    let mut pairs = pair_by(old, new, |site| Some(text(site)).filter(|text| surplus[text] == 0));
    pairs.extend(pair_by(old, new, |site| Some((text(site), site.copies[0].keys))));
    pairs.extend(pair_by(old, new, |site| Some(text(site))));
    // Its variables may have been renamed.
    pairs.extend(pair_by(old, new, |site| {
        let Compiled { keys, element_type, .. } = &site.copies[0];
        Some((&site.package, &site.declaration, keys.op, keys.add, element_type))
    }));
    pairs
}

/// Takes out pairs with equal keys, in order.
fn pair_by<'scan, Key: Eq + Hash>(
    old: &mut Sites<'scan>,
    new: &mut Sites<'scan>,
    key: impl Fn(&'scan Site) -> Option<Key>,
) -> Pairs<'scan> {
    let (mut waiting, mut pairs) = (HashMap::<_, VecDeque<_>>::new(), Vec::new());
    for (index, site) in old.iter().enumerate() {
        waiting.entry(key(site)).or_default().push_back(index);
    }
    let mut left = Vec::from_iter(old.iter().copied().map(Some));
    new.retain(|&site| {
        let partner =
            key(site).and_then(|key| left[waiting.get_mut(&Some(key))?.pop_front()?].take());
        pairs.extend(partner.map(|partner| (partner, site)));
        partner.is_none()
    });
    *old = left.into_iter().flatten().collect();
    pairs
}

impl<'scan> Audit<'scan> {
    fn compare_sites(&mut self, before: &'scan Site, site: &'scan Site) {
        let kind = self.kind;
        let forward = site.copies.iter().map(|new| (counterpart(new, before, kind), new));
        let backward = before.copies.iter().map(|old| (old, counterpart(old, site, kind)));
        for (old, new) in forward.chain(backward) {
            let is_same_use = old.caller == new.caller
                && counterpart(old, site, kind).is_like(new)
                && counterpart(new, before, kind).is_like(old);
            let has_element = |old: &Compiled| old.element_type == new.element_type;
            // An edit adds and removes callers and instances. An upgrade inlines other calls.
            if kind == Old::Toolchain || is_same_use || (self.is_upgrade && has_element(old)) {
                self.compare(site, old, new);
            } else if self.is_upgrade && !before.copies.iter().any(has_element) {
                self.compare(site, new, new);
            }
        }
    }

    fn compare(&mut self, site: &'scan Site, old: &'scan Compiled, new: &'scan Compiled) {
        // The compiler may work out a call in a package's variable ahead, and then prints no copy.
        let is_initial = |copy: &Compiled| copy.function == "init" && copy.caller.is_some();
        let is_bytes = new.keys.op == Op::StringToBytes;
        let outcome = match (old.unknown(), new.unknown()) {
            (Some(_), _) if !self.is_upgrade => return,
            (_, Some(what)) | (Some(what), _) => Err(what.to_owned()),
            _ if is_bytes && is_initial(old) != is_initial(new) && self.kind == Old::Toolchain => {
                Err("what changes, because only one Go may work this out as it compiles".into())
            }
            _ => {
                let find = || difference::find((self.sides.0, old.keys), (self.sides.1, new.keys));
                match self.known.entry((old.keys, new.keys)).or_insert_with(find) {
                    Some(found) => Ok(found.clone()),
                    None => return,
                }
            }
        };
        self.report(Finding { site, old, new, signs: old.signs.or(new.signs), outcome });
    }

    fn report(&mut self, finding: Finding<'scan>) {
        let Finding { site, new, signs, ref outcome, .. } = finding;
        let mut of_site =
            self.findings.iter_mut().rev().take_while(|earlier| std::ptr::eq(earlier.site, site));
        match of_site.find(|earlier| earlier.outcome == *outcome && earlier.new.is_like(new)) {
            Some(same) => same.signs = same.signs.or(signs),
            None => self.findings.push(finding),
        }
    }
}

/// The copy in `other` that serves the same calls. A call that is not inlined there runs the
/// function's own copy. A saved scan knows only the declaration that a call is in.
fn counterpart<'site>(copy: &Compiled, other: &'site Site, kind: Old) -> &'site Compiled {
    fn calls(copy: &Compiled, kind: Old) -> &[String] {
        if kind == Old::File { copy.caller.as_slice() } else { &copy.inlined_at }
    }
    let distance = |one: &&Compiled| {
        let (ours, theirs) = (calls(copy, kind), calls(one, kind));
        let (other_type, other_layout) =
            (one.element_type != copy.element_type, one.keys.elem != copy.keys.elem);
        let depth = ours.len().abs_diff(theirs.len());
        (other_type, other_layout, !ours.starts_with(theirs), depth, !one.is_like(copy))
    };
    other.copies.iter().min_by_key(distance).unwrap_or(&other.copies[0])
}
