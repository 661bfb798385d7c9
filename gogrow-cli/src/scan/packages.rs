//! Which packages are scanned, and how they import each other.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::compiler::Dump;
use super::source::cgo_copy_of;
use crate::go::Package;

/// Go builds a package again for a test or for a profile. Here those builds count as one.
pub struct Packages<'list> {
    /// For each package the build that has the most files, and so its tests. Imports come first.
    all: Vec<&'list Package>,
    scanned: HashSet<&'list str>,
    imports: HashMap<&'list str, BTreeSet<&'list str>>,
}

impl<'list> Packages<'list> {
    pub fn new(builds: &'list [Package]) -> Self {
        let mut all = Vec::new();
        let mut places = HashMap::new();
        let mut scanned = HashSet::new();
        let mut imports = HashMap::<_, BTreeSet<_>>::new();
        for build in builds.iter().filter(|build| build.path() != "unsafe") {
            let place = *places.entry(build.path()).or_insert(all.len());
            if place == all.len() {
                all.push(build);
            } else if build.compiled_go_files.len() > all[place].compiled_go_files.len() {
                all[place] = build;
            }
            if !build.dep_only {
                scanned.insert(build.path());
            }
            imports.entry(build.path()).or_default().extend(build.imported_paths());
        }
        Self { all, scanned, imports }
    }

    pub fn is_scanned(&self, path: &str) -> bool {
        self.scanned.contains(path)
    }

    pub fn dependencies(&self) -> impl Iterator<Item = &'list Package> {
        self.all.iter().copied().filter(|package| !self.is_scanned(package.path()))
    }

    /// The package and all that it imports, directly or not.
    pub fn reached_from(&self, path: &'list str) -> HashSet<&'list str> {
        let mut reached = HashSet::new();
        let mut open = vec![path];
        while let Some(path) = open.pop() {
            if reached.insert(path) {
                open.extend(self.imports.get(path).into_iter().flatten());
            }
        }
        reached
    }

    /// The scanned packages, and two kinds of dependency. One has a file whose inlined code could be
    /// taken for that of a scanned file. The other may make instances of scanned generic code.
    pub fn to_read(&self, dump: &Dump) -> Vec<&'list Package> {
        let is_scanned = |package: &Package| self.is_scanned(package.path());
        let scanned = self.all.iter().filter(|package| is_scanned(package));
        let own: HashSet<String> = scanned.flat_map(|package| printed_names(package)).collect();
        let copies = dump.packages.values().flat_map(|printed| printed.functions.iter().flatten());
        let files = copies.map(|found| found.positions[0].file.as_str());
        let in_doubt: HashSet<&str> = files.filter(|&file| own.contains(file)).collect();
        let is_wanted = |package: &&Package| {
            is_scanned(package)
                || printed_names(package).any(|name| in_doubt.contains(name.as_str()))
                || package.imported_paths().any(|path| self.is_scanned(path))
        };
        self.all.iter().copied().filter(is_wanted).collect()
    }
}

/// The names of a package's files in what the compiler prints.
pub fn printed_names(package: &Package) -> impl Iterator<Item = String> {
    package.go_files.iter().cloned().chain(package.cgo_files.iter().map(|name| cgo_copy_of(name)))
}
