//! Finding the appends, conversions and library calls in Go code, with the keys of each.
//!
//! A site passes through these types:
//!
//! 1. `source::Written` is a site as go/types sees it, with its elements. The Go program in `lister/`
//!    finds those.
//! 2. `compiler::Found` is one copy that the compiler has printed, with its form.
//! 3. `matching::Match` gives each `Found` to its `Written`. One that fits none is a stray.
//! 4. `site::Site` is the two together, with a `site::Compiled` for each copy and element: known, dead or
//!    unknown. Its `site::Keys` decide its capacities. `listing` and `record` print those.
//! 5. `answer::Answer` holds the keys of all sites with one name. A `baseline::Baseline` has every
//!    answer of a scan, and `saved` writes and reads it.
//! 6. `audit::Finding` is a site whose answer differs from the baseline's, or a call that the `survey`
//!    has seen change. `report` and `record` print those.

mod answer;
mod at;
mod audit;
mod baseline;
mod compiler;
mod copies;
mod difference;
mod folders;
pub mod listing;
mod matching;
mod packages;
pub mod record;
pub mod report;
pub mod saved;
mod site;
mod source;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
pub use at::{At, site_at};
pub use audit::Audit;
pub use baseline::Baseline;
use gogrow::{Release, Runtime};

use self::compiler::{Compilation, Found, Signs, compile};
use self::copies::Compiler;
use self::folders::Folders;
use self::packages::Packages;
use self::site::{Call, Compiled, Location, Site, State};
use self::source::Text;
use crate::go::{Build, Package};

/// The first release whose syntax trees gogrow reads.
pub const OLDEST: Release = Release::Go1_18;

const STRAY: &str = "which site the compiler has printed here";
const NOT_PRINTED: &str = "whether it is dead code, because the compiler's output does not add up";

#[derive(Default)]
pub struct Scan {
    /// In the order of their packages and of the source.
    pub sites: Vec<Site>,
    pub calls: Vec<Call>,
    /// The import paths of the packages, and of their external tests.
    pub paths: BTreeSet<String>,
    pub dependencies: usize,
    /// For each package, what does not add up.
    pub gaps: BTreeMap<String, BTreeSet<String>>,
    /// The newest release that a go.mod asks for.
    pub needs: Option<Release>,
}

/// A scan, and the Go that it was made with.
pub struct Side {
    pub go: Runtime,
    pub scan: Scan,
}

/// Scans the packages that `patterns` name with their tests, for a compiler that works as that of
/// `release`.
pub fn scan(release: Release, build: &Build, patterns: &[&str]) -> Result<Scan> {
    check_readable(release)?;
    let build = build.with_cgo_for(patterns)?;
    let Compilation { packages: builds, dump, buffers } = compile(&build, patterns)?;
    let packages = Packages::new(&builds);
    let read = packages.to_read(&dump);
    let source = source::list(&build, &read, &builds)?;
    let matches = matching::find(release, &source.sites, &read, &packages, &dump);
    let folders = &Folders::new(&read)?;
    let compiler = Compiler { release, buffers, folders, worked_out: &source.worked_out };

    let named = builds.iter().filter(|build| !build.dep_only);
    let mut scan = Scan {
        paths: named.map(|build| build.path().into()).collect(),
        dependencies: packages.dependencies().count(),
        needs: builds.iter().filter_map(|build| build.module.go_version.parse().ok()).max(),
        ..Scan::default()
    };
    for &(package, found) in &matches.strays {
        let what = format!("no site fits what the compiler printed at {}", found.positions[0]);
        scan.gap(package.path(), what);
        scan.sites.push(stray(package, found, &compiler));
    }
    for (path, printed) in dump.packages.iter().filter(|(path, _)| packages.is_scanned(path)) {
        for function in &printed.too_deep {
            scan.gap(path, format!("{function} nests deeper than the compiler prints"));
        }
    }

    let is_the_users = |text: &Text| {
        let package = read[text.package];
        !text.is_generated(package) && packages.is_scanned(package.path())
    };
    for (site, matches) in source.sites.iter().zip(&matches.by_site) {
        if !is_the_users(&site.text) {
            continue;
        }
        let package = read[site.text.package];
        let was_printed = dump.packages.contains_key(package.path());
        let doubt = (!was_printed || scan.gaps.contains_key(package.path())).then_some(NOT_PRINTED);
        let copies = compiler.copies(site, matches, doubt);
        if !was_printed && copies.iter().any(|copy| copy.unknown() == doubt) {
            scan.gap(package.path(), "the compiler printed nothing".into());
        }
        if !copies.is_empty() {
            let Text { shown_start: start, shown_open: open, .. } = site.text;
            let start = if start.line == open.line { start.column } else { 1 };
            scan.sites.push(Site { at: location(&site.text, package, folders), start, copies });
        }
    }
    scan.sites.sort_by(|a, b| a.at.cmp(&b.at));

    for call in source.calls.into_iter().filter(|call| is_the_users(&call.text)) {
        let is_covered = call.is_modelled || packages.is_scanned(&call.callee_package);
        scan.calls.push(Call {
            at: location(&call.text, read[call.text.package], folders),
            function: call.callee,
            is_uncovered: call.gives_slice && !is_covered,
        });
    }
    Ok(scan)
}

pub fn check_readable(release: Release) -> Result<()> {
    ensure!(
        release >= OLDEST,
        "gogrow cannot scan with Go {release}, only with {OLDEST} or later. For older releases, \
         `gogrow compare` shows how the capacities of one element type change"
    );
    Ok(())
}

impl Scan {
    fn gap(&mut self, package: &str, what: String) {
        self.gaps.entry(package.to_owned()).or_default().insert(what);
    }
}

fn location(text: &Text, package: &Package, folders: &Folders) -> Location {
    Location {
        package: package.path().to_owned(),
        file: folders.path(package.path(), &text.shown_file),
        line: text.shown_open.line,
        column: text.shown_open.column,
        declaration: text.function.clone(),
        code: text.code.clone(),
    }
}

fn stray(package: &Package, found: &Found, compiler: &Compiler) -> Site {
    let outermost = &found.positions[found.positions.len() - 1];
    let at = Location {
        package: package.path().to_owned(),
        file: compiler.folders.path(package.path(), &outermost.file),
        line: outermost.line,
        column: outermost.column,
        declaration: found.function.clone(),
        code: String::new(),
    };
    let copy = compiler.printed(found, package.path(), State::Unknown(STRAY.into()));
    Site { at, start: outermost.column, copies: vec![copy] }
}
