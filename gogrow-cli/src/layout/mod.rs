//! The layout of any Go type: from its text where that tells, and else from Go's compiler.

mod constants;
mod listing;
mod probe;
mod text;

use anyhow::{Context, Result, anyhow};
pub use constants::{Constant, differences, rust_file};
use gogrow::__private::Version;
use gogrow::{Arch, Layout};
pub use text::TypeText;

use crate::flags::BuildFlags;
use crate::go::Toolchain;

pub struct Layouts {
    /// For each type, its layout on each architecture.
    pub by_type: Vec<Vec<Layout>>,
    /// The Go that was asked, if one was, and each `GOOS/GOARCH` that it built for.
    pub compiler: Option<(Version, String)>,
}

/// Looks for the `toolchain` only if a type needs it.
pub fn layouts(
    types: &[&TypeText],
    arches: &[Arch],
    toolchain: impl Fn() -> Result<Toolchain>,
    flags: &BuildFlags,
) -> Result<Layouts> {
    // A package may well declare a `String`, so Go is asked first.
    find(types, arches, toolchain, flags).map_err(|error| {
        match types.iter().find_map(|go_type| go_type.suggestion()) {
            Some(suggestion) => anyhow!("{suggestion}\nIf it is a type of yours: {error:#}"),
            None => error,
        }
    })
}

fn find(
    types: &[&TypeText],
    arches: &[Arch],
    toolchain: impl Fn() -> Result<Toolchain>,
    flags: &BuildFlags,
) -> Result<Layouts> {
    let mut by_type = vec![Vec::new(); types.len()];
    let mut go = None;
    let mut systems = Vec::new();
    for &arch in arches {
        let mut open = Vec::new();
        let mut places = Vec::new();
        for (go_type, layouts) in types.iter().zip(&mut by_type) {
            match go_type.plain_layout(arch)? {
                Some(layout) => layouts.push(layout),
                None => {
                    open.push(*go_type);
                    places.push(layouts);
                }
            }
        }
        let Some(first) = open.first() else { continue };
        let why = format!("only Go knows the layout of `{}`", first.text);
        let started = go.take().map_or_else(&toolchain, Ok).context(why)?;
        let build = go.insert(started).build(arch, flags);
        for (place, layout) in places.into_iter().zip(probe::ask(&build, &open)?) {
            place.push(layout);
        }
        systems.push(format!("{}/{arch}", build.os));
    }
    let version = go.as_ref().map(Toolchain::known_version).transpose()?;
    Ok(Layouts { by_type, compiler: version.map(|version| (version, systems.join(", "))) })
}
