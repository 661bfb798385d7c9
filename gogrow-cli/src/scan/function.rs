//! The appends and conversions in one function's syntax trees.

use gogrow::{Escape, Op};
use gogrow_core::internal::is_predeclared;

use super::flow::{Flow, Risks};
use super::form::{Assignment, Form, Lowered};
use super::tree::{Identity, Node, Position, Tree};
use crate::go::descriptor;

/// One compiled copy of an append or a conversion.
pub struct Found {
    /// The function that it is compiled in.
    pub function: String,
    /// Its own position, and then each call that it was inlined at.
    pub positions: Vec<Position>,
    pub op: Op,
    /// Whether it is a literal of runes, which is what the compiler makes of `[]rune("constant")`.
    pub is_literal: bool,
    /// The slice's type, as the compiler writes it for people.
    pub slice_type: String,
    /// The element's type as the linker knows it, where the compiler shows that.
    pub element: Option<String>,
    /// The type of the values that are appended, if Go itself declares it.
    pub predeclared_element: Option<String>,
    /// The name of the package that declares the variable appended to.
    pub declared_in: Option<String>,
    /// The values that an append lists, or `None` for `append(s, t...)`.
    pub add: Option<usize>,
    /// For a conversion, whether its string was joined in an earlier statement.
    pub follows_a_join: bool,
    pub form: Form,
    pub risks: Risks,
}

#[derive(Default)]
pub struct Function {
    name: String,
    found: Vec<Found>,
    flow: Flow,
    /// The variables that are moved to the heap at their hand-off, each with the number of sites
    /// before that. A later append is never moved.
    moved: Vec<(Identity, usize)>,
    lowered: usize,
}

impl Function {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub fn may_use_a_buffer(&self) -> bool {
        self.found.iter().any(|found| matches!(found.form, Form::Candidate(_)))
    }

    pub fn finish(mut self) -> Vec<Found> {
        for (index, found) in self.found.iter_mut().enumerate() {
            found.risks = self.flow.risks(index);
        }
        self.found
    }

    /// `None` if the tree is not as expected.
    pub fn read_before_walk(&mut self, tree: &Tree) -> Option<()> {
        for node in tree.nodes() {
            match node.op() {
                op if !node.is(op) => {}
                "AS" => self.flow.assign(node.operand(0)?, node.operand(1)),
                "AS2" => node
                    .list("Lhs")
                    .zip(node.list("Rhs"))
                    .for_each(|(to, from)| self.flow.assign(to, Some(from))),
                "CAP" => self.flow.read_cap(node.operand(0)?),
                "MOVE2HEAP" => {
                    self.moved.push((node.list("Slice").next()?.identity(), self.found.len()))
                }
                "APPEND" => self.append(node)?,
                "STR2BYTES" | "STR2BYTESTMP" | "STR2RUNES" => self.conversion(node)?,
                "SLICELIT" if matches!(node.slice_type(), Some("[]rune" | "[]int32")) => {
                    self.conversion(node)?
                }
                _ => {}
            }
        }
        Some(())
    }

    /// Notes what is left of each append for the compiler's last step, in the order of that step.
    pub fn read_after_walk(&mut self, tree: &Tree, is_loop_post: bool) -> Option<()> {
        let assignments = || tree.nodes().filter(|node| node.is("AS"));
        for append in tree.nodes().filter(|node| node.is("APPEND")) {
            let (positions, source) = (append.positions()?, append.list("Args").next()?);
            let is_open = |found: &Found| {
                found.positions == positions && matches!(found.form, Form::Candidate(None))
            };
            let Some(index) = self.found.iter().position(is_open) else { continue };
            let is_value = |value: Node| value.identity() == append.identity();
            let assignment = match assignments()
                .find(|assignment| assignment.operand(1).is_some_and(is_value))
            {
                Some(assignment) => Some(Assignment {
                    positions: assignment.positions()?,
                    is_to_itself: assignment.operand(0)?.identity() == source.identity(),
                    is_in_memory: lives_in_memory(source),
                }),
                None => None,
            };
            self.lowered += 1;
            self.found[index].form = Form::Candidate(Some(Lowered {
                order: self.lowered,
                is_loop_post,
                variable: source.is("NAME").then(|| source.identity()),
                is_moved: self
                    .moved
                    .iter()
                    .any(|&(variable, before)| variable == source.identity() && index < before),
                keeps_cap: append.has("UseBuf"),
                assignment,
            }));
        }
        Some(())
    }

    fn append(&mut self, node: Node) -> Option<()> {
        let source = node.list("Args").next()?;
        let add = (!node.has("IsDDD")).then(|| node.list("Args").count() - 1);
        let can_have_buffer = node.has("esc(no)") && add.is_some_and(|count| count > 0);
        let form = if can_have_buffer { Form::Candidate(None) } else { Form::Known(Escape::Heap) };
        let address = node.list("RType").next().and_then(|address| address.operand(0));
        let element = address.filter(|symbol| symbol.is("LINKSYMOFFSET")).map(Node::symbol);
        let mut variable = source;
        while let Some(inner) = variable.operand(0) {
            variable = inner;
        }
        let declared_in = variable
            .symbol()
            .split_once('.')
            .filter(|_| variable.is("NAME") && !variable.is_temporary());
        self.flow.site(node, Some(source));
        self.found.push(Found {
            element: element.and_then(descriptor::described_by).map(str::to_owned),
            declared_in: declared_in.map(|(package, _)| package.to_owned()),
            predeclared_element: predeclared_element(node),
            add,
            ..self.found_at(node, Op::Append, form)?
        });
        Some(())
    }

    fn conversion(&mut self, node: Node) -> Option<()> {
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
            op == Op::StringToBytes && string.is_some_and(|string| self.flow.is_joined(string));
        self.flow.site(node, None);
        self.found.push(Found { follows_a_join, ..self.found_at(node, op, Form::Known(escape))? });
        Some(())
    }

    fn found_at(&self, node: Node, op: Op, form: Form) -> Option<Found> {
        Some(Found {
            function: self.name.clone(),
            positions: node.positions()?,
            op,
            is_literal: node.is("SLICELIT"),
            slice_type: node.slice_type()?.to_owned(),
            element: None,
            predeclared_element: None,
            declared_in: None,
            add: None,
            follows_a_join: false,
            form,
            risks: Risks::default(),
        })
    }
}

fn predeclared_element(append: Node) -> Option<String> {
    let values = append.list("Args").nth(1)?;
    let element = match (append.has("IsDDD"), values.one_word_type()?) {
        (true, "string") => "byte",
        (true, slice) => slice.strip_prefix("SLICE-[]")?,
        (false, word) => word,
    };
    is_predeclared(element).then(|| element.to_owned())
}

/// Whether the compiler cannot keep the slice in registers, if the expression alone tells.
fn lives_in_memory(slice: Node) -> Option<bool> {
    match slice.op() {
        "NAME" if slice.has("Addrtaken") || !slice.has("OnStack") => Some(true),
        // A result is in memory if the function defers a call.
        "NAME" if slice.has("Class:PPARAMOUT") => None,
        "NAME" => Some(false),
        "DEREF" | "DOTPTR" => Some(true),
        // A struct is in memory if it is large.
        "DOT" => lives_in_memory(slice.operand(0)?).filter(|&in_memory| in_memory),
        _ => None,
    }
}
