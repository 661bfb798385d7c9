//! An append or a conversion in the user's source, and the ways in which it is compiled.

use std::path::PathBuf;

use gogrow::{Elem, Element, Escape, Op, Query, Runtime};
use gogrow_core::internal::{Key, keys_of};

use super::flow::Risks;
use super::tree::Position;

/// The lengths for which a conversion's capacities are shown.
pub const SAMPLE_LENGTHS: [usize; 4] = [0, 1, 10, 33];

const SHOWN_CAPACITIES: usize = 6;

pub struct Site {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
    /// The one that is not inlined comes first.
    pub copies: Vec<Compiled>,
}

/// One compiled copy of a site.
#[derive(Clone)]
pub struct Compiled {
    pub function: String,
    /// The calls that it was inlined at, from the inside out.
    pub inlined_at: Vec<Position>,
    pub element_type: Option<String>,
    pub keys: Keys,
    /// What gogrow cannot tell, if anything.
    pub unknown: Option<&'static str>,
    pub risks: Risks,
}

/// What decides the capacities.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Keys {
    pub op: Op,
    pub elem: Option<Elem>,
    pub escape: Option<Escape>,
    /// The values that an append lists.
    pub add: Option<usize>,
}

impl Site {
    pub fn place(&self) -> String {
        format!("{}:{}:{}", self.file.display(), self.line, self.column)
    }

    /// The first copy with each set of keys, and with the risks of all of them.
    pub fn distinct_copies(&self) -> Vec<Compiled> {
        let mut distinct: Vec<Compiled> = Vec::new();
        for copy in &self.copies {
            match distinct.iter_mut().find(|earlier| earlier.keys == copy.keys) {
                Some(earlier) => earlier.risks = earlier.risks.or(copy.risks),
                None => distinct.push(copy.clone()),
            }
        }
        distinct
    }
}

impl Compiled {
    /// The function, and the outermost call if it is inlined there.
    pub fn owner(&self) -> String {
        let function = self.function.replace("go.shape.", "");
        match self.inlined_at.last() {
            Some(call) => format!("{function}, inlined at {call}"),
            None => function,
        }
    }

    /// What is called, as in `append of 2 × int (8 bytes)`.
    pub fn call(&self) -> String {
        let Keys { op, elem, add, .. } = self.keys;
        let Some(name) = self.element_type.as_ref().filter(|_| op == Op::Append) else {
            return op.to_string();
        };
        let what = match add {
            None => format!("{name}..."),
            Some(1) => name.clone(),
            Some(count) => format!("{count} × {name}"),
        };
        let layout = elem.map_or(String::new(), |Elem { size, pointers }| {
            let unit = if size == 1 { "byte" } else { "bytes" };
            format!(" ({size} {unit}{})", if pointers { ", pointers" } else { "" })
        });
        format!("append of {what}{layout}")
    }
}

impl Keys {
    /// A query with these keys, if all are known.
    pub fn query(self) -> Option<Query> {
        let elem =
            Some(Element::Type(self.elem?)).filter(|_| keys_of(self.op).contains(&Key::Elem));
        Some(Query { op: self.op, elem, add: self.add, escape: Some(self.escape?), ..Query::EMPTY })
    }

    /// For an append, the first capacities of a slice that starts as nil. For a conversion, those of
    /// the [`SAMPLE_LENGTHS`].
    pub fn capacities(self, go: Runtime) -> Option<Vec<usize>> {
        let query = self.query()?;
        if self.op != Op::Append {
            return SAMPLE_LENGTHS
                .iter()
                .map(|&len| Query { len: Some(len), ..query }.capacity(go).ok())
                .collect();
        }
        let (mut capacities, add) = (Vec::new(), self.add.unwrap_or(1));
        while add > 0 && capacities.len() < SHOWN_CAPACITIES {
            let times = Some(capacities.last().map_or(1, |cap| cap / add + 1));
            let Ok(cap) = (Query { times, ..query }).capacity(go) else { break };
            capacities.push(cap);
        }
        Some(capacities)
    }
}
