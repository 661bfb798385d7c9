//! Finding the appends, conversions and library calls in Go code, with the keys of each.
//!
//! go/types lists the sites and their elements, and the compiler tells their copies and forms. Each
//! site ends as known, as dead or as unknown, and each copy belongs to a site or is listed as a stray.

mod at;
mod audit;
mod compiler;
mod copies;
mod difference;
mod matching;
mod packages;
pub mod record;
pub mod report;
mod site;
mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path};

use anyhow::{Result, ensure};
pub use at::{At, site_at};
pub use audit::{Old, audit};
use gogrow::{Release, Runtime};

use self::compiler::{Compilation, Found, Signs, compile};
use self::copies::{Compiler, printed};
use self::packages::Packages;
use self::site::{Compiled, Site, State};
use crate::go::{Build, Package};

/// The first release whose syntax trees gogrow reads.
pub const OLDEST: Release = Release::Go1_18;

const STRAY: &str = "which site the compiler has printed here";
const NOT_PRINTED: &str = "whether it is dead code, because the compiler's output does not add up";

#[derive(Default)]
pub struct Scan {
    /// In the order of their packages and of the source.
    pub sites: Vec<Site>,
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
    let written = source::list(&build, &read, &builds)?;
    let matches = matching::find(release, &written, &read, &packages, &dump);

    let named = builds.iter().filter(|build| !build.dep_only);
    let mut scan = Scan {
        paths: named.map(|build| build.path().into()).collect(),
        dependencies: packages.dependencies().count(),
        needs: builds.iter().filter_map(|build| build.module.go_version.parse().ok()).max(),
        ..Scan::default()
    };
    let here = fs::canonicalize(".")?;
    for &(package, found) in &matches.strays {
        let what = format!("no site fits what the compiler printed at {}", found.positions[0]);
        scan.gap(package.path(), what);
        scan.sites.push(stray(package, found, &here));
    }
    for (path, printed) in dump.packages.iter().filter(|(path, _)| packages.is_scanned(path)) {
        for function in &printed.too_deep {
            scan.gap(path, format!("{function} nests deeper than the compiler prints"));
        }
    }

    let compiler = Compiler { release, buffers };
    for (site, matches) in written.iter().zip(&matches.by_site) {
        let package = read[site.package];
        if site.is_generated(package) || !packages.is_scanned(package.path()) {
            continue;
        }
        let start = site.shown_start;
        let open = site.shown_open;
        let was_printed = dump.packages.contains_key(package.path());
        let doubt = (!was_printed || scan.gaps.contains_key(package.path())).then_some(NOT_PRINTED);
        let copies = compiler.copies(site, matches, doubt);
        if !was_printed && copies.iter().any(|copy| copy.unknown() == doubt) {
            scan.gap(package.path(), "the compiler printed nothing".into());
        }
        scan.sites.extend((!copies.is_empty()).then(|| Site {
            package: package.path().to_owned(),
            file: shown(package, &site.shown_file, &here),
            line: open.line,
            column: open.column,
            start: if start.line == open.line { start.column } else { 1 },
            declaration: site.function.clone(),
            code: site.code.clone(),
            copies,
        }));
    }
    scan.sites.sort_by_cached_key(|site| {
        (site.package.clone(), site.file.clone(), site.line, site.column)
    });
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

fn stray(package: &Package, found: &Found, here: &Path) -> Site {
    let outermost = &found.positions[found.positions.len() - 1];
    Site {
        package: package.path().to_owned(),
        file: shown(package, &outermost.file, here),
        line: outermost.line,
        column: outermost.column,
        start: outermost.column,
        declaration: found.function.clone(),
        code: String::new(),
        copies: vec![printed(found, package.path(), State::Unknown(STRAY.into()))],
    }
}

/// Go keeps the links in the path of the current folder, and `here` does not.
fn shown(package: &Package, file: &str, here: &Path) -> String {
    let folder = fs::canonicalize(&package.dir).unwrap_or_default();
    let path = folder.strip_prefix(here).unwrap_or(&package.dir).join(file);
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
