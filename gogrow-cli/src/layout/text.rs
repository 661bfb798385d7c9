//! A Go type as the user writes it for the command, with packages named by their paths.

use std::ops::Range;

use anyhow::Result;
use gogrow::{Arch, Layout, TypeError};
use gogrow_core::internal::{code_spans, is_about_a_name, suggests_a_name};

/// `PACKAGE.Name`, as in `net/http.Header`, `./store.Record` or `.Record`.
pub struct Named {
    /// What `go list` takes.
    pub package: String,
    pub name: String,
    place: Range<usize>,
}

pub struct TypeText {
    pub text: String,
    /// The named types and constants in it.
    pub names: Vec<Named>,
    /// The text with spaces for its comments and tags.
    code: String,
}

impl TypeText {
    /// It goes into Go source, so only one well-formed type passes.
    pub fn parse(text: &str) -> Result<Self> {
        let code = code_only(text);
        let parsed = Self { text: text.to_owned(), names: names_in(&code), code };
        // A stand-in of the same length keeps an error at its column.
        let plain = parsed.with_names(|named| {
            let package = &text[named.place.start..named.place.end - named.name.len()];
            let is_word = package.trim_end_matches('.').chars().all(is_in_name) && package != ".";
            let stand_in = "_".repeat(package.chars().count());
            format!("{}{}", if is_word { package } else { &stand_in }, named.name)
        });
        match Layout::parse(&plain, Arch::Amd64) {
            Err(error) if !is_about_a_name(&error) => Err(error.into()),
            _ => Ok(parsed),
        }
    }

    /// The layout, unless only Go's compiler can tell.
    pub fn plain_layout(&self, arch: Arch) -> Result<Option<Layout>> {
        match Layout::parse(&self.text, arch) {
            Ok(layout) => Ok(Some(layout)),
            Err(error) if self.names.is_empty() && !is_about_a_name(&error) => Err(error.into()),
            Err(_) => Ok(None),
        }
    }

    /// What to say if Go does not know a name in it, and one of Go's own types may be meant.
    pub fn suggestion(&self) -> Option<TypeError> {
        Layout::parse(&self.text, Arch::Amd64).err().filter(suggests_a_name)
    }

    /// The text with each of its names spelled anew.
    pub fn with_names(&self, spell: impl Fn(&Named) -> String) -> String {
        let mut text = self.text.clone();
        for named in self.names.iter().rev() {
            text.replace_range(named.place.clone(), &spell(named));
        }
        text
    }

    /// The name that the type starts with, as in `sql.Null[int64]`.
    pub fn outer(&self) -> Option<&Named> {
        self.names.first().filter(|named| self.code[..named.place.start].trim().is_empty())
    }

    /// The name, if the type is nothing else.
    pub fn lone_name(&self) -> Option<&Named> {
        self.outer().filter(|named| self.code[named.place.end..].trim().is_empty())
    }

    /// The `Name` of `type Name ...`.
    pub fn declared_name(&self) -> Option<&str> {
        let mut words = self.code.split(|c| !is_in_name(c)).filter(|word| !word.is_empty());
        words.next().filter(|&first| first == "type").and(words.next())
    }

    /// What the type is called in Go, if it has a name.
    pub fn own_name(&self) -> Option<&str> {
        let word = Some(self.code.trim()).filter(|word| word.chars().all(is_in_name));
        self.outer().map(|named| named.name.as_str()).or(self.declared_name()).or(word)
    }
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// `text` with spaces for its comments and tags.
pub fn code_only(text: &str) -> String {
    let mut code = " ".repeat(text.len());
    for span in code_spans(text) {
        code.replace_range(span.clone(), &text[span]);
    }
    code
}

fn names_in(code: &str) -> Vec<Named> {
    let is_in_path = |c: char| is_in_name(c) || "-./~".contains(c);
    let mut names = Vec::new();
    let mut end = 0;
    while let Some(skipped) = code[end..].find(is_in_path) {
        let mut start = end + skipped;
        end = code[start..].find(|c| !is_in_path(c)).map_or(code.len(), |len| start + len);
        // The dots of a variadic parameter, and the end of the arrow in a channel type.
        for (before, prefix) in [("(", "..."), (" ", "..."), ("<", "-")] {
            if code[..start].ends_with(before) && code[start..end].starts_with(prefix) {
                start += prefix.len();
            }
        }
        let Some((package, after)) = code[start..end].rsplit_once('.') else { continue };
        let name = after.split(|c| !is_in_name(c)).next().unwrap_or_default();
        let is_package = !package.starts_with('-') && !package.contains("...");
        if is_package && name.starts_with(|first: char| !first.is_numeric()) {
            let place = start..start + package.len() + ".".len() + name.len();
            let package = if package.is_empty() { "." } else { package };
            names.push(Named { package: package.to_owned(), name: name.to_owned(), place });
        }
    }
    names
}
