//! The tables of one build of gogrow.

use crate::{Arch, Release, Runtime, SizeClasses};

/// The built-in tables, and the Go that applies where a query names none.
#[derive(Clone, Copy, Debug)]
pub struct Catalog {
    /// Each table beside the first release that uses it, oldest first.
    pub built_in: &'static [(Release, &'static SizeClasses)],
    /// The project's release.
    pub release: Release,
    /// The project's table, if that is not the built-in one of its release.
    pub own_table: Option<&'static SizeClasses>,
}

impl Catalog {
    /// `release` with its built-in table.
    pub const fn runtime(&self, release: Release, arch: Arch) -> Runtime {
        Runtime::new(release, arch, self.in_force(release).1)
    }

    /// The Go of a query: the release that it names, with the built-in table, or else the project's.
    pub const fn named_or_project(&self, named: Option<Release>, arch: Arch) -> Runtime {
        match (named, self.own_table) {
            (None, Some(table)) => Runtime::new(self.release, arch, table),
            _ => self.runtime(or!(named, self.release), arch),
        }
    }

    /// The built-in table of `release`, beside the release that brought it in.
    pub const fn in_force(&self, release: Release) -> (Release, &'static SizeClasses) {
        let mut tables = self.built_in;
        while let [older @ .., (since, _)] = tables {
            if *since as u8 <= release as u8 {
                break;
            }
            tables = older;
        }
        tables[tables.len() - 1]
    }

    /// A bit for each release that brings in a table.
    pub(super) const fn changed_in(&self) -> u64 {
        let (mut releases, mut tables) = (0, self.built_in);
        while let [(since, _), newer @ ..] = tables {
            releases |= 1 << *since as u32;
            tables = newer;
        }
        releases
    }
}
