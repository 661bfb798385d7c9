//! Tells Cargo when to run the build script again.

use std::path::Path;

use gogrow_core::Checkout;

use crate::Result;
#[cfg(unix)]
use crate::swaps;

pub fn path(path: &Path) -> Result<()> {
    match path.to_str() {
        // A line break would end the instruction, and start another.
        Some(text) if !text.contains('\n') => println!("cargo::rerun-if-changed={text}"),
        _ => return Err(format!("Cargo cannot watch {path:?}; use a path of plain text").into()),
    }
    Ok(())
}

pub fn checkout(checkout: &Checkout) -> Result<()> {
    let files: Vec<&Path> =
        checkout.version_files.iter().chain([&checkout.table_file]).map(AsRef::as_ref).collect();
    for file in &files {
        path(file)?;
    }
    #[cfg(unix)]
    for folder in swaps::witnesses(&files, checkout.root.as_deref())? {
        path(&swaps::without_contents(&folder))?;
    }
    Ok(())
}
