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
    /// The project's table, if it names one.
    pub own_table: Option<&'static SizeClasses>,
}

/// Each release, and the project's own Go, on each architecture.
pub type EveryGo = [Runtime; GO_COUNT];

const GO_COUNT: usize = (Release::ALL.len() + 1) * Arch::ALL.len();

/// A place in [`EveryGo`]. It is a plain number, which is what rustc evaluates soonest.
pub type GoIndex = usize;

/// The place of the release that a query names, or else of the project's Go.
pub const fn go_index(named: Option<Release>, arch: Arch) -> GoIndex {
    let row = if let Some(release) = named { release as usize } else { Release::ALL.len() };
    row * Arch::ALL.len() + arch as usize
}

impl Catalog {
    /// `release` with its built-in table.
    pub const fn runtime(&self, release: Release, arch: Arch) -> Runtime {
        Runtime::new(release, arch, self.in_force(release).1)
    }

    /// The rules of `release` on `table`, which may be patched.
    pub const fn with_table(
        &self,
        release: Release,
        arch: Arch,
        table: &'static SizeClasses,
    ) -> Runtime {
        let mut go = Runtime::new(release, arch, table);
        go.is_patched = !table.has_sizes_of(self.in_force(release).1);
        go
    }

    /// The Go of a query: the release that it names, with the built-in table, or else the project's.
    pub const fn named_or_project(&self, named: Option<Release>, arch: Arch) -> Runtime {
        match (named, self.own_table) {
            (None, Some(table)) => self.with_table(self.release, arch, table),
            _ => self.runtime(or!(named, self.release), arch),
        }
    }

    /// Every answer of [`named_or_project`](Self::named_or_project), each at its [`go_index`].
    pub const fn every_go(&self) -> EveryGo {
        let mut all = [self.named_or_project(None, Arch::Amd64); GO_COUNT];
        for_each!(&arch in Arch::ALL => {
            all[go_index(None, arch)] = self.named_or_project(None, arch);
            for_each!(&release in Release::ALL => {
                all[go_index(Some(release), arch)] = self.runtime(release, arch);
            });
        });
        all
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
