//! The appends and conversions in one function's syntax trees.

use std::collections::HashMap;
use std::ptr;

use gogrow::{Escape, Op};

use super::flow::{Flow, Signs};
use super::form::{self, Form, InPlace, Lowered};
use super::tree::{Identity, LEFT_OUT, Node, Position};

/// The operations that may be a site. The compiler makes a literal of `[]rune("constant")`.
pub const SITES: [&str; 5] = ["APPEND", "STR2BYTES", "STR2BYTESTMP", "STR2RUNES", "SLICELIT"];

/// How many nodes before a copy are searched for a variable that tells its package.
const NEARBY: usize = 100;

/// One compiled copy of an append or a conversion.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    /// The function that it is compiled in.
    pub function: String,
    /// Its own position, and then each call that it was inlined at.
    pub positions: Vec<Position>,
    pub op: Op,
    /// Whether it is a literal, which the source may well have written as one.
    pub is_literal: bool,
    /// The slice's type, as the compiler writes it.
    pub slice_type: String,
    /// The name of the package whose code it is, if a local variable tells.
    pub declared_in: Option<String>,
    /// The values that an append lists, or `None` for `append(s, t...)`.
    pub add: Option<usize>,
    /// For a conversion, whether its string was joined in an earlier statement.
    pub follows_a_join: bool,
    pub form: Form,
    pub signs: Signs,
}

#[derive(Default)]
pub struct Function {
    found: Vec<Found>,
    /// The variables that are moved to the heap at their hand-off, each with the number of sites
    /// before that. A later append is never moved.
    moved: Vec<(Identity, usize)>,
    /// The appends that reach the compiler's last step, in the order of that step.
    lowered: Vec<Lowered>,
}

impl Function {
    /// `None` if the trees are not as expected.
    pub fn read(name: &str, body: &[Node]) -> Option<Self> {
        let mut function = Self::default();
        let mut flow = Flow::default();
        let nodes = flattened(body);
        for (index, &node) in nodes.iter().enumerate() {
            let mut found = match node.op() {
                // It is too deep to be printed whole.
                _ if node.below.iter().any(|below| below.op() == LEFT_OUT) => None,
                "APPEND" => Some(append(name, node)?),
                "STR2BYTES" | "STR2BYTESTMP" | "STR2RUNES" => Some(conversion(name, node, &flow)?),
                "SLICELIT" if node.operands("List").all(|rune| rune.op() == "KEY") => {
                    conversion(name, node, &flow)
                }
                "MOVE2HEAP" => {
                    let variable = node.operands("Slice").next()?.identity();
                    function.moved.push((variable, function.found.len()));
                    None
                }
                _ => None,
            };
            if let Some(found) = &mut found {
                let earlier = nodes[..index].iter().copied().rev().take(NEARBY);
                let mut nearby = flattened(&node.below).into_iter().chain(earlier);
                found.declared_in = nearby.find_map(|name| package_of(name, &found.positions));
            }
            flow.read(node, found.is_some());
            if let Some(found) = found {
                function.found.push(found);
            }
        }
        for (index, found) in function.found.iter_mut().enumerate() {
            found.signs = flow.signs(index);
        }
        Some(function)
    }

    pub fn may_use_a_buffer(&self) -> bool {
        self.found.iter().any(|found| found.form == Form::Candidate)
    }

    /// Notes what is left of each append for the compiler's last step.
    pub fn read_after_walk(&mut self, body: &[Node]) -> Option<()> {
        let nodes = flattened(body);
        if nodes.iter().any(|node| node.op() == LEFT_OUT) {
            self.settle_candidates(Form::Unclear("the form, because the function nests too deep"));
            return Some(());
        }
        let mut sites = HashMap::new();
        let is_local = |node: &&Node| node.op() == "APPEND" && node.has("esc(no)");
        for append in nodes.into_iter().filter(is_local) {
            let at = append.positions()?;
            let is_open = |found: &Found| found.positions == at && found.form == Form::Candidate;
            let index = self.found.iter().position(is_open)?;
            // Unless the last step reaches it.
            self.found[index].form = Form::Dead;
            sites.insert(ptr::from_ref(append), index);
        }
        // `walk` has replaced the others with calls, as it does for `-race`.
        self.settle_candidates(Form::Known(Escape::Heap));

        for (append, assignment) in form::reached_appends(body) {
            let Some(&site) = sites.get(&ptr::from_ref(append)) else { continue };
            let variable = append.operands("Args").next()?.identity();
            let is_moved = self.moved.iter().any(|&(moved, end)| moved == variable && site < end);
            self.lowered.push(Lowered::new(site, (append, assignment), is_moved)?);
        }
        Some(())
    }

    pub fn finish(mut self, in_place: &InPlace) -> Vec<Found> {
        for (site, form) in form::decide(&self.lowered, in_place) {
            self.found[site].form = form;
        }
        self.found
    }

    fn settle_candidates(&mut self, form: Form) {
        for found in &mut self.found {
            if found.form == Form::Candidate {
                found.form = form;
            }
        }
    }
}

fn flattened<'tree, 'dump>(body: &'tree [Node<'dump>]) -> Vec<&'tree Node<'dump>> {
    let mut nodes = Vec::new();
    for statement in body {
        statement.flatten(&mut nodes);
    }
    nodes
}

fn append(function: &str, node: &Node) -> Option<Found> {
    let values = node.operands("Args").count().checked_sub(1)?;
    let add = (!node.has("IsDDD")).then_some(values);
    let can_have_buffer = node.has("esc(no)") && add.is_some_and(|count| count > 0);
    let form = if can_have_buffer { Form::Candidate } else { Form::Known(Escape::Heap) };
    Some(Found { add, ..found(function, node, Op::Append, form)? })
}

fn conversion(function: &str, node: &Node, flow: &Flow) -> Option<Found> {
    let string = node.operand(0);
    let op = match (node.op(), string.map(Node::op)) {
        ("SLICELIT", _) | ("STR2RUNES", Some("LITERAL")) => Op::ConstantToRunes,
        ("STR2RUNES", _) => Op::StringToRunes,
        (_, Some("LITERAL")) => Op::ConstantToBytes,
        (_, Some("ADDSTR")) => Op::ConcatToBytes,
        _ => Op::StringToBytes,
    };
    let escape = match node.op() {
        "STR2BYTESTMP" if op != Op::ConstantToBytes => Escape::ReadOnly,
        "STR2BYTESTMP" => Escape::Local,
        _ if node.has("esc(no)") => Escape::Local,
        _ => Escape::Heap,
    };
    let follows_a_join =
        op == Op::StringToBytes && string.is_some_and(|string| flow.is_joined(string));
    Some(Found { follows_a_join, ..found(function, node, op, Form::Known(escape))? })
}

fn found(function: &str, node: &Node, op: Op, form: Form) -> Option<Found> {
    Some(Found {
        function: function.to_owned(),
        positions: node.positions()?,
        op,
        is_literal: node.op() == "SLICELIT",
        slice_type: node.slice_type().to_owned(),
        declared_in: None,
        add: None,
        follows_a_join: false,
        form,
        signs: Signs::default(),
    })
}

/// The `lib` of `lib.s`, if the source declares that variable in the same inlined call as `site`.
fn package_of(node: &Node, site: &[Position]) -> Option<String> {
    let (package, name) = node.symbol().split_once('.').filter(|_| node.op() == "NAME")?;
    let is_local = name.starts_with(char::is_alphabetic) && node.has("OnStack");
    if !is_local {
        return None;
    }
    let declared = node.positions()?;
    (declared[0].file == site[0].file && declared[1..] == site[1..]).then(|| package.to_owned())
}
