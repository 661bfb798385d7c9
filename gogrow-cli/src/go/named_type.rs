//! Asking Go's compiler for the layout of a named type.
//!
//! The compiler lists a variable of the type with its size, in a section that depends on whether it
//! holds pointers. Nothing is run, so no `init` of the user's has a say, and any GOARCH works.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use gogrow::{Arch, Layout};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::toolchain::{Toolchain, run};

const PROBE_FILE: &str = "gogrow_probe.go";

/// `time.Time`, `net/http.Header` or `./store.Record`.
pub struct NamedType<'text> {
    package: &'text str,
    name: &'text str,
}

impl<'text> NamedType<'text> {
    /// Both parts go into Go source and a command line, so only plain ones pass.
    pub fn parse(text: &'text str) -> Option<Self> {
        let (package, name) = text.trim().rsplit_once('.')?;
        let is_name = name.starts_with(|first: char| !first.is_numeric())
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_package = !package.starts_with('-')
            && !package.contains("...")
            && package.chars().all(|c| c.is_alphanumeric() || "-._~+/".contains(c));
        (is_name && is_package)
            .then_some(Self { package: if package.is_empty() { "." } else { package }, name })
    }

    pub fn layout(&self, toolchain: &Toolchain, arch: Arch) -> Result<Layout> {
        let listing = run(toolchain.go_for(arch).args(["list", "-json", self.package]))?.stdout;
        let package: Value =
            serde_json::from_str(&listing).context("`go list` did not print one package")?;
        let field =
            |name| package[name].as_str().with_context(|| format!("`go list` printed no {name}"));
        let (import_path, package_name) = (field("ImportPath")?, field("Name")?);
        let is_importable = self.name.starts_with(char::is_uppercase)
            && package_name != "main"
            && !import_path.split('/').any(|part| part == "internal");

        let folder = TempDir::new().context("cannot make a temporary folder")?;
        let probe = folder.path().join(PROBE_FILE);
        let mut build = toolchain.go_for(arch);
        build.args(["build", "-gcflags=-S", "-o"]).arg(folder.path().join("discarded"));
        if is_importable {
            let head = format!("package probe\nimport subject {}", json!(import_path));
            fs::write(&probe, probe_source(&head, &format!("subject.{}", self.name)))?;
            build.arg(&probe);
        } else {
            // From Go 1.16, an overlay adds the probe to the package without touching its folder.
            fs::write(&probe, probe_source(&format!("package {package_name}"), self.name))?;
            let inside = Path::new(field("Dir")?).join(PROBE_FILE);
            let overlay = folder.path().join("overlay.json");
            fs::write(
                &overlay,
                json!({ "Replace": { inside.to_string_lossy(): probe.to_string_lossy() } })
                    .to_string(),
            )?;
            build.arg("-overlay").arg(overlay).arg(self.package);
        }
        let assembly = run(&mut build)?.stderr;
        let (section, size) = symbol(&assembly, "GogrowValue")?;
        let (_, align) = symbol(&assembly, "GogrowAlign")?;
        Ok(Layout { size, align, pointers: size > 0 && !section.contains("NOPTR") })
    }
}

fn probe_source(head: &str, go_type: &str) -> String {
    format!(
        "{head}\nimport \"unsafe\"\nvar GogrowValue {go_type}\nvar GogrowAlign [unsafe.Alignof(GogrowValue)]byte\n"
    )
}

/// The section and the size in a line such as `probe.GogrowValue SNOPTRBSS size=24`.
fn symbol<'listing>(assembly: &'listing str, name: &str) -> Result<(&'listing str, usize)> {
    let suffix = format!(".{name}");
    let found = assembly.lines().find_map(|line| {
        let mut words = line.split(' ');
        words.next()?.strip_suffix(&suffix)?;
        let section = words.next().filter(|section| section.ends_with("BSS"))?;
        Some((section, words.find_map(|word| word.strip_prefix("size="))?.parse().ok()?))
    });
    found.context("the compiler's listing does not show the type")
}
