//! The tables of one build of gogrow.

use crate::rules::{Runtime, SizeClasses};
use crate::terms::{Arch, Release};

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
        let mut newest = self.built_in[0];
        for_each!(&(since, table) in self.built_in => {
            if !release.is_before(since) {
                newest = (since, table);
            }
        });
        newest
    }
}
