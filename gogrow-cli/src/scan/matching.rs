//! Finding the site for each copy that the compiler has printed.
//!
//! It names a file without its folder, and no column beyond 255. So several sites can fit a copy.

use std::collections::{HashMap, HashSet};

use gogrow::{Op, Release};

use super::compiler::{Dump, Found, LAST_COLUMN, Position};
use super::packages::{Packages, printed_names};
use super::source::{Element, Place, Written};
use crate::go::Package;

/// A copy of a site.
#[derive(Clone, Copy)]
pub struct Match<'scan> {
    pub found: &'scan Found,
    /// The package that it is compiled in.
    pub package: &'scan str,
    /// Whether no other site fits it.
    pub is_certain: bool,
}

pub struct Matches<'scan> {
    /// In the order of the sites.
    pub by_site: Vec<Vec<Match<'scan>>>,
    /// The copies that belong to no site and to no dependency, by their package.
    pub strays: Vec<(&'scan Package, &'scan Found)>,
}

struct Matcher<'scan> {
    release: Release,
    sites: &'scan [Written],
    /// What each site's `package` refers to.
    read: &'scan [&'scan Package],
    by_line: HashMap<(String, usize), Vec<usize>>,
}

pub fn find<'scan>(
    release: Release,
    sites: &'scan [Written],
    read: &'scan [&'scan Package],
    packages: &Packages<'scan>,
    dump: &'scan Dump,
) -> Matches<'scan> {
    let mut by_line = HashMap::<_, Vec<_>>::new();
    for (index, site) in sites.iter().enumerate().filter(|(_, site)| site.is_compiled()) {
        let (first, last) = site.printed_range(release);
        for line in first.line..=last.line {
            by_line
                .entry((site.text.printed_file(read[site.text.package]), line))
                .or_default()
                .push(index);
        }
    }
    let matcher = Matcher { release, sites, read, by_line };
    let is_read = HashSet::<&str>::from_iter(read.iter().map(|package| package.path()));
    let unread = packages.dependencies().filter(|package| !is_read.contains(package.path()));
    let foreign: HashSet<String> = unread.flat_map(printed_names).collect();

    let mut matches = Matches { by_site: vec![Vec::new(); sites.len()], strays: Vec::new() };
    for &package in read.iter().filter(|package| packages.is_scanned(package.path())) {
        let Some(printed) = dump.packages.get(package.path()) else { continue };
        let reached = packages.reached_from(package.path());
        for function in &printed.functions {
            for found in function {
                let mut fitting = matcher.at_position(found, &reached);
                matcher.narrow(&mut fitting, found, function, package.path());
                let file = &found.positions[0].file;
                if fitting.is_empty() && !found.is_literal && !foreign.contains(file) {
                    matches.strays.push((package, found));
                }
                let copy = Match { found, package: package.path(), is_certain: fitting.len() == 1 };
                for site in fitting {
                    matches.by_site[site].push(copy);
                }
            }
        }
    }
    matches
}

impl Matcher<'_> {
    fn at_position(&self, found: &Found, reached: &HashSet<&str>) -> Vec<usize> {
        let Position { file, line, column } = found.positions[0].clone();
        let first = Place { line, column };
        let last = Place { line, column: if column == LAST_COLUMN { usize::MAX } else { column } };
        let fits = |site: &Written| {
            let (start, end) = site.printed_range(self.release);
            (site.op.0 == Op::Append) == (found.op == Op::Append)
                && (start <= last && first <= end)
                && (!found.is_literal || (site.is_constant && site.op.0 == Op::StringToRunes))
                && reached.contains(self.read[site.text.package].path())
        };
        let on_line = self.by_line.get(&(file, line)).into_iter().flatten().copied();
        let mut fitting = Vec::from_iter(on_line.filter(|&index| fits(&self.sites[index])));
        // In the order in which they are worked out, so an inner conversion is before its outer one.
        fitting
            .sort_by_key(|&index| (self.sites[index].text.package, self.sites[index].text.close));
        if column != LAST_COLUMN {
            fitting.dedup_by_key(|index| self.sites[*index].text.package);
        }
        fitting
    }

    /// `function` has all the copies in the function of `found`, which is in the package `path`.
    fn narrow(&self, fitting: &mut Vec<usize>, found: &Found, function: &[Found], path: &str) {
        let home = |site: &Written| self.read[site.text.package];
        let is_own =
            |site: &Written| found.function == site.text.function && home(site).path() == path;
        self.keep(fitting, |site| found.positions.len() == 1 && is_own(site));
        self.keep(fitting, |site| found.declared_in.as_ref() == Some(&home(site).name));

        // Past the last column, a function's copies come in the order of its sites. Only a
        // package's variables are worked out in another.
        let is_twin = |other: &&Found| {
            other.positions == found.positions
                && (other.op == Op::Append) == (found.op == Op::Append)
        };
        let twins = Vec::from_iter(function.iter().filter(is_twin));
        let is_alike = |(twin, &index): (&&Found, &usize)| {
            let site = &self.sites[index];
            let first = &self.sites[fitting[0]];
            (site.text.package, &site.text.function, site.add)
                == (first.text.package, &first.text.function, twin.add)
                && !site.is_global
        };
        if twins.len() == fitting.len() && twins.iter().zip(&*fitting).all(is_alike) {
            let place = twins.iter().position(|&twin| std::ptr::eq(twin, found));
            *fitting = Vec::from_iter(place.map(|place| fitting[place]));
        }
        let has_type = |element: &Element| is_same_type(&element.shape, &found.slice_type);
        self.keep(fitting, |site| site.add == found.add);
        self.keep(fitting, |site| site.elements.iter().any(has_type));
    }

    /// Keeps the sites that pass the test, unless none does.
    fn keep(&self, fitting: &mut Vec<usize>, test: impl Fn(&Written) -> bool) {
        if fitting.len() > 1 && fitting.iter().any(|&index| test(&self.sites[index])) {
            fitting.retain(|&index| test(&self.sites[index]));
        }
    }
}

/// Whether go/types and the compiler could mean the same type. They spell packages differently,
/// and all from the first pointer, function, tag or the like on.
pub fn is_same_type(checked: &str, printed: &str) -> bool {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        let is_in_word = |c: char| c.is_alphanumeric() || "_./-·".contains(c);
        let words =
            text.split(['*', '"']).next().unwrap_or_default().split(move |c| !is_in_word(c));
        let names = words.map(|word| word.rsplit('.').next().unwrap_or_default());
        let names = names.map(|name| match name.split('·').next().unwrap_or_default() {
            "byte" => "uint8",
            "rune" => "int32",
            name => name,
        });
        let is_plain = |name: &&str| !["func", "interface", "any", "map", "chan"].contains(name);
        names.filter(|name| !name.is_empty()).take_while(is_plain)
    }
    words(checked).eq(words(printed))
}
