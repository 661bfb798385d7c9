//! The `gogrow` command, as users run it.

#[cfg(unix)]
mod destinations;
mod files;
#[cfg(unix)]
mod layout;
#[cfg(unix)]
mod real_go;
#[cfg(unix)]
mod scan;
mod support;
#[cfg(unix)]
mod toolchains;

/// `TRYCMD=overwrite` records new output.
#[test]
fn snapshots_and_the_examples_in_the_docs() {
    trycmd::TestCases::new()
        .case("tests/command/snapshots/*.trycmd")
        .case("../README.md")
        .case("../docs/*.md");
}
