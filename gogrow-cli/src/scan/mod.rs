//! Finding the appends and conversions in Go code, with the form that its compiler gives each.

mod at;
mod audit;
mod compiler_flags;
mod dump;
mod elements;
mod files;
mod flow;
mod form;
mod function;
mod site;
mod tree;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
pub use at::{At, site_at};
pub use audit::{Finding, Side, audit};
use gogrow::{Elem, Escape, Op, Release, Rule};
use gogrow_core::internal::fits_the_buffer;
use indicatif::{ProgressBar, ProgressFinish};
pub use site::{Compiled, Keys, SAMPLE_LENGTHS, Site};

use self::compiler_flags::Buffers;
use self::dump::Dump;
use self::elements::Elements;
use self::files::{Files, Mention};
use self::form::Form;
use self::function::Found;
use crate::go::{Build, Package, unrecognised};

/// The first release whose syntax trees gogrow reads.
pub const OLDEST: Release = Release::Go1_18;

/// The sites in the packages that `patterns` name, in the order of the source.
pub fn scan(build: &Build, patterns: &[&str]) -> Result<Vec<Site>> {
    scan_as(build.toolchain.release()?, build, patterns)
}

/// [`scan`], for a compiler that is taken to work as that of `release`.
pub fn scan_as(release: Release, build: &Build, patterns: &[&str]) -> Result<Vec<Site>> {
    ensure!(
        release >= OLDEST,
        "this is Go {release}, and gogrow reads code with {OLDEST} or later"
    );
    let (flags, buffers) = compiler_flags::for_scan(build);
    let (packages, mut dump) = compile(&build.with_cgo_for(patterns)?, patterns, &flags)?;
    let files = Files::read(&packages)?;
    let mut mentions = files.all.iter().flat_map(|file| &file.mentions);
    let must_show = |mention: &Mention| mention.function.is_some() && !mention.is_in_generic;
    ensure!(dump.has_functions || !mentions.any(must_show), unrecognised("Go's compiler"));
    let reader = CopyReader { release, buffers, elements: Elements::read(&packages, build.arch)? };

    let mut places: BTreeMap<(usize, usize, usize), Vec<Compiled>> = BTreeMap::new();
    for package in &packages {
        for found in dump.packages.remove(&package.import_path).unwrap_or_default() {
            let origins = files.origins(&found, package);
            for &(file, column) in &origins {
                let mut copy = reader.copy(&found, package);
                if origins.len() > 1 {
                    copy.keys.escape = None;
                    copy.unknown = Some("which file of this name the inlined copy comes from");
                }
                places.entry((file, found.positions[0].line, column)).or_default().push(copy);
            }
        }
    }
    for (index, file) in files.all.iter().enumerate() {
        for mention in &file.mentions {
            let Mention { line, column, op, .. } = *mention;
            let mut on_line = places.range((index, line, 0)..(index, line + 1, 0));
            if !on_line.any(|(_, copies)| (copies[0].keys.op == Op::Append) == (op == Op::Append)) {
                places.extend(
                    never_compiled(mention).map(|copy| ((index, line, column), vec![copy])),
                );
            }
        }
    }

    let here = std::env::current_dir()?;
    let site = |((file, line, column), mut copies): ((usize, _, _), Vec<Compiled>)| {
        let path = &files.all[file].path;
        copies.sort_by_key(|copy| copy.inlined_at.len());
        Site { file: path.strip_prefix(&here).unwrap_or(path).to_owned(), line, column, copies }
    };
    Ok(places.into_iter().map(site).collect())
}

/// `go list -export` compiles without linking, and tells where each compiled package is.
fn compile(build: &Build, patterns: &[&str], flags: &[String]) -> Result<(Vec<Package>, Dump)> {
    let progress =
        ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear).with_message("compiling");
    progress.enable_steady_tick(std::time::Duration::from_millis(100));
    let (mut dump, mut count) = (Dump::default(), 0);
    let mut command = build.go("list");
    let listed =
        build.list(command.args(["-export", "-deps"]).args(flags), patterns, &mut |line| {
            if let Some(package) = line.strip_prefix("# ") {
                count += 1;
                progress.set_message(format!("package {count}: {package}"));
            }
            dump.read(line)
        });
    let packages = listed.context("the packages do not build")?;
    dump.close_package();
    let mut named = packages.iter().filter(|package| !package.dep_only).peekable();
    ensure!(named.peek().is_some(), "{} names no Go package", patterns.join(" "));
    ensure!(!dump.is_strange, unrecognised("Go's compiler"));
    Ok((packages, dump))
}

/// Puts together what the compiler has said about a copy.
struct CopyReader<'packages> {
    release: Release,
    buffers: Buffers,
    elements: Elements<'packages>,
}

impl CopyReader<'_> {
    fn copy(&self, found: &Found, package: &Package) -> Compiled {
        // Until the compiler had a way of its own for `[]byte(a + b)`, it joined the strings first.
        let is_concat = found.follows_a_join && !self.release.has(Rule::DirectConcat);
        let op = if is_concat { Op::ConcatToBytes } else { found.op };
        let (element_type, elem) = match op {
            Op::Append => self.elements.of(found, package),
            _ => converted_to(op),
        };
        let escape = self.escape(&found.form, elem);
        Compiled {
            function: found.function.clone(),
            inlined_at: found.positions[1..].to_vec(),
            element_type: Some(element_type),
            keys: Keys { op, elem, escape: escape.ok(), add: found.add },
            unknown: escape.err().or(elem.is_none().then_some(UNKNOWN_SIZE)),
            risks: found.risks,
        }
    }

    fn escape(&self, form: &Form, elem: Option<Elem>) -> Result<Escape, &'static str> {
        let has_no_buffer = !self.release.has(Rule::LocalBuffer) || self.buffers == Buffers::Off;
        match (form, elem) {
            (Form::Known(escape), _) => Ok(*escape),
            _ if has_no_buffer => Ok(Escape::Heap),
            _ if self.buffers == Buffers::Altered => {
                Err("what your -gcflags do to the stack buffer")
            }
            (_, Some(elem)) if !fits_the_buffer(elem) => Ok(Escape::Heap),
            (Form::Candidate(_), _) if self.buffers == Buffers::Instrumented => Ok(Escape::Heap),
            (Form::Candidate(_), _) => Err("what the compiler has made of it"),
            (Form::Unclear(what), _) => Err(what),
            (Form::Buffered(_), None) => Err(UNKNOWN_SIZE),
            (Form::Buffered(escape), Some(_)) => Ok(*escape),
        }
    }
}

const UNKNOWN_SIZE: &str = "the size of the element";
const NO_INSTANCE: &str =
    "anything, because the scanned packages have no instance of this generic code";

fn converted_to(op: Op) -> (String, Option<Elem>) {
    match op {
        Op::StringToRunes | Op::ConstantToRunes => ("rune".into(), Some(Elem::RUNE)),
        _ => ("byte".into(), Some(Elem::BYTE)),
    }
}

/// A site that the compiler has not printed. Apart from these two kinds, that is dead code, or a
/// conversion of something that is no string.
fn never_compiled(mention: &Mention) -> Option<Compiled> {
    let mut copy = Compiled {
        function: mention.function.clone().unwrap_or("init".into()),
        inlined_at: Vec::new(),
        element_type: None,
        keys: Keys { op: mention.op, elem: None, escape: None, add: None },
        unknown: Some(NO_INSTANCE),
        risks: Default::default(),
    };
    if mention.function.is_none() && mention.is_quoted && mention.op != Op::Append {
        let op =
            if mention.op == Op::StringToRunes { Op::ConstantToRunes } else { Op::ConstantToBytes };
        let (element_type, elem) = converted_to(op);
        copy.keys = Keys { op, elem, escape: Some(Escape::Heap), add: None };
        return Some(Compiled { element_type: Some(element_type), unknown: None, ..copy });
    }
    (mention.is_in_generic && mention.op == Op::Append).then_some(copy)
}
