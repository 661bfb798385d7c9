//! Reads what the compiler prints as it comes, and keeps only the appends and conversions.

use std::collections::HashMap;

use super::form::{self, InPlace};
use super::function::{Found, Function};
use super::tree::{Position, Tree, labels, operation, unindent};

/// The nodes that are read whole. All others are passed over line by line.
const WANTED: [&str; 9] = [
    "AS",
    "AS2",
    "APPEND",
    "CAP",
    "MOVE2HEAP",
    "SLICELIT",
    "STR2BYTES",
    "STR2BYTESTMP",
    "STR2RUNES",
];

/// The compiler prints a function twice: before and after its pass `walk`, which replaces
/// conversions and spread appends with calls.
#[derive(Clone, Copy, PartialEq, Default)]
enum Pass {
    #[default]
    Ignored,
    BeforeWalk,
    AfterWalk,
}

#[derive(Default)]
pub struct Dump {
    /// By import path.
    pub packages: HashMap<String, Vec<Found>>,
    /// Whether something was printed in a way that gogrow does not know.
    pub is_strange: bool,
    /// Whether any function was printed.
    pub has_functions: bool,
    package: String,
    functions: Vec<Vec<Found>>,
    in_place: InPlace,
    function: Function,
    pass: Pass,
    tree: Tree,
    /// The depth of a closure's body, which is printed again as a function of its own.
    closure: Option<usize>,
    /// The depth of the statement that a loop runs after its body, although it is printed before.
    loop_post: Option<usize>,
}

impl Dump {
    /// Tells whether `line` belongs to the dump, and so is no error message.
    pub fn read(&mut self, line: &str) -> bool {
        if line.starts_with(".   ") {
            if self.pass != Pass::Ignored {
                self.node(line);
            }
            return true;
        }
        self.close_tree();
        (self.closure, self.loop_post) = (None, None);
        if let Some(name) = line.strip_prefix("before walk ") {
            self.close_function();
            self.function = Function::new(name.trim_end_matches(" <nil>"));
            (self.pass, self.has_functions) = (Pass::BeforeWalk, true);
        } else if line.starts_with("after walk ") {
            self.pass =
                if self.function.may_use_a_buffer() { Pass::AfterWalk } else { Pass::Ignored };
        } else if let Some(header) = line.strip_prefix("# ") {
            self.close_package();
            self.package = header.split(' ').next().unwrap_or_default().to_owned();
        } else if let Some((place, remark)) = line.split_once(": append: len-only update") {
            self.in_place.record(Position::parse(place), remark);
        } else {
            return false;
        }
        true
    }

    /// Ends the package that is being read.
    pub fn close_package(&mut self) {
        self.close_tree();
        self.close_function();
        let in_place = std::mem::take(&mut self.in_place);
        for mut function in self.functions.drain(..) {
            form::decide(&mut function, &in_place);
            self.packages.entry(self.package.clone()).or_default().append(&mut function);
        }
    }

    fn close_function(&mut self) {
        if !self.function.is_empty() {
            self.functions.push(std::mem::take(&mut self.function).finish());
        }
        self.pass = Pass::Ignored;
    }

    fn node(&mut self, line: &str) {
        let (depth, text) = unindent(line);
        if self
            .closure
            .is_some_and(|closure| depth > closure || (depth == closure && labels(text, "DCLFUNC")))
        {
            return;
        }
        let op = operation(text);
        self.closure = (op == "DCLFUNC").then_some(depth);
        if self.tree.root().is_some_and(|root| root.contains(depth, text)) {
            return self.tree.push(depth, text);
        }
        self.close_tree();
        self.loop_post =
            self.loop_post.filter(|&post| depth > post).or((text == "FOR-Post").then_some(depth));
        if WANTED.contains(&op) && text[op.len()..].starts_with(' ') {
            self.tree.push(depth, text);
        }
    }

    fn close_tree(&mut self) {
        if self.tree.root().is_none() {
            return;
        }
        let understood = match self.pass {
            Pass::AfterWalk => self.function.read_after_walk(&self.tree, self.loop_post.is_some()),
            _ => self.function.read_before_walk(&self.tree),
        };
        self.is_strange |= understood.is_none();
        self.tree.clear();
    }
}
