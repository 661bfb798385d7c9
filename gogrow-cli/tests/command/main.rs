//! The `gogrow` command, as users run it.

mod files;
#[cfg(unix)]
mod real_go;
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
