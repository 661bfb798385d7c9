//! The `gogrow` command, as users run it.

#[cfg(unix)]
mod destinations;
#[cfg(unix)]
mod edits;
mod files;
#[cfg(unix)]
mod layout;
#[cfg(unix)]
mod real_go;
#[cfg(unix)]
mod scan;
#[cfg(unix)]
mod spellings;
mod support;
#[cfg(unix)]
mod toolchains;
#[cfg(unix)]
mod upgrades;

/// `TRYCMD=overwrite` records new output.
#[test]
fn snapshots_and_the_examples_in_the_docs() {
    trycmd::TestCases::new()
        .case("tests/command/snapshots/*.trycmd")
        .case("../README.md")
        .case("../docs/*.md");
}
