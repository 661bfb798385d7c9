//! `gogrow layout`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use gogrow::{Arch, Layout};
use serde_json::{Value, json};

use crate::destination::{deliver, same_words, written_earlier};
use crate::flags::{BuildFlags, arch_parser};
use crate::go::Toolchain;
use crate::layout::{Constant, Layouts, TypeText, differences, layouts, rust_file};
use crate::output::{JsonFlag, Report};

const LAID_OUT_BY: &str = "Laid out by Go ";

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow layout 'struct{ ok bool; id int64 }' --arch 386
  gogrow layout time.Time 'database/sql.Null[int64]'
  gogrow layout ./store.Record 'PAIR=./store.Pair[string,int]' --arch amd64,arm --format rust -o go_types.rs")]
pub struct LayoutOf {
    /// Go types. Write a named one as PACKAGE.Name, with the package's path. NAME= in front names
    /// the constant
    #[arg(value_name = "[NAME=]TYPE", required_unless_present = "elem")]
    types: Vec<String>,

    /// One type, under the flag that the other commands use
    #[arg(long, value_name = "TYPE", conflicts_with = "types")]
    elem: Option<String>,

    /// Each GOARCH, with commas between [default: the variable GOARCH, else amd64]
    #[arg(long, value_parser = arch_parser(), value_delimiter = ',')]
    arch: Vec<Arch>,

    /// The Go toolchain for named types [default: go on PATH]
    #[arg(long, value_name = "PATH")]
    goroot: Option<PathBuf>,

    #[command(flatten)]
    build: BuildFlags,

    /// The form of the output
    #[arg(long, value_enum, default_value_t = Form::Keys, conflicts_with = "json")]
    format: Form,

    /// Write to a file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write nothing, and exit with 1 if the file of -o is out of date
    #[arg(long, requires = "output")]
    check: bool,

    #[command(flatten)]
    json: JsonFlag,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Form {
    /// Keys to paste into a macro
    Keys,
    /// A gogrow::GoType constant for each type
    Rust,
}

impl LayoutOf {
    pub fn run(self) -> Result<Report> {
        let arguments = self.types.iter().chain(&self.elem);
        let constants = arguments.map(|text| Constant::parse(text)).collect::<Result<Vec<_>>>()?;
        let types: Vec<&TypeText> = constants.iter().map(|constant| &constant.go_type).collect();
        let arches = self.arches()?;
        let toolchain = || Toolchain::of_user(self.goroot.as_deref());
        let found = layouts(&types, &arches, toolchain, &self.build)?;
        let report = match self.format {
            Form::Keys => self.keys(&types, &arches, &found),
            Form::Rust => {
                let mut packages =
                    types.iter().flat_map(|text| &text.names).map(|named| &named.package);
                ensure!(
                    packages.all(|package| Path::new(package).is_relative()),
                    "an absolute path would end up in the file; name the package as ./store or by its import path"
                );
                let header = self.header(&arches, &found)?;
                Report::new(rust_file(&header, &constants, &arches, &found.by_type)?)
            }
        };
        let Some(file) = self.output.as_ref().filter(|_| self.check) else {
            return deliver(report, self.output.as_deref());
        };
        let written = written_earlier(file)?;
        let written = without_release(&written);
        let current = without_release(&report.text);
        if same_words(&written, &current) {
            return Ok(Report::new(format!("{} is current.\n", file.display())));
        }
        let text = format!("{} is out of date; run this without --check.\n", file.display());
        Ok(Report::new(text + &differences(&written, &current)).failing_if(true))
    }

    fn arches(&self) -> Result<Vec<Arch>> {
        let mut arches = self.arch.clone();
        let mut seen = HashSet::new();
        arches.retain(|&arch| seen.insert(arch));
        if arches.is_empty() {
            let variable = std::env::var("GOARCH").ok().filter(|name| !name.is_empty());
            arches.push(variable.map_or(Ok(Arch::default()), |name| name.parse())?);
        }
        Ok(arches)
    }

    fn keys(&self, types: &[&TypeText], arches: &[Arch], found: &Layouts) -> Report {
        let mut text = String::new();
        let mut objects = Vec::new();
        for (go_type, layouts) in types.iter().zip(&found.by_type) {
            let words: Vec<&str> = go_type.text.split_whitespace().collect();
            let which = format!("{}, ", words.join(" ").replace("/*", "/ *").replace("*/", "* /"));
            let which = if types.len() > 1 { &which } else { "" };
            for (arch, Layout { size, align, pointers }) in arches.iter().zip(layouts) {
                text += &format!(
                    "elem = {size}, pointers = {pointers}, arch = \"{arch}\" /* {which}align {align} */\n"
                );
                objects.push(json!({
                    "type": go_type.text, "arch": arch.name(), "size": size, "align": align, "pointers": pointers,
                }));
            }
        }
        let json = if objects.len() == 1 { objects.remove(0) } else { Value::Array(objects) };
        self.json.choose(text, json)
    }

    /// The paths of `--goroot` and `-o` stay out, because they differ between machines.
    fn header(&self, arches: &[Arch], found: &Layouts) -> Result<[String; 3]> {
        let arches = Vec::from_iter(arches.iter().map(|arch| arch.name())).join(",");
        let mut words = Vec::from_iter(self.types.iter().chain(&self.elem).map(String::as_str));
        words.extend(["--arch", &arches]);
        if let Some(os) = &self.build.os {
            words.extend(["--os", os]);
        }
        if let Some(tags) = &self.build.tags {
            words.extend(["--tags", tags]);
        }
        let command = format!("gogrow layout {} --format rust", shlex::try_join(words)?);
        let origin = match &found.compiler {
            Some((version, systems)) => format!("{LAID_OUT_BY}{version} for {systems}."),
            None => "These layouts are the same in every release of Go, on every system.".into(),
        };
        Ok(["Generated; do not edit. This command prints it:".into(), command, origin])
    }
}

/// An upgrade that changes no layout leaves a file current.
fn without_release(file: &str) -> String {
    let Some((before, after)) = file.split_once(&format!("\n// {LAID_OUT_BY}")) else {
        return file.to_owned();
    };
    let after = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    format!("{before}\n// {}{after}", LAID_OUT_BY.trim_end())
}
