//! `--at`: the keys of one site.

use std::fs;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use gogrow::{Element, Op, Query};
use gogrow_core::internal::element;

use super::{Compiled, NO_INSTANCE, Site, scan};
use crate::go::Build;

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
    let wanted = element(&given, build.arch)?;
    let has_pointers = given.pointers.is_some() || matches!(given.elem, Some(Element::Type(_)));
    let is_wanted = |Compiled { keys, .. }: &Compiled| {
        given.escape.is_none_or(|escape| keys.escape == Some(escape))
            && (given.elem.is_none() || keys.elem.is_some_and(|elem| elem.size == wanted.size))
            && (!has_pointers
                || keys
                    .elem
                    .is_some_and(|elem| elem.pointers == given.pointers.unwrap_or(wanted.pointers)))
    };
    let (chosen, others): (Vec<_>, Vec<_>) =
        site.distinct_copies().into_iter().partition(is_wanted);
    let list = |copies: &[Compiled]| -> String {
        let form = |copy: &Compiled| copy.keys.escape.map_or("unknown", |escape| escape.name());
        copies
            .iter()
            .map(|copy| format!("\n  in {}: {}: {}", copy.owner(), copy.call(), form(copy)))
            .collect()
    };
    match chosen.as_slice() {
        [] => bail!(
            "{} is not compiled with the --elem, --pointers or --escape given:{}",
            site.place(),
            list(&others)
        ),
        [only] => {
            let unknown =
                || format!("{}: cannot tell {}", site.place(), only.unknown.unwrap_or_default());
            let query = only.keys.query().with_context(unknown)?;
            Ok(Query { add: given.add.or(query.add), ..query })
        }
        several => bail!(
            "{} is compiled in several ways; choose one with --escape or --elem:{}",
            site.place(),
            list(several)
        ),
    }
}

fn find(at: &At, build: &Build) -> Result<Site> {
    let file =
        fs::canonicalize(&at.file).with_context(|| format!("cannot read {}", at.file.display()))?;
    ensure!(file.is_file(), "{} is no Go file", at.file.display());
    let folder = std::path::absolute(&at.file)?
        .parent()
        .context("no folder")?
        .to_string_lossy()
        .into_owned();
    let on_line = |patterns: &[&str]| -> Result<Vec<Site>> {
        let mut sites = scan(build, patterns)?;
        sites.retain(|site| {
            site.line == at.line && fs::canonicalize(&site.file).is_ok_and(|path| path == file)
        });
        Ok(sites)
    };
    let mut sites = on_line(&[&folder])?;
    // The instances of generic code are compiled in the packages that use it.
    let is_generic =
        |copy: &Compiled| copy.unknown == Some(NO_INSTANCE) || copy.function.contains('[');
    if sites.iter().any(|site| is_generic(&site.copies[0])) {
        sites = on_line(&[&folder, "./..."])?;
    }

    let place = format!("{}:{}", at.file.display(), at.line);
    let columns: Vec<String> = sites.iter().map(|site| site.column.to_string()).collect();
    let columns = columns.join(" and ");
    ensure!(!sites.is_empty(), "{place} has no append or conversion that Go compiles");
    if let Some(column) = at.column {
        // The compiler points at an append's parenthesis, and an editor at its name.
        let reach = |site: &Site| {
            if site.copies[0].keys.op == Op::Append { "append".len() } else { "[]uint8(".len() }
        };
        let nearest = sites
            .into_iter()
            .find(|site| (column..=column.saturating_add(reach(site))).contains(&site.column));
        return nearest
            .with_context(|| format!("{place} has no site at column {column}, but at {columns}"));
    }
    ensure!(
        sites.len() == 1,
        "{place} has sites at columns {columns}; add the column, as in {}",
        sites[0].place()
    );
    Ok(sites.remove(0))
}
