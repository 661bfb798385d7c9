//! The layout of a slice's element, from the types that the compiler has described.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};
use gogrow::{Arch, Elem, Layout};

use super::function::Found;
use crate::go::{Package, object, unrecognised};
use crate::layout::is_in_name;

struct Described {
    elem: Elem,
    /// For a slice type, the name of its element.
    element: Option<Box<str>>,
}

pub struct Elements<'packages> {
    arch: Arch,
    /// By the linker's name, which has import paths in it.
    types: HashMap<Box<str>, Described>,
    /// The linker's names by their last word, for types that are known only as people write them.
    by_last_word: HashMap<String, Vec<Box<str>>>,
    package_names: HashMap<&'packages str, &'packages str>,
}

impl<'packages> Elements<'packages> {
    pub fn read(packages: &'packages [Package], arch: Arch) -> Result<Self> {
        let package_names =
            packages.iter().map(|package| (&*package.import_path, &*package.name)).collect();
        let (types, by_last_word) = Default::default();
        let mut elements = Self { arch, types, by_last_word, package_names };
        for package in packages {
            let Some(file) = &package.export else { continue };
            let archive =
                fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
            for described in object::types(&archive, arch).context(unrecognised("Go's compiler"))? {
                // Before Go 1.19 a package calls itself `""`.
                let [name, element] = [Some(described.name), described.element].map(|name| {
                    name.map(|name| {
                        Box::from(name.replace("\"\".", &format!("{}.", package.import_path)))
                    })
                });
                // No slice has an element that is known only by such a name.
                let is_needed =
                    |name: &str| !name.starts_with("func(") && !name.starts_with("*func(");
                if let Some(name) =
                    name.filter(|name| is_needed(name) && !elements.types.contains_key(name))
                {
                    elements.by_last_word.entry(last_word(&name)).or_default().push(name.clone());
                    elements
                        .types
                        .insert(name, Described { elem: described.layout.elem(), element });
                }
            }
        }
        Ok(elements)
    }

    /// The element of an append in `package`: its name for people, and its layout if that is certain.
    pub fn of(&self, found: &Found, package: &Package) -> (String, Option<Elem>) {
        // `go` turns cgo's names into `C.name` in all that it prints.
        let unmangled = |name: &str| {
            if package.cgo_files.is_empty() { name.to_owned() } else { with_cgo_names(name) }
        };
        let slice_type = unmangled(&found.slice_type);
        let written =
            slice_type.strip_prefix("[]").or_else(|| slice_type.strip_prefix("go.shape.[]"));
        let mut names: Vec<String> = match (&found.element, written) {
            (Some(exact), _) => vec![unmangled(exact)],
            (None, Some(written)) => self.spelled(written, package).map(str::to_owned).collect(),
            (None, None) => {
                let slices = self.spelled(&slice_type, package);
                slices
                    .filter_map(|slice| Some(self.types[slice].element.as_deref()?.to_owned()))
                    .collect()
            }
        };
        if names.is_empty() {
            // A slice's description refers to a predeclared element by a number, not by its name.
            names.extend(found.predeclared_element.clone());
        }
        let mut elems: Vec<Option<Elem>> = names.iter().map(|name| self.layout(name)).collect();
        // A predeclared type is described only in the runtime, which need not be among the packages.
        if let Some(written) = written.filter(|_| found.element.is_none()) {
            let is_one_word = written.chars().all(is_in_name);
            elems
                .extend(self.parsed(written).filter(|_| is_one_word || names.is_empty()).map(Some));
        }
        let shown =
            written.map(str::to_owned).or_else(|| Some(self.for_people(names.first()?, package)));
        let shown = shown.unwrap_or(format!("an element of {slice_type}"));
        let is_certain = elems.iter().all(|elem| *elem == elems[0]);
        let shown = shown.replace("go.shape.", "").replace("_Ctype_", "C.");
        (shown, elems.first().copied().flatten().filter(|_| is_certain))
    }

    fn layout(&self, name: &str) -> Option<Elem> {
        self.types.get(name).map(|described| described.elem).or_else(|| self.parsed(name))
    }

    fn parsed(&self, name: &str) -> Option<Elem> {
        let name = name.replace("go.shape.", "");
        let plain = match name.split_once(['(', '[', ' ']) {
            Some(("func", _)) => "func()",
            Some(("map", _)) => "map[int]int",
            Some(("", after)) if after.starts_with(']') => "[]int",
            _ if name.starts_with("*func(") => "*int",
            _ => &name,
        };
        Some(Layout::parse(&plain.replace("_Ctype_", "C."), self.arch).ok()?.elem())
    }

    /// The linker's names of the types that `package` writes as `written`.
    fn spelled(&self, written: &str, package: &Package) -> impl Iterator<Item = &str> {
        let written = self.for_people(written, package);
        let candidates = self.by_last_word.get(&last_word(&written)).into_iter().flatten();
        let matching: Vec<&str> = candidates
            .map(|name| &**name)
            .filter(|name| self.for_people(name, package) == written)
            .collect();
        matching.into_iter()
    }

    /// One spelling for the linker's name of a type and for the compiler's: packages by their
    /// names, `package` itself left out, and without the numbers of local types.
    fn for_people(&self, name: &str, package: &Package) -> String {
        let is_in_path = |c: char| is_in_name(c) || "./-~%·\"".contains(c);
        let mut result = String::new();
        for piece in name.split_inclusive(|c| !is_in_path(c)) {
            let word = piece.trim_end_matches(|c| !is_in_path(c));
            let shapeless = word.trim_start_matches("go.shape.");
            result += &word[..word.len() - shapeless.len()];
            let (path, own_name) = shapeless.rsplit_once('.').unwrap_or(("", shapeless));
            // The compiler quotes the path of a package whose name another has too.
            let path = path.trim_matches('"').replace("%2e", ".");
            let qualifier = self.package_names.get(&*path).copied().unwrap_or(&path);
            if !["", &package.name].contains(&qualifier) {
                result += &format!("{qualifier}.");
            }
            result += canonical(own_name);
            result += &piece[word.len()..];
        }
        result.replace("interface {}", "any")
    }
}

fn canonical(word: &str) -> &str {
    match word.split('·').next().unwrap_or(word) {
        "byte" => "uint8",
        "rune" => "int32",
        other => other,
    }
}

fn last_word(name: &str) -> String {
    let name = name.replace("interface {}", "any");
    let mut words = name.rsplit(|c: char| !is_in_name(c) && c != '·').map(canonical);
    words.find(|word| !word.is_empty()).unwrap_or_default().to_owned()
}

fn with_cgo_names(name: &str) -> String {
    let mut result = String::new();
    for (index, piece) in name.split("C.").enumerate() {
        if index > 0 {
            result += if result.ends_with(is_in_name) { "C." } else { "_Ctype_" };
        }
        result += piece;
    }
    result
}
