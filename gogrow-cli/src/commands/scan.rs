//! `gogrow scan`

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use gogrow::Arch;

use crate::destination::Destination;
use crate::flags::{BuildFlags, arch_parser, runtime};
use crate::go::Toolchain;
use crate::output::{JsonFlag, Report, note};
use crate::scan::{Audit, Baseline, Side, check_readable, listing, record, report, saved, scan};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow scan ./...
  gogrow scan ./... --against ~/sdk/go1.24.13
  gogrow scan ./... --json -o capacities.json
  gogrow scan ./... --against capacities.json --check")]
pub struct Scan {
    /// The packages, as go build takes them. Their tests are scanned too
    #[arg(value_name = "PACKAGE", default_value = ".")]
    packages: Vec<String>,

    /// The Go toolchain, 1.18 or later [default: go on PATH]
    #[arg(long, value_name = "PATH")]
    goroot: Option<PathBuf>,

    /// Save the scan, to compare with later
    #[arg(short, long, value_name = "FILE", requires = "json", conflicts_with = "against")]
    output: Option<PathBuf>,

    /// List only the sites whose capacities differ from a saved scan, or from those with this Go
    #[arg(long, value_name = "FILE|OLD_GOROOT")]
    against: Option<PathBuf>,

    /// Exit with 1 if any site's capacities differ, or gogrow cannot tell
    #[arg(long, requires = "against")]
    check: bool,

    /// The GOARCH [default: as your go build]
    #[arg(long, value_parser = arch_parser())]
    arch: Option<Arch>,

    #[command(flatten)]
    build: BuildFlags,

    #[command(flatten)]
    format: JsonFlag,
}

impl Scan {
    pub fn run(self) -> Result<Report> {
        let destination = self.output.as_deref().map(Destination::open).transpose()?;
        let toolchain = || Toolchain::of_user(self.goroot.as_deref());
        let Some(against) = &self.against else {
            return self.list(&self.side(&toolchain()?, self.arch)?, destination);
        };
        ensure!(against.exists(), "--against {}: no such file or folder", against.display());
        let (old, new) = if against.is_dir() || Toolchain::is_table(against) {
            self.with_both_toolchains(against, &toolchain()?)?
        } else {
            let old = saved::load(against)?;
            let toolchain = toolchain()?;
            let new = self.side(&toolchain, self.arch)?;
            self.check_packages(&old, &new, &toolchain)
                .with_context(|| against.display().to_string())?;
            (old, new)
        };
        self.compare(&Audit::new(&old, &new))
    }

    /// Else a forgotten `./...` would make every site look gone, and so turn the check off.
    fn check_packages(&self, old: &Baseline, new: &Side, toolchain: &Toolchain) -> Result<()> {
        let mut left_out = BTreeSet::new();
        for path in old.packages.difference(&new.scan.paths) {
            // External tests have their package's path with this ending.
            left_out.extend([path, path.trim_end_matches("_test")]);
        }
        left_out.retain(|&path| !new.scan.paths.contains(path));
        let build = toolchain.build(new.go.arch(), &self.build);
        if let [first, others @ ..] = build.existing(&Vec::from_iter(left_out))?.as_slice() {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" and {} more", others.len())
            };
            bail!(
                "this scan leaves out {first}{more}, which the file has; give the patterns that it was saved with, such as ./..."
            );
        }
        match old.packages.first() {
            Some(other) if old.packages.is_disjoint(&new.scan.paths) => {
                bail!("it is a scan of other packages, such as {other}")
            }
            _ => Ok(()),
        }
    }

    fn side(&self, toolchain: &Toolchain, arch: Option<Arch>) -> Result<Side> {
        let arch = arch.map_or_else(|| toolchain.arch(), Ok)?;
        let go = runtime(toolchain.release()?, arch, toolchain.patched_table()?);
        let patterns: Vec<&str> = self.packages.iter().map(String::as_str).collect();
        Ok(Side { go, scan: scan(go.release(), &toolchain.build(arch, &self.build), &patterns)? })
    }

    fn with_both_toolchains(&self, root: &Path, toolchain: &Toolchain) -> Result<(Baseline, Side)> {
        const CONTEXT: &str = "with the Go of --against";
        let old_toolchain = Toolchain::of_user(Some(root)).context(CONTEXT)?;
        let tree = |toolchain: &Toolchain| fs::canonicalize(toolchain.setting("GOROOT"));
        ensure!(
            tree(&old_toolchain)? != tree(toolchain)?,
            "--against names the Go that builds your code now; give the old one, or the new one in --goroot"
        );
        let release = old_toolchain.release()?;
        check_readable(release)?;
        let new = self.side(toolchain, self.arch)?;
        let old = self.side(&old_toolchain, Some(new.go.arch())).with_context(|| match new.scan.needs {
            Some(needed) if needed > release => format!(
                "go.mod asks for Go {needed}, so Go {release} cannot build this. On the commit before, \
                 save a scan with --json -o FILE, and give that file to --against"
            ),
            _ => CONTEXT.into(),
        })?;
        Ok((Baseline::of(&old), new))
    }

    fn list(&self, side: &Side, destination: Option<Destination>) -> Result<Report> {
        note(&listing::counts(side));
        match destination {
            Some(destination) => destination.write(saved::text(&Baseline::of(side))?),
            None if self.format.json => Ok(Report::new(record::sites(side)?)),
            None => Ok(Report::new(listing::sites(side))),
        }
    }

    fn compare(&self, audit: &Audit) -> Result<Report> {
        let summary = report::summary(audit);
        let text = if self.format.json {
            note(summary.trim_end());
            record::findings(audit)?
        } else {
            report::findings(audit) + &summary
        };
        Ok(Report::new(text).failing_if(self.check && audit.fails()))
    }
}
