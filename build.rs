//! Turns Go's size-class tables into `const` arrays. The modules are in `build/`.

#[path = "build/generate.rs"]
mod generate;
#[path = "build/settings.rs"]
mod settings;
#[cfg(unix)]
#[path = "build/swaps.rs"]
mod swaps;
#[path = "build/watch.rs"]
mod watch;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use gogrow_core::{Release, Table};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() {
    if let Err(error) = run() {
        // Unlike a failing exit status, this shows the message and nothing else.
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
}

fn run() -> Result<()> {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let built_in = built_in_tables()?;
    let project = settings::Project::from_env()?;
    if let Some(checkout) = &project.checkout {
        watch::checkout(checkout)?;
    }
    fs::write(out_dir.join("tables.rs"), generate::tables(&built_in, &project))?;
    fs::write(out_dir.join("macros.rs"), generate::macros(&built_in, &project))?;
    Ok(())
}

/// Each file in `data/` is named after the first release that uses its table.
fn built_in_tables() -> Result<Vec<(Release, Table)>> {
    watch::path(Path::new("data"))?;
    let mut tables = Vec::new();
    for &release in Release::ALL {
        let file = PathBuf::from(format!("data/go{release}.txt"));
        if release == Release::OLDEST || file.exists() {
            tables.push((release, Table::read(file)?));
        }
    }
    Ok(tables)
}
