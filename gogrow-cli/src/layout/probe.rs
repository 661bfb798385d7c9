//! Asking Go's compiler for layouts.
//!
//! The compiler describes every type that a package declares. So gogrow reads that description of a
//! plain name, or has it compile a probe: one more file, which declares the types in question.
//! Nothing is run, so any GOARCH works, and nothing is written outside a temporary folder.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gogrow::Layout;
use serde_json::json;

use super::listing::Listing;
use super::text::{Named, TypeText, code_only, is_in_name};
use crate::go::{Build, Package, unrecognised};

const PROBE_FILE: &str = "gogrow_probe.go";
const PROBE_TYPE: &str = "GogrowProbe";

/// Where a probe stands. Each holds a package as the user named it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place<'name> {
    /// In a package of its own.
    Apart,
    /// The same, in a folder below an internal package, so that it may import that.
    Beside(&'name str),
    /// In a package, so that it sees all of its names.
    Inside(&'name str),
}

struct Prober<'parts> {
    build: Build<'parts>,
    /// By the user's name for each.
    packages: HashMap<&'parts str, Package>,
}

/// The layout of each type.
pub fn ask(build: &Build, types: &[&TypeText]) -> Result<Vec<Layout>> {
    let mut prober = Prober { build: build.clone(), packages: HashMap::new() };
    let names = types.iter().flat_map(|go_type| &go_type.names).map(home);
    prober.find(&names.collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>())?;

    let mut layouts = prober.look_up(types)?;
    let mut probes: BTreeMap<Place, Vec<usize>> = BTreeMap::new();
    for index in (0..types.len()).filter(|&index| layouts[index].is_none()) {
        probes.entry(prober.place(types[index])).or_default().push(index);
    }
    for (place, indices) in probes {
        let batch: Vec<&TypeText> = indices.iter().map(|&index| types[index]).collect();
        // One by one, an error names its type.
        let found = prober
            .probe(place, &batch)
            .or_else(|_| batch.iter().map(|go_type| prober.probe_one(place, go_type)).collect())?;
        for (index, layout) in indices.into_iter().zip(found) {
            layouts[index] = Some(layout);
        }
    }
    Ok(layouts.into_iter().flatten().collect())
}

/// The package that declares a name. cgo declares those of `C` in the package that uses them.
fn home(named: &Named) -> &str {
    if named.package == "C" { "." } else { &named.package }
}

impl<'parts> Prober<'parts> {
    fn find(&mut self, names: &[&'parts str]) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        self.build = self.build.with_cgo_for(names)?;
        let list = |names| self.build.list(&mut self.build.go("list"), names, &mut |_| false);
        let advice = "cannot list the packages, which are named by their paths, as in net/url.URL or ./store.Record";
        let mut found = list(names).context(advice)?;
        // Go lists a package once, even if two names lead to it.
        if found.len() != names.len() {
            let each: Vec<_> = names.chunks(1).map(list).collect::<Result<_>>()?;
            found = each.into_iter().flatten().collect();
        }
        ensure!(found.len() == names.len(), "{advice}");
        self.packages.extend(names.iter().copied().zip(found));
        Ok(())
    }

    fn place(&self, go_type: &'parts TypeText) -> Place<'parts> {
        let place = |named: &'parts Named| {
            let Package { name, import_path, .. } = &self.packages[home(named)];
            let is_exported = named.name.starts_with(char::is_uppercase);
            if name == "main" || named.package == "C" || !is_exported {
                Place::Inside(home(named))
            } else if import_path.split('/').any(|part| part == "internal" || part == "vendor") {
                Place::Beside(home(named))
            } else {
                Place::Apart
            }
        };
        go_type.names.iter().map(place).max().unwrap_or(Place::Apart)
    }

    /// Reads the plain names that cannot be imported from their own packages. That works in the
    /// module cache too, where Go takes no probe. An alias has no description.
    fn look_up(&self, types: &[&'parts TypeText]) -> Result<Vec<Option<Layout>>> {
        let key = |go_type: &&'parts TypeText| {
            let named = go_type.lone_name().filter(|_| self.place(go_type) != Place::Apart)?;
            Some((self.packages[home(named)].import_path.clone(), named.name.clone()))
        };
        let keys: Vec<Option<(String, String)>> = types.iter().map(key).collect();
        let paths: BTreeSet<&str> = keys.iter().flatten().map(|(path, _)| path.as_str()).collect();
        let wanted =
            self.packages.iter().filter(|(_, package)| paths.contains(&*package.import_path));
        let mut listing = Listing::new(self.build.arch);
        if !paths.is_empty() {
            let mut command = self.build.go("list");
            command.args(["-export", "-gcflags=-S"]).args(wanted.map(|(name, _)| name));
            let compiled = self.build.compile(&mut command, &mut |line| listing.read(line));
            compiled.context("the package does not build")?;
        }
        Ok(keys.iter().map(|key| listing.layouts.get(key.as_ref()?).copied()).collect())
    }

    /// A name without a package is one of the package that the type starts with, or of this folder.
    fn probe_one(&mut self, place: Place<'parts>, go_type: &'parts TypeText) -> Result<Layout> {
        let mut found = self.probe(place, &[go_type]);
        let lacks_a_name =
            found.as_ref().is_err_and(|error| format!("{error:#}").contains("undefined"));
        if lacks_a_name && !matches!(place, Place::Inside(_)) && go_type.lone_name().is_none() {
            let package = go_type.outer().map_or(".", home);
            if self.find(&[package]).is_ok() {
                found = self.probe(Place::Inside(package), &[go_type]);
            }
        }
        Ok(found.with_context(|| format!("Go cannot lay out `{}`", go_type.text))?[0])
    }

    fn probe(&self, place: Place, types: &[&TypeText]) -> Result<Vec<Layout>> {
        let probe = self.build.toolchain.scratch.join(PROBE_FILE);
        let host = if let Place::Inside(name) = place { Some(&self.packages[name]) } else { None };
        fs::write(&probe, self.source(host, types))?;

        // `go list -export` compiles a `main` without linking it.
        let mut command = self.build.go(if host.is_some() { "list" } else { "build" });
        command.arg("-gcflags=-S");
        match place {
            Place::Apart => command.arg(&probe),
            Place::Beside(name) | Place::Inside(name) => {
                let folder =
                    self.packages[name].dir.join(if host.is_some() { "" } else { "gogrow_probe" });
                let seen_as = folder.join(PROBE_FILE);
                command.arg("-overlay").arg(self.overlay(&seen_as, &probe)?);
                if host.is_some() { command.args(["-export", name]) } else { command.arg(seen_as) }
            }
        };
        let mut listing = Listing::new(self.build.arch);
        let mut fault = None;
        let compiled = self.build.compile(&mut command, &mut |line| {
            let is_listing = listing.read(line);
            if !is_listing && fault.is_none() {
                let in_probe =
                    line.split_once(PROBE_FILE).and_then(|(_, after)| after.split_once(": "));
                fault = in_probe.map(|(_, message)| message.replace("gogrow_", ""));
            }
            is_listing
        });
        if let Some(message) = fault.filter(|_| compiled.is_err()) {
            bail!(message);
        }
        compiled?;
        let by_name: HashMap<String, Layout> =
            listing.layouts.into_iter().map(|((_, name), layout)| (name, layout)).collect();
        let layouts =
            (0..types.len()).map(|index| by_name.get(&format!("{PROBE_TYPE}{index}")).copied());
        layouts.collect::<Option<_>>().context(unrecognised("Go's compiler"))
    }

    /// It uses no predeclared name, because the package may have declared its own.
    fn source(&self, host: Option<&Package>, types: &[&TypeText]) -> String {
        let mut imports: BTreeMap<&str, String> = BTreeMap::new();
        for named in types.iter().flat_map(|go_type| &go_type.names) {
            let Package { import_path, name, .. } = &self.packages[home(named)];
            let is_host = host.is_some_and(|host| host.import_path == *import_path);
            if !is_host && !imports.contains_key(&**import_path) {
                let mut alias = format!("gogrow_{name}");
                while imports.values().any(|taken| *taken == alias) {
                    alias.push('_');
                }
                imports.insert(import_path, alias);
            }
        }
        let mut source = format!("package {}\n", host.map_or("probe", |host| &host.name));
        for (path, alias) in &imports {
            source += &format!("import {alias} {}\n", json!(path));
        }
        for (index, go_type) in types.iter().enumerate() {
            let mut text = go_type.with_names(|named| {
                match imports.get(&*self.packages[home(named)].import_path) {
                    Some(alias) => format!("{alias}.{}", named.name),
                    None if named.package == "C" => format!("_Ctype_{}", named.name),
                    None => named.name.clone(),
                }
            });
            text = text.trim_start_matches('\u{feff}').to_owned();
            if let Some(name) = go_type.declared_name() {
                let unique = format!("GogrowDeclared{index}");
                source += &format!("{}\n", renamed(&text, name, &unique));
                text = unique;
            }
            // A comment's line break after the field's name would end the field.
            let text = &text[text.len() - code_only(&text).trim_start().len()..];
            source += &format!("type {PROBE_TYPE}{index} struct {{\nvalue {text}\n}}\n");
        }
        source
    }

    /// Writes the file that makes Go see `probe` at another path, beside the user's own overlay.
    fn overlay(&self, seen_as: &Path, probe: &Path) -> Result<std::path::PathBuf> {
        let mut overlay = self.build.overlay()?;
        overlay.replace.insert(seen_as.to_owned(), probe.to_owned());
        let file = probe.with_extension("json");
        fs::write(&file, serde_json::to_string(&overlay)?)?;
        Ok(file)
    }
}

/// `text` with `new` for each word `old` that follows no dot.
fn renamed(text: &str, old: &str, new: &str) -> String {
    let mut result = String::new();
    for piece in text.split_inclusive(|c| !is_in_name(c)) {
        let word = piece.trim_end_matches(|c| !is_in_name(c));
        result += if word == old && !result.ends_with('.') { new } else { word };
        result += &piece[word.len()..];
    }
    result
}
