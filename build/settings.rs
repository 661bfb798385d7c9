//! The variables that choose a project's own Go.

use std::env::{self, VarError};
use std::path::Path;

use gogrow_core::{Checkout, Release};

use crate::Result;

const GO: &str = "GOGROW_GO";
const GOROOT: &str = "GOGROW_GOROOT";

// Cargo 1.85 does not rerun a build script for a change in the `[env]` of its config, but it does
// recompile one that reads the variable like this.
const _: [Option<&str>; 2] = [option_env!("GOGROW_GO"), option_env!("GOGROW_GOROOT")];

pub struct Project {
    pub release: Release,
    pub checkout: Option<Checkout>,
}

impl Project {
    pub fn from_env() -> Result<Self> {
        let named = variable(GO)?
            .map(|text| {
                Release::parse(text.trim()).map_err(|error| format!("{GO}={text:?}: {error}"))
            })
            .transpose()?;
        let checkout = variable(GOROOT)?.map(|path| open_checkout(&path)).transpose()?;
        let release = Release::choose(named, checkout.as_ref(), GO)?;
        Ok(Self { release, checkout })
    }
}

fn variable(name: &str) -> Result<Option<String>> {
    println!("cargo::rerun-if-env-changed={name}");
    match env::var(name) {
        Ok(value) => Ok(Some(value).filter(|value| !value.is_empty())),
        Err(VarError::NotPresent) => Ok(None),
        Err(error) => Err(format!("{name}: {error}").into()),
    }
}

fn open_checkout(path: &str) -> Result<Checkout> {
    if Path::new(path).is_relative() {
        return Err(format!(
            "{GOROOT}={path:?} is relative, but a build script runs in gogrow's folder, not in yours.\n\
             Give an absolute path, or put this in .cargo/config.toml:\n\
             [env]\n\
             {GOROOT} = {{ value = {path:?}, relative = true }}"
        )
        .into());
    }
    Checkout::open(path).map_err(|error| format!("{GOROOT}: {error}").into())
}
