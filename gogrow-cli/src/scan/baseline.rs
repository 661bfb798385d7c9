//! All that the check needs of an earlier scan.

use std::collections::{BTreeMap, BTreeSet};

use gogrow::{Arch, Elem, Layout, Runtime};

use super::Side;
use super::answer::{Answer, Calls, Name, by_name};
use super::site::{Compiled, Site};

/// For each named element type, and each field that JSON is decoded into, its element's layouts.
/// There are several only where local types have the same name.
pub type Layouts = BTreeMap<String, BTreeSet<Elem>>;

pub struct Baseline {
    pub go: Runtime,
    /// The import paths of the packages, and of their external tests.
    pub packages: BTreeSet<String>,
    /// Those for which the compiler's output did not add up.
    pub gaps: BTreeSet<String>,
    pub answers: BTreeMap<Name, Answer>,
    pub calls: Calls,
    pub layouts: Layouts,
}

impl Baseline {
    pub fn of(Side { go, scan }: &Side) -> Self {
        let groups = by_name(&scan.sites).into_iter();
        Self {
            go: *go,
            packages: scan.paths.clone(),
            gaps: scan.gaps.keys().cloned().collect(),
            answers: groups.map(|(name, sites)| (name, Answer::of(&sites))).collect(),
            calls: Calls::InOrder,
            layouts: layouts(&scan.sites),
        }
    }
}

pub fn layouts(sites: &[Site]) -> Layouts {
    let mut layouts = Layouts::new();
    for site in sites {
        for copy in &site.copies {
            for (name, elem) in named_layouts(site, copy) {
                layouts.entry(name).or_default().insert(elem);
            }
        }
    }
    layouts
}

/// The entries of one copy in [`Layouts`].
pub fn named_layouts(site: &Site, copy: &Compiled) -> Vec<(String, Elem)> {
    let (Some(name), Some(elem)) = (&copy.element_type, copy.keys.elem) else { return Vec::new() };
    let mut layouts = Vec::new();
    // The text of such as `[2]int` or `*Node` is its layout.
    if Layout::parse(name, Arch::Amd64).is_err() {
        let package = site.at.package.rsplit('/').next().unwrap_or_default();
        let qualified = if name.contains('.') { name.clone() } else { format!("{package}.{name}") };
        layouts.push((qualified, elem));
    }
    if let Some(field) = &copy.field {
        layouts.push((field.clone(), elem));
    }
    layouts
}
