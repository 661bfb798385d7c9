//! The sites as they are written, from the Go program in `lister/`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use gogrow::{Op, Release};
use serde::Deserialize;
use serde_json::{Value, json};

use super::record::Named;
use super::survey;
use crate::go::process::run;
use crate::go::{Build, Package, flags, unrecognised};

const LISTER: [(&str, &str); 9] = [
    ("calls.go", include_str!("lister/calls.go")),
    ("decoding.go", include_str!("lister/decoding.go")),
    ("initializers.go", include_str!("lister/initializers.go")),
    ("main.go", include_str!("lister/main.go")),
    ("sites.go", include_str!("lister/sites.go")),
    ("elements.go", include_str!("lister/elements.go")),
    ("generics.go", include_str!("lister/generics.go")),
    ("substitution.go", include_str!("lister/substitution.go")),
    ("layout.go", include_str!("lister/layout.go")),
];

/// What the lister has found.
#[derive(Default)]
pub struct Source {
    pub sites: Vec<Written>,
    pub calls: Vec<ImportedCall>,
    /// The functions that the compiler may work out ahead, in the initializer of a package's variable.
    pub worked_out: HashSet<String>,
}

#[derive(Deserialize)]
enum Line {
    Site(Written),
    Call(ImportedCall),
    WorkedOut(String),
}

/// A call of another package's function that gives a slice, or that the survey has seen change.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct ImportedCall {
    pub text: Text,
    pub callee: String,
    pub callee_package: String,
    pub gives_slice: bool,
    pub is_modelled: bool,
}

/// Where a site or a call stands, and how it is written.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Text {
    /// An index into the packages that were asked for.
    pub package: usize,
    /// An index into the package's compiled files.
    file: usize,
    /// Its parentheses and its first argument, in the file that the compiler reads.
    open: Place,
    operand: Place,
    pub close: Place,
    /// Its start and its parenthesis for the user. With cgo, that is in another file.
    pub shown_start: Place,
    pub shown_open: Place,
    pub shown_file: String,
    /// The declaration that it stands in, or `init`.
    pub function: String,
    /// The start of its text, without comments, line breaks and the insides of literals.
    pub code: String,
}

/// An append, a conversion or a library call.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Written {
    pub text: Text,
    /// A conversion is always that of a `string`. The compiler tells constants and joins.
    pub op: Named<Op>,
    /// For a conversion in a function that only returns, that function. Else it is empty.
    pub returned_by: String,
    /// The values that it lists.
    pub add: Option<usize>,
    /// Whether it converts a constant.
    pub is_constant: bool,
    /// Whether it stands in the value of a package's variable.
    pub is_global: bool,
    /// Whether it stands in generic code that has no instance.
    pub is_unused: bool,
    /// One for each instance of generic code, or for each slice that a decoder can fill.
    pub elements: Vec<Element>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Element {
    pub r#type: String,
    /// The slice's type, much as the compiler prints it.
    pub shape: String,
    pub size: usize,
    pub pointers: bool,
    /// Whether only the running program knows it.
    pub is_unknown: bool,
    /// Whether it is the `[]any` that a decoder stores in an interface.
    pub is_in_interface: bool,
    /// Whether it is a byte, of which JSON holds a slice as base64.
    pub is_base64: bool,
    /// The field that a decoder fills, or nothing.
    pub field: String,
}

impl Written {
    /// Whether the compiler prints it, as it does all but library calls.
    pub fn is_compiled(&self) -> bool {
        matches!(self.op.0, Op::Append | Op::StringToBytes | Op::StringToRunes)
    }

    /// The first and the last place at which the compiler may print it.
    pub fn printed_range(&self, release: Release) -> (Place, Place) {
        if self.op.0 == Op::Append || release < Release::Go1_20 {
            (self.text.open, self.text.open)
        } else {
            (self.text.operand, self.text.close)
        }
    }
}

impl Text {
    /// Whether cgo has generated it, and the user has not written it.
    pub fn is_generated(&self, package: &Package) -> bool {
        self.is_from_cgo(package) && !package.cgo_files.contains(&self.shown_file)
    }

    /// The name of its file in what the compiler prints.
    pub fn printed_file(&self, package: &Package) -> String {
        let name = &self.shown_file;
        if self.is_from_cgo(package) { cgo_copy_of(name) } else { name.clone() }
    }

    fn is_from_cgo(&self, package: &Package) -> bool {
        package.compiled_go_files[self.file].is_absolute()
    }
}

pub fn cgo_copy_of(name: &str) -> String {
    format!("{}.cgo1.go", name.trim_end_matches(".go"))
}

/// The sites in `wanted`, which are some of the compiled packages in `all`.
pub fn list(build: &Build, wanted: &[&Package], all: &[Package]) -> Result<Source> {
    let here = std::env::current_dir()?;
    let replaced: HashMap<PathBuf, PathBuf> =
        build.overlay()?.replace.into_iter().map(|(seen, real)| (here.join(seen), real)).collect();
    let imported = HashSet::<&str>::from_iter(all.iter().flat_map(Package::imported_paths));
    let packages = Value::from_iter(wanted.iter().map(|package| {
        let files = Value::from_iter(package.compiled_go_files.iter().map(|name| {
            let path = package.dir.join(name);
            let real = replaced.get(&path).unwrap_or(&path);
            json!({ "Name": path, "ReadFrom": real, "IsFromCgo": name.is_absolute() })
        }));
        let path = package.path();
        let map = &package.import_map;
        json!({ "Path": path, "Files": files, "ImportMap": map, "IsImported": imported.contains(path) })
    }));
    let exports = BTreeMap::from_iter(all.iter().map(|known| (&known.import_path, &known.export)));
    let surveyed = BTreeMap::from_iter(survey::functions().map(|function| (function, true)));
    let request = json!({
        "Arch": build.arch.name(), "Exports": exports, "Packages": packages, "Surveyed": surveyed,
    });
    let file = build.toolchain.scratch.join("request.json");
    fs::write(&file, request.to_string())?;

    let mut lister = Command::new(build_lister(build)?);
    // It collects garbage early, which takes little time beside the compiler's.
    lister.arg(file).env("GOGC", "30");
    // Else the user's go.mod decides whether go/types has aliases. Generic ones need them, and the
    // lister can see through them from Go 1.23.
    let has_aliases = build.toolchain.version >= Some(Release::Go1_23.into());
    lister.env("GODEBUG", format!("gotypesalias={}", u8::from(has_aliases)));
    let printed = run(&mut lister).context("go/types cannot read what the compiler has built")?;
    let mut source = Source::default();
    for line in serde_json::Deserializer::from_str(&printed).into_iter() {
        match line.context(unrecognised("go/types"))? {
            Line::Site(site) => source.sites.push(site),
            Line::Call(call) => source.calls.push(call),
            Line::WorkedOut(function) => _ = source.worked_out.insert(function),
        }
    }
    Ok(source)
}

/// It builds in the user's folder, where a go.mod may pick the toolchain.
fn build_lister(Build { toolchain, .. }: &Build) -> Result<PathBuf> {
    let folder = toolchain.scratch.join("lister");
    fs::create_dir_all(&folder)?;
    let mut command = toolchain.go();
    let program = folder.join("lister.exe");
    command.args(["build", "-ldflags=-s -w", "-o"]).arg(&program);
    for (name, source) in LISTER {
        fs::write(folder.join(name), source)?;
        command.arg(folder.join(name));
    }
    // With these flags, Go finds the module and shares the standard library with the user's build.
    let is_kept = |flag: &&flags::Flag| flag.name.starts_with("mod") || flag.name == "trimpath";
    command.env("GOFLAGS", flags::join(toolchain.flags.iter().filter(is_kept)));
    command.env("GOOS", &toolchain.host_os).env("GOARCH", &toolchain.host_arch);
    run(&mut command).context("Go cannot build the program that lists the sites")?;
    Ok(program)
}
