//! An append, a conversion or a library call in the user's code, and the ways in which it is compiled.

use std::fmt;

use gogrow::{Elem, Element, Escape, Op, Query, Runtime};
use gogrow_core::internal::{Key, takes};
use serde::{Deserialize, Serialize};

use super::compiler::Signs;

/// The lengths for which the capacities of a conversion or a library call are shown.
pub const SAMPLE_LENGTHS: [usize; 4] = [0, 1, 10, 33];

const SHOWN_CAPACITIES: usize = 6;

/// Where something is written. They sort in the order of their packages and of the source.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// The import path.
    pub package: String,
    /// From the current folder, if it is below that.
    pub file: String,
    pub line: usize,
    /// That of its opening parenthesis.
    pub column: usize,
    /// The declaration that it stands in.
    pub declaration: String,
    pub code: String,
}

#[derive(Clone)]
pub struct Site {
    pub at: Location,
    /// The first column of its text on that line.
    pub start: usize,
    /// There is at least one. Those that are not inlined come first.
    pub copies: Vec<Compiled>,
}

/// A call of an imported function that gives a slice, or that the survey has seen change.
pub struct Call {
    pub at: Location,
    pub function: String,
    /// Whether it gives a slice that comes neither from a model nor from a scanned package.
    pub is_uncovered: bool,
}

/// One compiled copy of a site, for one element.
#[derive(Clone, Default)]
pub struct Compiled {
    /// The function that it is compiled in.
    pub function: String,
    /// The calls that it was inlined at, from the inside out.
    pub inlined_at: Vec<String>,
    /// If it is inlined, the package and the declaration that it ends up in.
    pub caller: Option<String>,
    pub element_type: Option<String>,
    /// For a decoder, the field that it fills.
    pub field: Option<String>,
    pub keys: Keys,
    pub state: State,
    pub signs: Signs,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub enum State {
    #[default]
    Known,
    /// The compiler builds no code for it.
    Dead,
    /// What gogrow cannot tell.
    Unknown(String),
}

/// What decides the capacities. A copy that is dead or unknown has no `escape`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Keys {
    pub op: Op,
    pub elem: Option<Elem>,
    pub escape: Option<Escape>,
    /// The values that it lists.
    pub add: Option<usize>,
    /// Whether it is the `[]any` that a decoder stores in an interface, and builds with append.
    pub is_in_interface: bool,
}

impl Location {
    pub fn is_in_a_test(&self) -> bool {
        self.file.ends_with("_test.go")
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl Site {
    /// The signs of all copies that are like `copy`.
    pub fn signs_of(&self, copy: &Compiled) -> Signs {
        Compiled::signs_of(&Vec::from_iter(self.copies.iter().filter(|other| other.is_like(copy))))
    }

    /// The copies in groups that differ only in where they are compiled.
    pub fn groups(&self) -> Vec<Vec<&Compiled>> {
        let mut groups: Vec<Vec<&Compiled>> = Vec::new();
        for copy in &self.copies {
            match groups.iter_mut().find(|group| group[0].is_like(copy)) {
                Some(group) => group.push(copy),
                None => groups.push(vec![copy]),
            }
        }
        groups
    }

    pub fn is_dead(&self) -> bool {
        self.copies.iter().all(|copy| copy.state == State::Dead)
    }
}

impl Compiled {
    pub fn is_like(&self, other: &Self) -> bool {
        (self.keys, &self.element_type, &self.state)
            == (other.keys, &other.element_type, &other.state)
    }

    pub fn signs_of(copies: &[&Self]) -> Signs {
        copies.iter().fold(Signs::default(), |signs, copy| signs.or(copy.signs))
    }

    pub fn unknown(&self) -> Option<&str> {
        if let State::Unknown(what) = &self.state { Some(what) } else { None }
    }

    /// The function, and if it is inlined there, the calls from the outside in.
    pub fn owner(&self) -> String {
        let mut owner = self.function.replace("go.shape.", "");
        for (index, call) in self.inlined_at.iter().rev().enumerate() {
            owner += if index == 0 { ", inlined at " } else { " through " };
            owner += call;
        }
        owner
    }

    /// What is called, as in `append of 2 × int (8 bytes)`.
    pub fn call(&self) -> String {
        let Keys { op, elem, add, .. } = self.keys;
        let Some(name) = self.element_type.as_ref().filter(|_| takes(op, Key::Elem)) else {
            return op.to_string();
        };
        let what = match add {
            None if op == Op::Append => format!("{name}..."),
            None | Some(1) => name.clone(),
            Some(count) => format!("{count} × {name}"),
        };
        let layout = elem.map_or(String::new(), |elem| format!(" ({})", in_bytes(elem)));
        format!("{op} of {what}{layout}")
    }
}

/// `16 bytes, pointers`
pub fn in_bytes(Elem { size, pointers }: Elem) -> String {
    let unit = if size == 1 { "byte" } else { "bytes" };
    format!("{size} {unit}{}", if pointers { ", pointers" } else { "" })
}

impl Keys {
    /// A query with these keys, if all are known.
    pub fn query(self) -> Option<Query> {
        let Self { op, add, .. } = self;
        let elem = Some(Element::Type(self.elem?)).filter(|_| takes(op, Key::Elem));
        let escape = Some(self.escape?).filter(|_| takes(op, Key::Escape));
        Some(Query { op, elem, add, escape, ..Query::EMPTY })
    }

    /// The query for a slice that starts empty, and gets `len` elements in this one call.
    pub fn query_for(self, len: usize) -> Option<Query> {
        let query = self.query()?;
        Some(if self.is_in_interface {
            Query { op: Op::Append, times: Some(len), ..query }
        } else if takes(self.op, Key::Add) {
            Query { add: Some(len), ..query }
        } else {
            Query { len: Some(len), ..query }
        })
    }

    /// Whether `go` has such a call. Other keys would give no capacity, and so never a difference.
    pub fn fit(self, go: Runtime) -> bool {
        self.query().is_some_and(|query| query.capacity(go).is_ok())
    }

    /// For an append, the first capacities of a slice that starts as nil. For the others, those of
    /// the [`SAMPLE_LENGTHS`].
    pub fn capacities(self, go: Runtime) -> Option<Vec<usize>> {
        if self.op != Op::Append {
            let capacity = |&len| self.query_for(len)?.capacity(go).ok();
            return SAMPLE_LENGTHS.iter().map(capacity).collect();
        }
        let mut capacities = Vec::new();
        let query = self.query()?;
        let add = self.add.unwrap_or(1);
        while add > 0 && capacities.len() < SHOWN_CAPACITIES {
            let times = Some(capacities.last().map_or(1, |cap| cap / add + 1));
            let Ok(cap) = (Query { times, ..query }).capacity(go) else { break };
            capacities.push(cap);
        }
        Some(capacities)
    }
}
