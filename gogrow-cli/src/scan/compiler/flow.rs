//! Where the slices of a function go.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::tree::{Identity, Node};

/// Hints that a program may notice a site's capacity. It can do so without either.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Signs {
    /// The function reads the `cap` of the slice, or of a copy of it.
    pub reads_cap: bool,
    /// The result goes to another variable than its source, so the two may share an array.
    pub to_another_variable: bool,
}

impl Signs {
    pub fn any(self) -> bool {
        self.reads_cap || self.to_another_variable
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            reads_cap: self.reads_cap || other.reads_cap,
            to_another_variable: self.to_another_variable || other.to_another_variable,
        }
    }
}

/// What a variable that the compiler has made holds at the moment.
#[derive(Clone, Copy)]
enum Content {
    /// A slice of this variable.
    Variable(Identity),
    /// The result of the site at this index.
    Result(usize),
    /// Strings that were joined.
    Joined,
}

#[derive(Default)]
struct Site {
    source: Option<Identity>,
    target: Option<Identity>,
    is_cap_read: bool,
}

#[derive(Default)]
pub struct Flow {
    sites: Vec<Site>,
    temporaries: HashMap<Identity, Content>,
    /// For each variable, those that it was copied to or from.
    copies: HashMap<Identity, Vec<Identity>>,
    caps_read: HashSet<Identity>,
    /// Where the next site's result goes, and whether that is a temporary.
    awaiting: Option<(Identity, bool)>,
}

fn is_site(node: &Node) -> bool {
    matches!(node.op(), "APPEND" | "STR2BYTES" | "STR2BYTESTMP" | "STR2RUNES")
}

/// The slice that `node` reslices or converts.
fn underlying<'tree, 'dump>(mut node: &'tree Node<'dump>) -> &'tree Node<'dump> {
    while let ("SLICE" | "SLICE3" | "SLICEARR" | "SLICE3ARR" | "CONVNOP" | "ADDR", Some(inner)) =
        (node.op(), node.operand(0))
    {
        node = inner;
    }
    node
}

impl Flow {
    /// Takes the nodes in the order in which they are printed. Sites are numbered in that order.
    pub fn read(&mut self, node: &Node, is_site: bool) {
        match (node.op(), node.operand(0)) {
            _ if is_site => self.site(node, node.operands("Args").next()),
            ("AS", Some(to)) => self.assign(to, node.operand(1)),
            ("AS2", _) => {
                for (to, from) in node.operands("Lhs").zip(node.operands("Rhs")) {
                    self.assign(to, Some(from));
                }
            }
            ("CAP", Some(slice)) => self.read_cap(slice),
            _ => {}
        }
    }

    fn assign(&mut self, to: &Node, from: Option<&Node>) {
        let target = to.identity();
        let is_temporary = to.is_temporary();
        let from = from.map(underlying);
        self.awaiting = from.is_some_and(is_site).then_some((target, is_temporary));
        match (from.and_then(|from| self.content(from)), is_temporary) {
            (Some(content), true) => _ = self.temporaries.insert(target, content),
            (None, true) => _ = self.temporaries.remove(&target),
            (Some(Content::Result(site)), false) => self.sites[site].target = Some(target),
            (Some(Content::Variable(source)), false) => {
                self.copies.entry(source).or_default().push(target);
                self.copies.entry(target).or_default().push(source);
            }
            _ => {}
        }
    }

    fn site(&mut self, node: &Node, source: Option<&Node>) {
        let source = match source.and_then(|source| self.content(underlying(source))) {
            Some(Content::Variable(variable)) => Some(variable),
            Some(Content::Result(inner)) => {
                // In `s = append(append(s, a), b)`, both grow `s`.
                self.sites[inner].target = self.sites[inner].source;
                self.sites[inner].source
            }
            _ => None,
        };
        let mut site = Site { source, ..Site::default() };
        let result = Content::Result(self.sites.len());
        match self.awaiting.take().filter(|_| is_site(node)) {
            Some((temporary, true)) => _ = self.temporaries.insert(temporary, result),
            Some((variable, false)) => site.target = Some(variable),
            None => {}
        }
        self.sites.push(site);
    }

    fn read_cap(&mut self, slice: &Node) {
        match self.content(underlying(slice)) {
            Some(Content::Variable(variable)) => _ = self.caps_read.insert(variable),
            Some(Content::Result(site)) => self.sites[site].is_cap_read = true,
            _ => {}
        }
    }

    pub fn is_joined(&self, string: &Node) -> bool {
        matches!(self.content(string), Some(Content::Joined))
    }

    pub fn signs(&self, index: usize) -> Signs {
        let Site { source, target, is_cap_read } = self.sites[index];
        let mut open: Vec<Identity> = source.into_iter().chain(target).collect();
        let mut seen = HashSet::new();
        while let Some(variable) = open.pop().filter(|_| !self.caps_read.is_empty()) {
            if seen.insert(variable) {
                open.extend(self.copies.get(&variable).into_iter().flatten());
            }
        }
        Signs {
            reads_cap: is_cap_read || !seen.is_disjoint(&self.caps_read),
            to_another_variable: source.is_some() && source != target,
        }
    }

    fn content(&self, node: &Node) -> Option<Content> {
        match node.op() {
            "NAME" if node.is_temporary() => self.temporaries.get(&node.identity()).copied(),
            "NAME" | "DOT" | "DOTPTR" | "DEREF" | "INDEX" | "INDEXMAP" => {
                Some(Content::Variable(node.identity()))
            }
            "ADDSTR" => Some(Content::Joined),
            _ => None,
        }
    }
}
