//! A build's tables as one short string.
//!
//! A proc macro cannot see the build script's output, so every macro call carries this string.
//! It is a list of `release:page size:size/span,size/span...`, joined by spaces. The project's
//! entry comes first, and is just a release if it uses that release's built-in table.

use std::format;
use std::prelude::rust_2024::*;

use super::Table;
use crate::{Arch, Catalog, Release, Runtime, SizeClass, SizeClasses};

/// The string for a project's release and own table, and the built-in tables.
pub fn encode(release: Release, own: Option<&Table>, built_in: &[(Release, Table)]) -> String {
    let mut entries = std::vec![own.map_or(release.name().into(), |table| entry(release, table))];
    entries.extend(built_in.iter().map(|(since, table)| entry(*since, table)));
    entries.join(" ")
}

fn entry(release: Release, table: &Table) -> String {
    let rows: Vec<String> =
        table.rows.iter().map(|row| format!("{}/{}", row.size, row.span)).collect();
    format!("{release}:{}:{}", table.page_size, rows.join(","))
}

/// The catalog that [`encode`] wrote. Its memory is never freed.
pub fn decode(token: &str) -> Option<Catalog> {
    let (project, built_in) = token.split_once(' ')?;
    let built_in = built_in.split(' ').map(decode_entry).collect::<Option<Vec<_>>>()?.leak();
    let (release, classes) = match Release::from_name(project) {
        Some(release) => (release, built_in[Catalog::position(built_in, release)].1),
        None => decode_entry(project)?,
    };
    Some(Catalog { built_in, project: Runtime::new(release, Arch::Amd64, classes) })
}

fn decode_entry(entry: &str) -> Option<(Release, &'static SizeClasses)> {
    let (release, rest) = entry.split_once(':')?;
    let (page_size, cells) = rest.split_once(':')?;
    let mut rows = Vec::new();
    for (cell, class) in cells.split(',').zip(1..) {
        let (size, span) = cell.split_once('/')?;
        let (size, span): (u16, u32) = (size.parse().ok()?, span.parse().ok()?);
        let (objects, tail_waste) = (span.checked_div(size.into())?, span % u32::from(size));
        rows.push(SizeClass {
            class,
            size,
            span,
            objects,
            tail_waste,
            max_waste: None,
            min_align: None,
        });
    }
    Some((Release::from_name(release)?, Table { rows, page_size: page_size.parse().ok()? }.leak()))
}
