//! `gogrow scan`

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use gogrow::{Arch, Op, Runtime};
use gogrow_core::internal::{Key, takes};
use serde::Serialize;

use crate::destination::Destination;
use crate::flags::{BuildFlags, arch_parser, runtime};
use crate::go::Toolchain;
use crate::output::{BAD, BOLD, JsonFlag, Report, counted, note};
use crate::scan::{
    Audit, Compiled, Difference, Finding, Old, Record, SAMPLE_LENGTHS, Side, Site, State, audit,
    in_bytes, json_array, load, save, scan,
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow scan ./...
  gogrow scan ./... --json -o capacities.json
  gogrow scan ./... --against capacities.json --check
  gogrow scan ./... --against ~/sdk/go1.24.13 --check")]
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
        if against.is_dir() || Toolchain::is_table(against) {
            return self.against_toolchain(against, &toolchain()?);
        }
        let (old, new) = (load(against)?, self.side(&toolchain()?, self.arch)?);
        let saved = BTreeSet::from_iter(old.scan.sites.iter().map(|site| &site.package));
        let is_related = new.scan.paths.iter().any(|path| saved.contains(path));
        if let (Some(other), false) = (saved.first(), is_related) {
            bail!("{} is a scan of other packages, such as {other}", against.display());
        }
        self.compare(&old, &new, Old::File)
    }

    fn side(&self, toolchain: &Toolchain, arch: Option<Arch>) -> Result<Side> {
        let arch = arch.map_or_else(|| toolchain.arch(), Ok)?;
        let go = runtime(toolchain.release()?, arch, toolchain.patched_table()?);
        let patterns: Vec<&str> = self.packages.iter().map(String::as_str).collect();
        Ok(Side { go, scan: scan(go.release(), &toolchain.build(arch, &self.build), &patterns)? })
    }

    fn against_toolchain(&self, root: &Path, toolchain: &Toolchain) -> Result<Report> {
        const CONTEXT: &str = "with the Go of --against";
        let old_toolchain = Toolchain::of_user(Some(root)).context(CONTEXT)?;
        let tree = |toolchain: &Toolchain| fs::canonicalize(toolchain.setting("GOROOT"));
        ensure!(
            tree(&old_toolchain)? != tree(toolchain)?,
            "--against names the Go that builds your code now; give the old one, or the new one in --goroot"
        );
        let (release, new) = (old_toolchain.release()?, self.side(toolchain, self.arch)?);
        let old = self.side(&old_toolchain, Some(new.go.arch())).with_context(|| match new.scan.needs {
            Some(needed) if needed > release => format!(
                "go.mod asks for Go {needed}, so Go {release} cannot build this. On the commit before, \
                 save a scan with --json -o FILE, and give that file to --against"
            ),
            _ => CONTEXT.into(),
        })?;
        self.compare(&old, &new, Old::Toolchain)
    }

    fn list(&self, side: &Side, destination: Option<Destination>) -> Result<Report> {
        let Side { go, scan } = side;
        let count =
            |test: &dyn Fn(&Site) -> bool| scan.sites.iter().filter(|site| test(site)).count();
        note(&format!(
            "Go {} on {}: {}, {} unknown and {} in dead code",
            go.release(),
            go.arch(),
            counted(scan.sites.len(), "site"),
            count(&|site| site.copies.iter().any(|copy| copy.unknown().is_some())),
            count(&Site::is_dead),
        ));
        gaps(side).for_each(|gap| note(&gap));
        if let Some(destination) = destination {
            return destination.write(save(side)?);
        }
        if self.format.json {
            return Ok(Report::new(json_array(Record::all(side))?));
        }
        let mut text = String::new();
        for site in &scan.sites {
            for copy in site.groups().iter().map(|group| group[0]) {
                text += &format!("{}: {}\n", heading(site, copy), verdict(copy, *go));
            }
        }
        Ok(Report::new(text))
    }

    fn compare(&self, old: &Side, new: &Side, kind: Old) -> Result<Report> {
        let audit = audit(old, new, kind);
        // Where the compiler leaves something out, an upgrade can change a copy that gogrow never sees.
        let has_gaps = audit.is_upgrade && gaps(old).chain(gaps(new)).next().is_some();
        let summary = summary(&audit, old, new);
        let text = if self.format.json {
            note(summary.trim_end());
            json_array(audit.findings.iter().map(|finding| Change::new(finding, old.go, new.go)))?
        } else {
            grouped(&audit.findings, old.go, new.go) + &summary
        };
        Ok(Report::new(text).failing_if(self.check && (has_gaps || !audit.findings.is_empty())))
    }
}

fn heading(site: &Site, copy: &Compiled) -> String {
    format!("{}: in {}: {}", site.place(), copy.owner(), copy.call())
}

fn verdict(copy: &Compiled, go: Runtime) -> String {
    let joined =
        |numbers: &[usize]| Vec::from_iter(numbers.iter().map(usize::to_string)).join(", ");
    let form = copy.keys.escape.filter(|_| takes(copy.keys.op, Key::Escape));
    let mut parts = Vec::from_iter(form.map(|escape| format!("{BOLD}{escape}{BOLD:#}")));
    parts.extend(match (&copy.state, copy.keys.capacities(go)) {
        (State::Dead, _) => Some("dead code".into()),
        (State::Unknown(what), _) => Some(format!("cannot tell {what}")),
        (_, Some(caps)) if copy.keys.op != Op::Append => {
            Some(format!("capacities {} at lengths {}", joined(&caps), joined(&SAMPLE_LENGTHS)))
        }
        (_, caps) => {
            caps.filter(|caps| !caps.is_empty()).map(|caps| format!("capacities {}", joined(&caps)))
        }
    });
    parts.join("; ")
}

fn gaps(side: &Side) -> impl Iterator<Item = String> {
    let line = |(package, gaps): (&String, &BTreeSet<String>)| {
        format!("In {package}, {}.", Vec::from_iter(gaps.iter().map(String::as_str)).join("; "))
    };
    side.scan.gaps.iter().map(line)
}

/// Each change once, with its sites under it. Those with a sign come first.
fn grouped(findings: &[Finding], old: Runtime, new: Runtime) -> String {
    let (before, after) = match old.release() == new.release() {
        true => ("before".into(), "now".into()),
        false => (format!("in Go {}", old.release()), format!("in {}", new.release())),
    };
    let mut groups = BTreeMap::<String, Vec<&Finding>>::new();
    for finding in findings {
        let title = match &finding.outcome {
            Ok(Difference { rules, case, old, new }) => {
                let keys = finding.new.keys;
                let elem = keys.elem.filter(|_| takes(keys.op, Key::Elem));
                let what = elem.map_or(String::new(), |elem| format!(" of {}", in_bytes(elem)));
                format!(
                    "{BOLD}Because {}:{BOLD:#}\n{}{what}: {case} the capacity is {old} {before} and {new} {after}",
                    rules.join(", and "),
                    keys.op,
                )
            }
            Err(what) => format!("{BOLD}gogrow cannot tell {what}:{BOLD:#}"),
        };
        groups.entry(title).or_default().push(finding);
    }
    let mut text = String::new();
    let mut last_rule = "";
    for (title, findings) in &mut groups {
        let (rule, change) =
            title.split_once('\n').map_or((&**title, None), |(rule, change)| (rule, Some(change)));
        text.extend((std::mem::replace(&mut last_rule, rule) != rule).then(|| format!("{rule}\n")));
        text.extend(change.map(|change| format!("{change}\n")));
        findings.sort_by_key(|finding| !finding.signs.any());
        for Finding { site, new, signs, .. } in findings {
            let sign = match (signs.reads_cap, signs.to_another_variable) {
                (true, _) => format!("; {BAD}look here first{BAD:#}: the function reads its cap"),
                (_, true) => {
                    format!("; {BAD}look here first{BAD:#}: the result goes to another variable")
                }
                _ => String::new(),
            };
            text += &format!("{}{sign}\n", heading(site, new));
        }
        text += "\n";
    }
    text
}

fn summary(audit: &Audit, old: &Side, new: &Side) -> String {
    let sites = |is_known: bool| {
        let findings = audit.findings.iter().filter(|finding| finding.outcome.is_ok() == is_known);
        BTreeSet::from_iter(findings.map(|finding| finding.site.place())).len()
    };
    let mut text = format!(
        "From Go {} to {} on {}: capacities change at {}, and gogrow cannot tell at {}.\n\
         Covered: {} in {}, with tests.\n\
         Not covered: {}, and files for other systems or build tags.\n",
        old.go.release(),
        new.go.release(),
        new.go.arch(),
        counted(sites(true), "site"),
        sites(false),
        counted(new.scan.sites.len(), "site"),
        counted(new.scan.paths.iter().filter(|path| !path.ends_with("_test")).count(), "package"),
        counted(new.scan.dependencies, "imported package"),
    );
    if audit.added + audit.removed > 0 {
        text += &format!(
            "On one side only: {} new, and {} gone.\n",
            counted(audit.added, "site"),
            audit.removed
        );
    }
    text.extend(BTreeSet::from_iter(gaps(old).chain(gaps(new))).into_iter().map(|gap| gap + "\n"));
    text
}

/// A finding in JSON.
#[derive(Serialize)]
struct Change<'audit> {
    #[serde(flatten)]
    new: Record,
    old: Record,
    difference: Option<&'audit Difference>,
    cannot_tell: Option<&'audit String>,
}

impl<'audit> Change<'audit> {
    fn new(finding: &'audit Finding, old_go: Runtime, new_go: Runtime) -> Self {
        let mut new = Record::new(finding.site, &[finding.new], new_go);
        new.signs = finding.signs;
        let old = Record::new(finding.site, &[finding.old], old_go);
        Self {
            new,
            old,
            difference: finding.outcome.as_ref().ok(),
            cannot_tell: finding.outcome.as_ref().err(),
        }
    }
}
