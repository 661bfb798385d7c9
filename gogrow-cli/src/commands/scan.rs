//! `gogrow scan`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use gogrow::{Arch, Checkout, Op, Runtime};
use serde_json::{Value, json};

use crate::flags::{BuildFlags, arch_parser, runtime};
use crate::go::Toolchain;
use crate::output::{BAD, BOLD, JsonFlag, Report, note};
use crate::scan::{Compiled, Finding, Keys, SAMPLE_LENGTHS, Side, Site, audit, scan};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow scan ./...
  gogrow scan ./... --against ~/sdk/go1.24.13 --check")]
pub struct Scan {
    /// The packages, as go build takes them
    #[arg(value_name = "PACKAGE", default_value = ".")]
    packages: Vec<String>,

    /// The Go toolchain, 1.18 or later [default: go on PATH]
    #[arg(long, value_name = "PATH")]
    goroot: Option<PathBuf>,

    /// List only the sites whose capacities differ from those with this Go
    #[arg(long, value_name = "OLD_GOROOT")]
    against: Option<PathBuf>,

    /// Exit with 1 if such a difference can alter behaviour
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
        let new = self.side(self.goroot.as_deref(), self.arch)?;
        let Some(root) = &self.against else { return Ok(self.list(&new)) };
        let old = self.side(Some(root), Some(new.go.arch())).context("with the Go of --against")?;
        Ok(self.compare(&old, &new))
    }

    fn side(&self, root: Option<&Path>, arch: Option<Arch>) -> Result<Side> {
        let toolchain = Toolchain::of_user(root)?;
        let arch = arch.map_or_else(|| toolchain.arch(), Ok)?;
        let patterns: Vec<&str> = self.packages.iter().map(String::as_str).collect();
        let sites = scan(&toolchain.build(arch, &self.build), &patterns)?;
        let own_table = root.map(Checkout::open).transpose()?.map(|checkout| checkout.table.leak());
        Ok(Side { go: runtime(toolchain.release()?, arch, own_table), sites })
    }

    fn list(&self, Side { go, sites }: &Side) -> Report {
        let (mut lines, mut unknown) = (Vec::new(), 0);
        for site in sites {
            for copy in site.distinct_copies() {
                unknown += usize::from(copy.unknown.is_some());
                lines.push(if self.format.json {
                    site_json(site, &copy, *go).to_string()
                } else {
                    format!("{}: {}\n", heading(site, &copy), verdict(&copy, *go))
                });
            }
        }
        let summary = format!(
            "Go {} on {}: {} listed, {unknown} of them unknown",
            go.release(),
            go.arch(),
            lines.len()
        );
        self.report(&lines, &summary)
    }

    fn compare(&self, old: &Side, new: &Side) -> Report {
        let findings = audit(old, new);
        let line = |finding: &Finding| match self.format.json {
            true => finding_json(finding, old.go, new.go).to_string(),
            false => finding_line(finding, old.go, new.go),
        };
        let risky = findings.iter().filter(|finding| finding.risks.any()).count();
        let (from, to, count) = (old.go.release(), new.go.release(), findings.len());
        let summary =
            format!("From Go {from} to {to}: {count} listed, {risky} of them can alter behaviour");
        self.report(&findings.iter().map(line).collect::<Vec<_>>(), &summary)
            .failing_if(self.check && risky > 0)
    }

    /// JSON has one site on a line, too.
    fn report(&self, lines: &[String], summary: &str) -> Report {
        if self.format.json {
            return Report::new(format!("[\n{}\n]\n", lines.join(",\n")));
        }
        note(summary);
        Report::new(lines.concat())
    }
}

fn heading(site: &Site, copy: &Compiled) -> String {
    format!("{}: in {}: {}", site.place(), copy.owner(), copy.call())
}

fn verdict(copy: &Compiled, go: Runtime) -> String {
    let joined =
        |numbers: &[usize]| numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let mut parts =
        Vec::from_iter(copy.keys.escape.map(|escape| format!("{BOLD}{escape}{BOLD:#}")));
    parts.extend(copy.unknown.map(|what| format!("cannot tell {what}")));
    parts.extend(copy.keys.capacities(go).filter(|caps| !caps.is_empty()).map(|caps| {
        match copy.keys.op {
            Op::Append => format!("capacities {}", joined(&caps)),
            _ => format!("capacities {} at lengths {}", joined(&caps), joined(&SAMPLE_LENGTHS)),
        }
    }));
    parts.join("; ")
}

fn finding_line(finding: &Finding, old: Runtime, new: Runtime) -> String {
    let change = match &finding.difference {
        Some(difference) => format!(
            "{} the capacity is {} in Go {} and {BOLD}{}{BOLD:#} in {}, because {}",
            difference.case,
            difference.old,
            old.release(),
            difference.new,
            new.release(),
            difference.rules.join(", and "),
        ),
        None => format!(
            "cannot tell {}",
            finding.new.unknown.or(finding.old.unknown).unwrap_or_default()
        ),
    };
    let risk = match (finding.risks.reads_cap, finding.risks.to_another_variable) {
        (true, _) => format!("; {BAD}the function reads its cap{BAD:#}"),
        (_, true) => format!("; {BAD}the result goes to another variable{BAD:#}"),
        _ => String::new(),
    };
    format!("{}: {change}{risk}\n", heading(finding.site, finding.new))
}

fn site_json(site: &Site, copy: &Compiled, go: Runtime) -> Value {
    let Keys { op, elem, escape, add } = copy.keys;
    json!({
        "file": site.file.to_string_lossy(),
        "line": site.line,
        "column": site.column,
        "function": copy.function,
        "inlined_at": copy.inlined_at.iter().map(ToString::to_string).collect::<Value>(),
        "go": go.release().name(),
        "arch": go.arch().name(),
        "op": op.name(),
        "type": copy.element_type,
        "elem": elem.map(|elem| elem.size),
        "pointers": elem.map(|elem| elem.pointers),
        "add": add,
        "escape": escape.map(|escape| escape.name()),
        "capacities": copy.keys.capacities(go),
        "unknown": copy.unknown,
        "reads_cap": copy.risks.reads_cap,
        "to_another_variable": copy.risks.to_another_variable,
    })
}

fn finding_json(finding: &Finding, old: Runtime, new: Runtime) -> Value {
    let mut json =
        site_json(finding.site, &Compiled { risks: finding.risks, ..finding.new.clone() }, new);
    json["old"] = site_json(finding.site, finding.old, old);
    json["can_alter_behaviour"] = finding.risks.any().into();
    json["difference"] = finding.difference.as_ref().map_or(Value::Null, |difference| {
        json!({
            "case": difference.case,
            "old": difference.old,
            "new": difference.new,
            "rules": difference.rules,
        })
    });
    json
}
