//! Turns Go's size-class tables into `const` arrays.

#[path = "build/generate.rs"]
mod generate;
#[path = "build/settings.rs"]
mod settings;
#[path = "src/source/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the library offers more of it")]
mod source;

use std::path::PathBuf;
use std::{env, fs};

use gogrow_core::Release;
use source::Table;

fn main() {
    if let Err(error) = run() {
        // Unlike a failing exit status, this shows the message and nothing else.
        for line in error.lines() {
            println!("cargo::error={line}");
        }
    }
}

fn run() -> Result<(), String> {
    let from_cargo = |name| env::var_os(name).ok_or(format!("{name} is not set"));
    let out_dir = PathBuf::from(from_cargo("OUT_DIR")?);
    let pointer_width = from_cargo("CARGO_CFG_TARGET_POINTER_WIDTH")?;
    let built_in = built_in_tables()?;
    let project = settings::Project::from_env(&out_dir)?;
    for (name, source) in [
        ("tables.rs", generate::tables(&built_in, &project)),
        ("macros.rs", generate::macros(&built_in, &project, &pointer_width.to_string_lossy())),
    ] {
        fs::write(out_dir.join(name), source).map_err(|error| format!("{name}: {error}"))?;
    }
    Ok(())
}

/// Each file in `data/` is named after the first release that uses its table.
fn built_in_tables() -> Result<Vec<(Release, Table)>, String> {
    println!("cargo::rerun-if-changed=data");
    let mut tables = Vec::new();
    for &release in Release::ALL {
        let file = PathBuf::from(format!("data/go{release}.txt"));
        if release == Release::OLDEST || file.exists() {
            tables.push((release, Table::read(file).map_err(|error| error.to_string())?));
        }
    }
    Ok(tables)
}
