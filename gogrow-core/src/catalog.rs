//! The tables of one build of gogrow.

use crate::{Arch, Release, Runtime, SizeClasses};

/// The built-in tables and the project's own Go.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Catalog {
    /// Each table beside the first release that uses it, oldest first.
    pub built_in: &'static [(Release, &'static SizeClasses)],
    /// The project's default release and table.
    pub project: Runtime,
}

impl Catalog {
    /// `release` with its built-in table.
    #[inline]
    pub const fn runtime(&self, release: Release, arch: Arch) -> Runtime {
        Runtime::new(release, arch, self.built_in[Self::position(self.built_in, release)].1)
    }

    /// The Go of a query: the release that it names, with the built-in table, or else the project's.
    #[inline]
    pub const fn named_or_project(&self, named: Option<Release>, arch: Arch) -> Runtime {
        match named {
            Some(release) => self.runtime(release, arch),
            None => self.project.with_arch(arch),
        }
    }

    /// Whether `release` brings a rule or a table. If not, it answers as the one before.
    pub(crate) const fn differs_from_previous(&self, release: Release) -> bool {
        let table_since = self.built_in[Self::position(self.built_in, release)].0;
        release.brings_a_rule() || table_since as u8 == release as u8
    }

    /// The index of the entry that is in force in `release`.
    #[inline]
    pub const fn position<T>(since: &[(Release, T)], release: Release) -> usize {
        let mut index = since.len() - 1;
        while index > 0 && release.is_before(since[index].0) {
            index -= 1;
        }
        index
    }
}
