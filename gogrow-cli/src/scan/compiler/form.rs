//! The form of an append, from the marks that the compiler has put on it.
//!
//! The compiler's last step, `ssagen`, gives no buffer to an append that updates a slice in memory.
//! Of the others on one variable it gives the buffer to the first that it reaches, or to all that
//! are marked `UseBuf`.

use std::collections::HashMap;

use gogrow::Escape;

use super::tree::{Identity, LAST_COLUMN, Node, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Known(Escape),
    /// The form if the release and the element allow a buffer. Else it is `heap`.
    Buffered(Escape),
    /// It does not escape, and the rest has not been printed.
    Candidate,
    /// What gogrow cannot tell.
    Unclear(&'static str),
    /// It is printed, but the last step passes over it.
    Dead,
}

/// An append, and the statement that stores its result.
pub type Reached<'tree, 'dump> = (&'tree Node<'dump>, Option<&'tree Node<'dump>>);

/// The appends that the last step builds code for, in its order.
pub fn reached_appends<'tree, 'dump>(body: &'tree [Node<'dump>]) -> Vec<Reached<'tree, 'dump>> {
    let mut appends = Vec::new();
    visit(body, None, &mut appends);
    appends
}

/// After a statement that jumps away, the compiler passes over all up to the next label. This tells
/// whether the end of `nodes` is reached.
fn visit<'tree, 'dump>(
    nodes: impl IntoIterator<Item = &'tree Node<'dump>>,
    assignment: Option<&'tree Node<'dump>>,
    appends: &mut Vec<Reached<'tree, 'dump>>,
) -> bool {
    let mut is_reached = true;
    for node in nodes {
        if !is_reached && node.op() != "LABEL" {
            continue;
        }
        if node.op() == "APPEND" {
            appends.push((node, assignment));
        }
        let constant = node.operands("Cond").find(|condition| condition.op() == "LITERAL");
        let lists: &[_] = match (node.op(), constant.map(Node::symbol)) {
            ("IF", Some("true")) => &["init", "Cond", "Body"],
            ("IF", Some(_)) => &["init", "Cond", "Else"],
            ("IF", None) => &["init", "Cond", "Body", "Else"],
            ("FOR", _) => &["init", "Cond", "Body", "Post"],
            ("SWITCH" | "SELECT", _) => &["init", "Compiled"],
            _ => &[],
        };
        if lists.is_empty() {
            is_reached = visit(&node.below, (node.op() == "AS").then_some(node), appends);
        }
        for list in lists {
            is_reached = visit(node.operands(list), None, appends);
        }
        let called = node.operand(0).map(Node::symbol);
        is_reached = match node.op() {
            "BLOCK" => is_reached,
            "IF" if constant.is_some() => is_reached,
            "GOTO" | "BREAK" | "CONTINUE" | "RETURN" | "TAILCALL" => false,
            "CALLFUNC" => !matches!(called, Some("runtime.gopanic" | "runtime.block")),
            _ => true,
        };
    }
    is_reached
}

/// An append as the last step sees it.
pub struct Lowered {
    /// Its index among those of its function.
    site: usize,
    /// The variable that is appended to. A field or any other expression has a buffer of its own.
    variable: Option<Identity>,
    /// Whether the variable is declared so far right that another could look the same.
    is_blurred: bool,
    is_moved: bool,
    keeps_cap: bool,
    /// Those of the statement that stores the result.
    positions: Vec<Position>,
    /// Whether it reads as `s = append(s, ...)`.
    is_to_itself: bool,
    /// Whether the source is in memory, if its expression tells.
    is_in_memory: Option<bool>,
}

impl Lowered {
    pub fn new(site: usize, (append, assignment): Reached, is_moved: bool) -> Option<Self> {
        let source = append.operands("Args").next()?;
        let target = assignment.and_then(|assignment| assignment.operand(0));
        let declared = source.positions().filter(|_| !source.is_temporary()).unwrap_or_default();
        Some(Self {
            site,
            variable: (source.op() == "NAME").then(|| source.identity()),
            is_blurred: declared.iter().any(|position| position.column == LAST_COLUMN),
            is_moved,
            keeps_cap: append.has("UseBuf"),
            positions: assignment.and_then(Node::positions).unwrap_or_default(),
            is_to_itself: target.is_some_and(|target| target.identity() == source.identity()),
            is_in_memory: lives_in_memory(source),
        })
    }
}

/// Whether the compiler cannot keep the slice in registers, if the expression alone tells.
fn lives_in_memory(slice: &Node) -> Option<bool> {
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

/// What `-d=append` says about each `s = append(s, ...)`: whether `s` is in memory. Inlined code has
/// the position of the call, so one position can have both answers.
#[derive(Default)]
pub struct InPlace(HashMap<Position, Option<bool>>);

impl InPlace {
    pub fn record(&mut self, position: Option<Position>, remark: &str) {
        let in_memory = Some(!remark.contains("in local slice"));
        if let Some(position) = position {
            let known = self.0.entry(position).or_insert(in_memory);
            *known = known.filter(|_| *known == in_memory);
        }
    }

    fn updates(&self, append: &Lowered) -> Option<bool> {
        let said = append.positions.last().and_then(|outermost| *self.0.get(outermost)?);
        match (append.positions.len(), append.is_to_itself) {
            (1, _) if said.is_some() => said,
            (_, true) => append.is_in_memory.or(said),
            (_, false) => Some(false),
        }
    }
}

/// The form for the site of each append.
pub fn decide(appends: &[Lowered], in_place: &InPlace) -> Vec<(usize, Form)> {
    // For each variable that an earlier append may have served: whether one has for certain.
    let mut served = HashMap::new();
    let form = |append: &Lowered| {
        let earlier = append.variable.and_then(|variable| served.get(&variable).copied());
        let (form, serves) = match (in_place.updates(append), earlier) {
            (Some(true), _) => (Form::Known(Escape::Heap), None),
            (Some(false), _) if append.keeps_cap => (Form::Buffered(Escape::MovedCapRead), None),
            (_, Some(true)) if !append.keeps_cap => (Form::Known(Escape::Heap), None),
            (Some(false), Some(_)) => {
                (Form::Unclear("which append to this variable gets its stack buffer"), None)
            }
            (Some(false), None) => {
                let escape = if append.is_moved { Escape::Moved } else { Escape::Local };
                (Form::Buffered(escape), Some(!append.is_blurred))
            }
            (None, _) => (Form::Unclear("whether the slice is updated in memory"), Some(false)),
        };
        if let Some((variable, is_certain)) = append.variable.zip(serves) {
            served.insert(variable, is_certain);
        }
        (append.site, form)
    };
    appends.iter().map(form).collect()
}
