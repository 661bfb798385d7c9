//! The scanned source files.
//!
//! The compiler names a file without its folder, and prints nothing of a generic function without
//! an instance or of a value that it works out ahead. The text settles those.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gogrow::Op;

use super::function::Found;
use super::tree::Position;
use crate::go::Package;
use crate::go::source::code_only;
use crate::layout::is_in_name;

/// The compiler gives this column for all that stands further right.
const LAST_COLUMN: usize = 255;

/// What the text of a site starts with.
const OPENINGS: [(&str, Op); 5] = [
    ("append(", Op::Append),
    ("[]byte(", Op::StringToBytes),
    ("[]uint8(", Op::StringToBytes),
    ("[]rune(", Op::StringToRunes),
    ("[]int32(", Op::StringToRunes),
];

/// Text that looks like an append or a conversion.
pub struct Mention {
    pub line: usize,
    /// Of its parenthesis.
    pub column: usize,
    pub op: Op,
    /// Whether the operand is a string in quotes.
    pub is_quoted: bool,
    /// The function around it, if there is one.
    pub function: Option<String>,
    pub is_in_generic: bool,
}

pub struct File<'packages> {
    pub path: PathBuf,
    pub package: &'packages Package,
    pub mentions: Vec<Mention>,
    is_cgo: bool,
}

pub struct Files<'packages> {
    pub all: Vec<File<'packages>>,
    by_name: HashMap<&'packages str, Vec<usize>>,
}

impl<'packages> Files<'packages> {
    pub fn read(packages: &'packages [Package]) -> Result<Self> {
        let mut files = Self { all: Vec::new(), by_name: HashMap::new() };
        for package in packages.iter().filter(|package| !package.dep_only) {
            for name in package.go_files.iter().chain(&package.cgo_files) {
                let path = package.dir.join(name);
                let source = fs::read_to_string(&path)
                    .with_context(|| format!("cannot read {}", path.display()))?;
                files.by_name.entry(name).or_default().push(files.all.len());
                let (mentions, is_cgo) =
                    (mentions(&code_only(&source)), package.cgo_files.contains(name));
                files.all.push(File { path, package, mentions, is_cgo });
            }
        }
        Ok(files)
    }

    /// The files that a copy compiled in `package` may come from, each with its column there. There
    /// is none for code that is inlined from a package that is not scanned.
    pub fn origins(&self, found: &Found, package: &Package) -> Vec<(usize, usize)> {
        let position = &found.positions[0];
        let is_own = |index: usize| std::ptr::eq(self.all[index].package, package);
        let named = self.by_name.get(&*position.file).into_iter().flatten().copied();
        let reachable = named.filter(|&index| {
            is_own(index) || package.deps.contains(&self.all[index].package.import_path)
        });
        let is_inlined = found.positions.len() > 1;
        let mut origins = Vec::new();
        for index in reachable {
            let mentioned = self.all[index].column_of(found, position);
            if is_own(index) && !is_inlined && !found.function.contains('[') && !found.is_literal {
                return vec![(index, mentioned.unwrap_or(position.column))];
            }
            origins.extend(mentioned.map(|column| (index, column)));
        }
        let declares = |&(index, _): &(usize, usize)| {
            found.declared_in.as_ref() == Some(&self.all[index].package.name)
        };
        if origins.iter().any(declares) {
            origins.retain(declares);
        }
        origins
    }
}

impl File<'_> {
    /// The column for `found`, if this file has such a site at that position.
    fn column_of(&self, found: &Found, position: &Position) -> Option<usize> {
        let first = self.mentions.partition_point(|mention| mention.line < position.line);
        let on_line =
            self.mentions[first..].iter().take_while(|mention| mention.line == position.line);
        let mut alike =
            on_line.filter(|mention| (mention.op == Op::Append) == (found.op == Op::Append));
        let column = position.column;
        if found.is_literal {
            // Unlike a literal in the source, it stands at the parenthesis or at the string.
            alike
                .find(|mention| (mention.column..=mention.column + 2).contains(&column))
                .map(|_| column)
        } else if found.op != Op::Append || column >= LAST_COLUMN {
            alike.next().map(|_| column)
        } else if self.is_cgo {
            // cgo makes a line longer where it names something of C.
            alike.filter(|mention| mention.column <= column).last().map(|mention| mention.column)
        } else {
            alike.find(|mention| mention.column == column).map(|_| column)
        }
    }
}

fn mentions(code: &str) -> Vec<Mention> {
    let (mut mentions, mut function, mut is_in_generic, mut open) = (Vec::new(), None, false, 0);
    for (text, line) in code.lines().zip(1..) {
        if open == 0 && !text.trim().is_empty() {
            let head = text.trim_start().strip_prefix("func ");
            (function, is_in_generic) = head.map_or((None, false), |head| {
                let (name, is_generic) = declared(head);
                (Some(name), is_generic)
            });
        }
        for (index, byte) in text.bytes().enumerate() {
            open += i32::from(matches!(byte, b'(' | b'{')) - i32::from(matches!(byte, b')' | b'}'));
            if byte != b'(' {
                continue;
            }
            let (before, operand) = text.split_at(index + 1);
            let opening = OPENINGS
                .iter()
                .find_map(|&(opening, op)| Some((before.strip_suffix(opening)?, op)));
            let is_part_of_a_name =
                |before: &str| before.ends_with(|c| is_in_name(c) || c == '.' || c == ']');
            let is_declaration =
                |before: &str| before.starts_with("func ") && !before.contains('{');
            if let Some((_, op)) =
                opening.filter(|(before, _)| !is_part_of_a_name(before) && !is_declaration(before))
            {
                let is_quoted = operand.starts_with(['"', '`'])
                    && operand[1..]
                        .trim_start()
                        .get(1..)
                        .is_none_or(|after| after.starts_with(')'));
                mentions.push(Mention {
                    line,
                    column: index + 1,
                    op,
                    is_quoted,
                    function: function.clone(),
                    is_in_generic,
                });
            }
        }
    }
    mentions
}

/// The name of the function whose declaration goes on with `head`, and whether it is generic.
fn declared(head: &str) -> (String, bool) {
    let (receiver, rest) =
        head.strip_prefix('(').and_then(|method| method.split_once(") ")).unwrap_or(("", head));
    let name = rest.split(|c| !is_in_name(c)).next().unwrap_or_default();
    (name.to_owned(), receiver.contains('[') || rest[name.len()..].starts_with('['))
}
