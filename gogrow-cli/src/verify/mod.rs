//! `gogrow verify`

mod case;
mod forms;
mod generate;
mod operations;
mod record;
mod source;
mod types;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use fastrand::Rng;
use gogrow::__private::{Version, version_of};
use gogrow::{Arch, Checkout, Release, Runtime};
use serde_json::json;

use self::case::{Answer, Case, Subject};
use self::forms::Forms;
use crate::destination::Destination;
use crate::flags::{self, arch_parser};
use crate::go::{Toolchain, output_of};
use crate::output::{BAD, JsonFlag, Report, note};

#[derive(Args)]
#[command(after_help = "\
Other architectures run under qemu-user, and wasm under node.

Examples:
  gogrow verify
  gogrow verify --goroot ~/sdk/go1.22.3 --arch 386 --seed 7 --save answers.tsv")]
pub struct Verify {
    /// The Go toolchain, whose size classes then apply [default: go on PATH]
    #[arg(long, value_name = "PATH")]
    goroot: Option<PathBuf>,

    /// The release whose rules to test [default: the toolchain's, or the newest known]
    #[arg(long, value_name = "RELEASE")]
    go: Option<Release>,

    /// The GOARCH [default: the toolchain's own]
    #[arg(long, value_parser = arch_parser())]
    arch: Option<Arch>,

    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The number of random heap appends. The other kinds scale with it
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(..=50_000))]
    cases: u32,

    /// Write Go's answers to a file, with tabs between the columns
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    format: JsonFlag,
}

/// A case with both answers.
struct Outcome {
    case: Case,
    real: Answer,
    ours: Answer,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Holds what a program has `printed`, a line for each case, against gogrow's answers.
fn compare(go: Runtime, printed: &str, cases: Vec<Option<Case>>) -> Result<Vec<Outcome>> {
    let count = cases.len();
    let answered = printed.lines().count();
    ensure!(answered == count, "the test program answered {answered} of {count} cases");
    let mut outcomes = Vec::new();
    for (case, line) in cases.into_iter().zip(printed.lines()) {
        if let (Some(case), Some(real)) = (case, Answer::parse(line)?) {
            outcomes.push(Outcome { ours: case.answer(go)?, real, case });
        }
    }
    Ok(outcomes)
}

impl Verify {
    pub fn run(self) -> Result<Report> {
        let save = self.save.as_deref().map(Destination::open).transpose()?;
        let checkout = self.goroot.as_ref().map(Checkout::open).transpose()?;
        let root = checkout.as_ref().and_then(|checkout| checkout.root.as_deref());
        let toolchain = Toolchain::isolated(root.or(self.goroot.as_deref()))?;
        let named = checkout.as_ref().and_then(version_of);
        let version = named.map_or_else(|| toolchain.known_version(), Ok)?;
        let nearest = version.nearest_release()?;
        let arch = self.arch.map_or_else(|| Arch::parse(&toolchain.host_arch), Ok)?;
        let table = checkout.map(|checkout| checkout.table.leak());
        let go = flags::runtime(self.go.unwrap_or(nearest), arch, table);

        if version.release().is_none() {
            let purpose = "this tests whether known rules still hold";
            note(&format!("Go {version} is newer than gogrow knows, so {purpose}"));
        }
        // What compiles is up to the binary, whatever the tree around it says.
        let compiler = toolchain.version.and_then(Version::release).unwrap_or(nearest);
        let cases = generate::cases(go, compiler, self.seed, self.cases as usize);
        note(&format!("running {} cases with Go {version} for {arch}", cases.len()));
        let printed = output_of(&toolchain, arch, &source::program(&cases, arch)?)?;
        let mut outcomes = compare(go, &printed, cases.into_iter().map(Some).collect())?;
        let functions = self.cases as usize / 20;
        if compiler >= crate::scan::OLDEST && functions > 0 {
            note(&format!("scanning {functions} functions"));
            let forms = Forms::new(self.seed, functions);
            let cases = forms.cases(&toolchain, compiler, arch)?;
            outcomes.extend(compare(go, &output_of(&toolchain, arch, &forms.source)?, cases)?);
        }
        let mut report = self.report(&outcomes, go, &version.to_string())?;
        if let Some(destination) = save {
            let saved = destination.write(record::table(&outcomes, version, arch))?;
            report.text.insert_str(0, &saved.text);
        }
        Ok(report)
    }

    fn report(&self, outcomes: &[Outcome], go: Runtime, version: &str) -> Result<Report> {
        let mut text = String::new();
        let mut mismatches = Vec::new();
        let mut kinds = Vec::new();
        for Outcome { case, real, ours } in outcomes.iter().filter(|one| one.real != one.ours) {
            let query = self.command_for(case, go)?;
            text += &format!("{query}  {BAD}# Go: {real}; gogrow: {ours}{BAD:#}\n");
            mismatches.push(json!({ "query": query, "go": real.json(), "gogrow": ours.json() }));
        }
        for kind in outcomes.chunk_by(|a, b| a.case.kind == b.case.kind) {
            let agree = kind.iter().filter(|outcome| outcome.real == outcome.ours).count();
            text += &format!("{}: {agree} of {} agree\n", kind[0].case.kind, kind.len());
            kinds.push(json!({ "kind": kind[0].case.kind, "cases": kind.len(), "agree": agree }));
        }
        let release = go.release();
        let arch = go.arch();
        let differs = !mismatches.is_empty();
        let verdict = if differs { "departs from" } else { "follows" };
        text += &format!("Go {version} on {arch} {verdict} gogrow's rules for {release}.\n");
        let json = json!({
            "toolchain": version, "go": release.name(), "arch": arch.name(), "seed": self.seed,
            "kinds": kinds, "mismatches": mismatches,
        });
        Ok(self.format.choose(text, json).failing_if(differs))
    }

    /// The command line that gives gogrow's answer to `case`.
    fn command_for(&self, case: &Case, go: Runtime) -> Result<String> {
        let mut words = vec!["gogrow".to_owned()];
        let mut keys = Vec::new();
        match &case.subject {
            Subject::Type(go_type) => words.extend(["layout".into(), go_type.clone()]),
            Subject::Query(query) => {
                words.push("cap".into());
                keys = flags::given_keys(query);
                keys.push(("go", go.release().to_string()));
                if let Some(root) = &self.goroot {
                    keys.push(("goroot", root.display().to_string()));
                }
            }
        }
        keys.push(("arch", go.arch().to_string()));
        words.extend(keys.into_iter().flat_map(|(key, value)| [format!("--{key}"), value]));
        Ok(shlex::try_join(words.iter().map(String::as_str))?)
    }
}
