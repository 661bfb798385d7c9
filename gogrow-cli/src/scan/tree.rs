//! The syntax trees that Go's compiler prints for `-W`.
//!
//! A node is one line, indented by its depth: its operation, its attributes, its type and, after
//! ` # `, its position. Its operands follow, one level deeper. A list of operands has a label, such
//! as `APPEND-Args`, at the node's own depth. A label that ends in `-init` comes before its node.

use std::hash::{DefaultHasher, Hash, Hasher};

const INDENT: &str = ".   ";

/// A line's depth and its text.
pub fn unindent(line: &str) -> (usize, &str) {
    let depth = line
        .as_bytes()
        .chunks_exact(INDENT.len())
        .take_while(|&step| step == INDENT.as_bytes())
        .count();
    (depth, &line[depth * INDENT.len()..])
}

/// The operation of a node or a label: `NAME` for `NAME-main.s ...`.
pub fn operation(text: &str) -> &str {
    &text[..text.bytes().position(|byte| byte == b' ' || byte == b'-').unwrap_or(text.len())]
}

/// Whether `text` labels operands of the node before it, whose operation is `op`.
pub fn labels(text: &str, op: &str) -> bool {
    text.strip_prefix(op)
        .is_some_and(|label| label.starts_with('-') && label != "-init" && !label.contains(' '))
}

/// A place in the source. The compiler gives the file's name without its folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// Reads `file:line:column`.
    pub fn parse(text: &str) -> Option<Self> {
        /// The lines that cgo puts before its copy of a file.
        const CGO_HEADER: usize = 3;
        let (rest, column) = text.rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        let (line, column): (usize, _) = (line.parse().ok()?, column.parse().ok()?);
        let file = file.rsplit(['/', '\\']).next()?;
        Some(match file.strip_suffix(".cgo1.go") {
            Some(stem) => {
                Self { file: format!("{stem}.go"), line: line.saturating_sub(CGO_HEADER), column }
            }
            None => Self { file: file.to_owned(), line, column },
        })
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// The lines of one node and of all below it.
#[derive(Default)]
pub struct Tree {
    text: String,
    /// The depth of each line, and where it ends in the text.
    lines: Vec<(usize, usize)>,
}

impl Tree {
    pub fn push(&mut self, depth: usize, text: &str) {
        self.text += text;
        self.lines.push((depth, self.text.len()));
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.lines.clear();
    }

    /// Its first node.
    pub fn root(&self) -> Option<Node<'_>> {
        self.nodes().next()
    }

    /// Each line as a node, labels too.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.lines.len()).map(|index| Node { tree: self, index })
    }
}

/// What an expression is, apart from where it stands. Equal ones name the same variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity(u64);

#[derive(Clone, Copy)]
pub struct Node<'tree> {
    tree: &'tree Tree,
    index: usize,
}

impl<'tree> Node<'tree> {
    fn text(self) -> &'tree str {
        let start = self.index.checked_sub(1).map_or(0, |before| self.tree.lines[before].1);
        &self.tree.text[start..self.tree.lines[self.index].1]
    }

    fn depth(self) -> usize {
        self.tree.lines[self.index].0
    }

    pub fn op(self) -> &'tree str {
        operation(self.text())
    }

    /// Whether it is a node with this operation, and not a label of one.
    pub fn is(self, op: &str) -> bool {
        self.op() == op && self.text().contains(' ')
    }

    /// Whether `line` is this node's own line, or one below it.
    pub fn contains(self, depth: usize, text: &str) -> bool {
        depth > self.depth() || (depth == self.depth() && labels(text, self.op()))
    }

    fn below(self) -> impl Iterator<Item = Self> {
        let later =
            (self.index + 1..self.tree.lines.len()).map(move |index| Self { index, ..self });
        later.take_while(move |node| self.contains(node.depth(), node.text()))
    }

    /// The operands under `label`, or those without a label for `""`.
    pub fn list(self, label: &'static str) -> impl Iterator<Item = Self> {
        let mut current = "";
        self.below().filter(move |node| {
            if node.depth() == self.depth() {
                current = node.text().split_once('-').map_or("", |(_, label)| label);
            }
            current == label && node.depth() == self.depth() + 1 && node.text().contains(' ')
        })
    }

    pub fn operand(self, index: usize) -> Option<Self> {
        self.list("").nth(index)
    }

    /// The line without the position.
    fn description(self) -> &'tree str {
        let text = self.text();
        text.rsplit_once(" # ").map_or(text, |(description, _)| description)
    }

    pub fn has(self, attribute: &str) -> bool {
        self.description().split(' ').any(|word| word == attribute)
    }

    /// The `main.s` of `NAME-main.s`, or the `type:int` of `LINKSYMOFFSET-type:int`.
    pub fn symbol(self) -> &'tree str {
        let symbol = &self.text()[self.op().len()..];
        let end = if self.is("NAME") { symbol.find(' ') } else { symbol.rfind(" Offset:") };
        symbol[..end.unwrap_or(0)].trim_start_matches('-')
    }

    /// The type of a slice: `[]int`, or a name such as `sort.IntSlice`.
    pub fn slice_type(self) -> Option<&'tree str> {
        let mut rest = self.description().trim_end_matches(" tc(1)");
        loop {
            rest = rest.split_once(' ')?.1;
            if rest.starts_with("SLICE-") || rest.split(' ').next()?.contains('.') {
                return Some(rest.trim_start_matches("SLICE-"));
            }
        }
    }

    /// Its type, if that has no space in it. One that has starts with its kind, as in `CHAN-chan int`.
    pub fn one_word_type(self) -> Option<&'tree str> {
        let (before, last) = self.description().trim_end_matches(" tc(1)").rsplit_once(' ')?;
        // A string literal may hold anything.
        let mut attributes = before.rsplit('"').next()?.split(' ').skip(1);
        attributes.all(|word| !word.contains('-') && !word.contains("go.shape.")).then_some(last)
    }

    /// Its own position, and then each call that it was inlined at, from the inside out.
    pub fn positions(self) -> Option<Vec<Position>> {
        let mut rest = self.text().rsplit_once(" # ")?.1.trim_start_matches(['+', '_']);
        let (mut positions, mut is_outside_in) = (Vec::new(), false);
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
    pub fn is_temporary(self) -> bool {
        self.is("NAME") && self.symbol().contains(".autotmp_")
    }

    pub fn identity(self) -> Identity {
        let mut hasher = DefaultHasher::new();
        for node in [self].into_iter().chain(self.below()) {
            // A name has the position of its declaration, which tells it from others of its spelling.
            if node.is("NAME") {
                (node.symbol(), node.text().rsplit_once(" # ").map(|(_, declared)| declared))
                    .hash(&mut hasher);
            } else {
                // These tell how an element is used, and not which it is.
                let words = node
                    .description()
                    .split(' ')
                    .filter(|&word| word != "Assigned" && word != "Bounded");
                words.for_each(|word| word.hash(&mut hasher));
            }
        }
        Identity(hasher.finish())
    }
}
