//! The core's rules joined to this build's tables.

use gogrow_core::internal::Catalog;

use crate::{Arch, Error, Query, Release, Releases, Runtime, tables};

/// The Go that applies where none is named, on amd64: [`DEFAULT_RELEASE`], with the table of
/// [`DEFAULT_TABLE_SOURCE`].
///
/// ```
/// use gogrow::{Arch, Runtime};
///
/// const GO_ON_ARM: Runtime = gogrow::DEFAULT.with_arch(Arch::Arm);
/// assert_eq!(GO_ON_ARM.elem("int")?.size, 4);
/// # Ok::<(), gogrow::TypeError>(())
/// ```
pub const DEFAULT: Runtime = CATALOG.named_or_project(None, Arch::Amd64);

/// The release that applies where none is named: that of `GOGROW_GO`, else that of
/// `GOGROW_GOROOT`, else [`Release::STANDARD`].
pub const DEFAULT_RELEASE: Release = tables::PROJECT_RELEASE;

/// Where the table of [`DEFAULT`] comes from.
pub const DEFAULT_TABLE_SOURCE: TableSource = match tables::OWN_TABLE {
    Some((_, file)) => TableSource::File(file),
    None => TableSource::BuiltIn(CATALOG.in_force(DEFAULT_RELEASE).0),
};

/// This build's tables.
pub const CATALOG: &Catalog = &Catalog {
    built_in: tables::BUILT_IN,
    release: DEFAULT_RELEASE,
    own_table: if let Some((table, _)) = tables::OWN_TABLE { Some(table) } else { None },
};

/// Where a table of size classes comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableSource {
    /// The built-in table that this release brought in.
    BuiltIn(Release),
    /// The file that `GOGROW_GOROOT` led to.
    File(&'static str),
}

impl core::fmt::Display for TableSource {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::BuiltIn(since) => write!(f, "the built-in table of Go {since}"),
            Self::File(path) => f.write_str(path),
        }
    }
}

/// A release with its built-in table, whatever the build settings say.
///
/// ```
/// use gogrow::{Arch, Elem, Release, Runtime, Slice};
///
/// const GO: Runtime = gogrow::runtime(Release::Go1_17, Arch::Amd64);
/// assert_eq!(GO.append(Elem::BYTE, Slice::full(1100), 1)?.cap, 1408);
/// # Ok::<(), gogrow::Error>(())
/// ```
pub const fn runtime(release: Release, arch: Arch) -> Runtime {
    CATALOG.runtime(release, arch)
}

/// What `go_capacity_max!` gives: the largest answer to `query` over `releases`. `None` stands
/// for every release that has the operation. Where [`DEFAULT_RELEASE`] is among them, the table of
/// [`DEFAULT`] counts too.
///
/// ```
/// use gogrow::{Arch, Element, Query, Release, Releases, max_capacity};
///
/// let query = Query { elem: Some(Element::Bytes(8)), upto: Some(1124), ..Query::EMPTY };
/// assert_eq!(max_capacity(&query, None, Arch::Amd64)?, 2304);
/// assert_eq!(max_capacity(&query, Some(Releases::since(Release::Go1_18)), Arch::Amd64)?, 1696);
/// # Ok::<(), gogrow::Error>(())
/// ```
///
/// # Errors
///
/// If [`Query::max_capacity`] fails in any of them.
pub const fn max_capacity(
    query: &Query,
    releases: Option<Releases>,
    arch: Arch,
) -> Result<usize, Error> {
    CATALOG.max_capacity(query, releases, arch)
}
