//! `--at`: the keys of one site.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use gogrow::{Element, Query};
use gogrow_core::internal::element;

use super::{Compiled, Site, scan};
use crate::go::Build;
use crate::go::process::run;

/// `FILE:LINE[:COLUMN]`
#[derive(Clone)]
pub struct At {
    file: PathBuf,
    line: usize,
    column: Option<usize>,
}

impl FromStr for At {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        fn number_at_end(text: &str) -> Option<(&str, usize)> {
            let (before, number) = text.rsplit_once(':')?;
            Some((before, number.parse().ok()?))
        }
        let (before, last) = number_at_end(text.trim_end_matches(':'))
            .ok_or("expected FILE:LINE, as in store/batch.go:41")?;
        Ok(match number_at_end(before) {
            Some((file, line)) => Self { file: file.into(), line, column: Some(last) },
            None => Self { file: before.into(), line: last, column: None },
        })
    }
}

/// `given` with the keys of the site. Its own `elem` and `escape` choose among copies that differ.
pub fn site_at(at: &At, given: Query, build: &Build) -> Result<Query> {
    let site = find(at, build)?;
    ensure!(!site.is_dead(), "{} is dead code, which Go does not compile", site.at);
    let wanted = element(&given, build.arch)?;
    let is_type = matches!(given.elem, Some(Element::Type(_)));
    let pointers = given.pointers.or(is_type.then_some(wanted.pointers));
    let is_wanted = |Compiled { keys, .. }: &&Compiled| {
        given.escape.is_none_or(|escape| keys.escape == Some(escape))
            && (given.elem.is_none() || keys.elem.is_some_and(|elem| elem.size == wanted.size))
            && (pointers.is_none() || keys.elem.map(|elem| elem.pointers) == pointers)
    };
    let mut seen = HashSet::new();
    let distinct = site.copies.iter().filter(|copy| seen.insert(copy.keys));
    let (chosen, others): (Vec<_>, Vec<_>) = distinct.partition(is_wanted);
    let place = &site.at;
    let list = listed(if chosen.is_empty() { &others } else { &chosen });
    let only = match chosen[..] {
        [only] => only,
        [] => bail!("{place} is not compiled with the --elem, --pointers or --escape given:{list}"),
        _ => {
            bail!("{place} is compiled in several ways; choose one with --escape or --elem:{list}")
        }
    };
    ensure!(
        !only.keys.is_in_interface,
        "{place} fills an interface, for which the decoder appends; ask for --elem any --times N"
    );
    let unknown = only.unknown().unwrap_or_default();
    let query = only.keys.query().context(format!("{place}: cannot tell {unknown}"))?;
    Ok(Query { add: given.add.or(query.add), ..query })
}

fn listed(copies: &[&Compiled]) -> String {
    let form = |copy: &Compiled| copy.keys.escape.map_or("unknown", |escape| escape.name());
    let line =
        |copy: &&Compiled| format!("\n  in {}: {}: {}", copy.owner(), copy.call(), form(copy));
    copies.iter().map(line).collect()
}

fn find(at: &At, build: &Build) -> Result<Site> {
    let file = fs::canonicalize(&at.file).context(format!("cannot read {}", at.file.display()))?;
    ensure!(file.is_file(), "{} is no Go file", at.file.display());
    // The file itself may be a link to another folder.
    let folder = fs::canonicalize(std::path::absolute(&at.file)?.parent().context("no folder")?)?;
    let packages = packages_that_use(&folder, build)?;
    let patterns = Vec::from_iter(packages.iter().map(String::as_str));
    let mut sites = scan(build.toolchain.release()?, build, &patterns)?.sites;
    sites.retain(|site| site.at.line == at.line);
    sites.retain(|site| fs::canonicalize(&site.at.file).is_ok_and(|path| path == file));

    let place = format!("{}:{}", at.file.display(), at.line);
    let columns = Vec::from_iter(sites.iter().map(|site| site.at.column.to_string())).join(" and ");
    let column = match (&sites[..], at.column) {
        ([], _) => bail!("{place} has no append, conversion or library call that Go compiles"),
        (_, Some(column)) => column,
        ([only], None) => only.at.column,
        ([first, ..], None) => {
            bail!("{place} has sites at columns {columns}; add the column, as in {}", first.at)
        }
    };
    // gogrow points at the parenthesis, an editor at the name, and the compiler may point just past.
    let reaches = |site: &Site, past| (site.start..=site.at.column + past).contains(&column);
    let nearest = [0, 1].iter().find_map(|&past| sites.iter().find(|site| reaches(site, past)));
    nearest.cloned().context(format!("{place} has no site at column {column}, but at {columns}"))
}

/// The package in `folder`, and those of the user's modules that may have copies of its code.
fn packages_that_use(folder: &Path, build: &Build) -> Result<BTreeSet<String>> {
    let is_file = |setting| Path::new(build.toolchain.setting(setting)).is_file();
    let roots = if is_file("GOMOD") || is_file("GOWORK") {
        run(build.go("list").args(["-m", "-f={{.Dir}}"]))?
    } else {
        ".".into()
    };
    let mut listed = Vec::new();
    for root in roots.lines() {
        let mut command = build.go("list");
        command.args(["-e", "-deps", "-test"]).current_dir(root).env("PWD", root);
        listed.extend(build.list(&mut command, &["./..."], &mut |_| false)?);
    }

    let mut reaching = HashSet::new();
    let mut users = BTreeSet::new();
    for package in listed.iter().filter(|package| !package.is_test_main()) {
        let is_home = fs::canonicalize(&package.dir).is_ok_and(|dir| dir == folder);
        if is_home || package.imported_paths().any(|path| reaching.contains(path)) {
            reaching.insert(package.path());
            if !package.dep_only || (is_home && package.for_test.is_none()) {
                users.insert(package.for_test.clone().unwrap_or(package.path().into()));
            }
        }
    }
    // `./...` passes over some folders, such as `testdata`.
    if users.is_empty() {
        let below = folder.strip_prefix(fs::canonicalize(".")?).unwrap_or(folder);
        users.insert(Path::new(".").join(below).to_string_lossy().into());
    }
    Ok(users)
}
