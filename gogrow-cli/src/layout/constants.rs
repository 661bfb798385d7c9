//! Layouts as Rust constants to commit.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use gogrow::{Arch, Layout};
use gogrow_core::internal::Variant;

use super::TypeText;
use super::text::is_in_name;

/// A type, and what the user wants its constant called.
pub struct Constant {
    pub given_name: Option<String>,
    pub go_type: TypeText,
}

impl Constant {
    /// Reads `TYPE` or `NAME=TYPE`.
    pub fn parse(argument: &str) -> Result<Self> {
        let named = argument.split_once('=').filter(|(name, _)| name.chars().all(is_in_name));
        let text = named.map_or(argument, |(_, text)| text);
        let given_name = named.map(|(name, _)| name.to_owned());
        Ok(Self { given_name, go_type: TypeText::parse(text)? })
    }

    fn name(&self) -> Result<String> {
        let text = &self.go_type.text;
        let name = self.given_name.clone().or(self.go_type.own_name().map(upper_snake_case));
        let name = name.with_context(|| format!("`{text}` has no name; write NAME=TYPE"))?;
        let is_capital = |c: char| c.is_alphabetic() && !c.is_lowercase();
        let is_valid = name.trim_start_matches('_').starts_with(is_capital)
            && name.chars().all(|c| c == '_' || c.is_ascii_digit() || is_capital(c));
        ensure!(is_valid, "`{name}` is no name for a constant; write NAME=TYPE, in capitals");
        Ok(name)
    }
}

/// `HTTPServer` gives `HTTP_SERVER`.
fn upper_snake_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut result = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let before = letters[..index].last().filter(|&&before| before != '_');
        let precedes_lower = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        let may_part = before.is_some_and(|before| !before.is_uppercase() || precedes_lower);
        if may_part && letter.is_uppercase() {
            result.push('_');
        }
        result.extend(letter.to_uppercase());
    }
    result
}

/// One `GoType` for each constant, under the lines of `header`.
pub fn rust_file(
    header: &[String],
    constants: &[Constant],
    arches: &[Arch],
    by_type: &[Vec<Layout>],
) -> Result<String> {
    let mut source: String = header.iter().map(|line| format!("// {}\n", one_line(line))).collect();
    let mut taken = BTreeMap::new();
    for (constant, layouts) in constants.iter().zip(by_type) {
        let name = constant.name()?;
        let text = &constant.go_type.text;
        if let Some(other) = taken.insert(name.clone(), text) {
            bail!("both `{other}` and `{text}` would be called {name}; write NAME=TYPE for one");
        }
        source += &format!("\n/// The Go type `` {} ``.\n#[rustfmt::skip]\n", one_line(text));
        source += &format!("{DECLARATION}{name}: gogrow::GoType = gogrow::GoType::new(&[\n");
        for (arch, Layout { size, align, pointers }) in arches.iter().zip(layouts) {
            let arch = arch.path().join("::");
            source += &format!(
                "    (gogrow::{arch}, gogrow::Layout {{ size: {size}, align: {align}, pointers: {pointers} }}),\n"
            );
        }
        source += "]);\n";
    }
    Ok(source)
}

const DECLARATION: &str = "pub const ";

/// `text` with escapes for what would end a comment, or what rustc refuses in one.
fn one_line(text: &str) -> String {
    let escaped =
        |c: char| if "\"'\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    text.chars().map(escaped).collect()
}

/// A heading for each part that differs between two such files, with its lines in each.
pub fn differences(old: &str, new: &str) -> String {
    let old = parts(old);
    let new = parts(new);
    let mut text = String::new();
    for name in old.keys().chain(new.keys().filter(|name| !old.contains_key(*name))) {
        let before = old.get(name).map_or(&[][..], Vec::as_slice);
        let after = new.get(name).map_or(&[][..], Vec::as_slice);
        if before != after {
            text += &format!("{name}:\n");
            for (sign, lines, others) in [('-', before, after), ('+', after, before)] {
                for line in lines.iter().filter(|line| !others.contains(line)) {
                    text += &format!("{sign} {line}\n");
                }
            }
        }
    }
    text
}

/// The lines that matter, by the constant that they belong to.
fn parts(file: &str) -> BTreeMap<&str, Vec<&str>> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    let mut name = "the header";
    let matters =
        |line: &&str| !line.is_empty() && !line.starts_with("///") && !line.starts_with("#[");
    for line in file.lines().map(str::trim).filter(matters) {
        let declared = line.strip_prefix(DECLARATION).and_then(|rest| rest.split(':').next());
        name = declared.unwrap_or(name);
        parts.entry(name).or_default().push(line);
    }
    parts
}
