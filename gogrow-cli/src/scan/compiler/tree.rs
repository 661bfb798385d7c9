//! The syntax trees that Go's compiler prints for `-W`.
//!
//! A node is one line, indented by its depth: its operation, its attributes, its type and, after
//! ` # `, its position. Its operands follow, one level deeper. A list of operands has a label, such
//! as `APPEND-Args`, at the node's own depth. The list `-init` comes before its node.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::Peekable;

const INDENT: &str = ".   ";

/// Stands for a node that is more than 40 levels deep.
pub const LEFT_OUT: &str = "...";

/// The compiler gives this column for all that stands further right.
pub const LAST_COLUMN: usize = 255;

/// A line's depth and its text.
pub fn unindent(line: &str) -> (usize, &str) {
    let steps = line.as_bytes().chunks_exact(INDENT.len());
    let depth = steps.take_while(|&step| step == INDENT.as_bytes()).count();
    (depth, &line[depth * INDENT.len()..])
}

/// The operation of a node or a label: `NAME` for `NAME-main.s ...`.
pub fn operation(text: &str) -> &str {
    &text[..text.bytes().position(|byte| byte == b' ' || byte == b'-').unwrap_or(text.len())]
}

/// The `Args` of `APPEND-Args`.
pub fn label(text: &str) -> Option<&str> {
    text[operation(text).len()..].strip_prefix('-').filter(|label| !label.contains(' '))
}

/// A place in the source, whatever `//line` says. The compiler gives no folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// Reads `file:line:column`.
    pub fn parse(text: &str) -> Option<Self> {
        let (rest, column) = text.rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        let file = file.rsplit(['/', '\\']).next()?.to_owned();
        Some(Self { file, line: line.parse().ok()?, column: column.parse().ok()? })
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// What an expression is, apart from where it stands. Equal ones name the same variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity(u64);

pub struct Node<'dump> {
    text: &'dump str,
    /// The label of the list that it stands in, or `""`.
    pub list: &'dump str,
    /// Its `init` first, and then its operands.
    pub below: Vec<Node<'dump>>,
}

impl<'dump> Node<'dump> {
    /// Reads the nodes at `depth`, up to the first line that is less deep.
    pub fn read_all(
        lines: &mut Peekable<impl Iterator<Item = (usize, &'dump str)>>,
        depth: usize,
        list: &'dump str,
    ) -> Vec<Self> {
        let mut nodes = Vec::<Self>::new();
        let mut init = Vec::new();
        while let Some((_, text)) = lines.next_if(|&(found, _)| found >= depth) {
            let mut below = Self::read_all(lines, depth + 1, label(text).unwrap_or_default());
            match (label(text), nodes.last_mut()) {
                (Some("init"), _) => init = below,
                (Some(_), Some(owner)) => owner.below.append(&mut below),
                _ => {
                    below.splice(..0, init.drain(..));
                    nodes.push(Self { text, list, below });
                }
            }
        }
        nodes
    }

    /// It and all below it, in the order in which they are printed.
    pub fn flatten<'tree>(&'tree self, into: &mut Vec<&'tree Self>) {
        for node in self.operands("init") {
            node.flatten(into);
        }
        into.push(self);
        for node in self.below.iter().filter(|node| node.list != "init") {
            node.flatten(into);
        }
    }

    pub fn op(&self) -> &'dump str {
        operation(self.text)
    }

    pub fn operands(&self, list: &'static str) -> impl Iterator<Item = &Self> {
        self.below.iter().filter(move |node| node.list == list)
    }

    /// One of those that stand in no list.
    pub fn operand(&self, index: usize) -> Option<&Self> {
        self.operands("").nth(index)
    }

    /// The line without the position.
    fn description(&self) -> &'dump str {
        self.text.rsplit_once(" # ").map_or(self.text, |(description, _)| description)
    }

    /// The attributes, and the type from its first word with a kind or a package in it. A type can
    /// hold any word, in a struct's tag.
    fn attributes_and_type(&self) -> (&'dump str, &'dump str) {
        let rest = self.description().split_once(' ').map_or("", |(_, rest)| rest);
        let mark = rest.find(['-', '.']).unwrap_or(rest.len());
        rest.split_at(rest[..mark].rfind(' ').map_or(0, |space| space + 1))
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.attributes_and_type().0.split(' ').any(|word| word == attribute)
    }

    /// The type of a slice: `[]int`, or a name such as `sort.IntSlice`.
    pub fn slice_type(&self) -> &'dump str {
        self.attributes_and_type().1.trim_end_matches(" tc(1)").trim_start_matches("SLICE-")
    }

    /// The `main.s` of `NAME-main.s`, or the `true` of `LITERAL-true`.
    pub fn symbol(&self) -> &'dump str {
        let first_word = self.text.split(' ').next().unwrap_or_default();
        first_word[self.op().len()..].trim_start_matches('-')
    }

    /// Its own position, and then each call that it was inlined at, from the inside out.
    pub fn positions(&self) -> Option<Vec<Position>> {
        let mut rest = self.text.rsplit_once(" # ")?.1.trim_start_matches(['+', '_']);
        let mut positions = Vec::new();
        let mut is_outside_in = false;
        while !rest.is_empty() {
            // A file's name may hold the separators too.
            let ends = rest.match_indices([' ', ',']).map(|(end, _)| end).chain([rest.len()]);
            let (end, position) =
                ends.into_iter().find_map(|end| Some((end, Position::parse(&rest[..end])?)))?;
            // Go 1.21 changed both the separator and the order.
            is_outside_in |= rest[end..].starts_with(' ');
            positions.push(position);
            rest = rest.get(end + 1..).unwrap_or_default().trim_start_matches('+');
        }
        if is_outside_in {
            positions.reverse();
        }
        Some(positions).filter(|positions| !positions.is_empty())
    }

    /// Whether it is a variable that the compiler has made.
    pub fn is_temporary(&self) -> bool {
        self.op() == "NAME" && self.symbol().contains(".autotmp_")
    }

    pub fn identity(&self) -> Identity {
        let mut hasher = DefaultHasher::new();
        let mut nodes = Vec::new();
        self.flatten(&mut nodes);
        for node in nodes {
            // A name has the position of its declaration, which tells it from others of its spelling.
            if node.op() == "NAME" {
                (node.symbol(), node.text.rsplit_once(" # ").map(|(_, declared)| declared))
                    .hash(&mut hasher);
            } else {
                // These tell how an element is used, and not which it is.
                let words = node.description().split(' ');
                for word in words.filter(|&word| word != "Assigned" && word != "Bounded") {
                    word.hash(&mut hasher);
                }
            }
        }
        Identity(hasher.finish())
    }
}
