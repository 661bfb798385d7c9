//! The form of an append, from the marks that the compiler has put on it.
//!
//! The compiler's last step, `ssagen`, gives no buffer to an append that updates a slice in memory.
//! Of the others on one variable it gives the buffer to the first, or to all that are marked `UseBuf`.

use std::collections::{HashMap, HashSet};

use gogrow::Escape;

use super::function::Found;
use super::tree::{Identity, Position};

pub enum Form {
    Known(Escape),
    /// The form if the release and the element allow a buffer. Else it is `heap`.
    Buffered(Escape),
    /// It does not escape. `None` until, and unless, it is seen again after `walk`.
    Candidate(Option<Lowered>),
    /// gogrow cannot tell whether it gets a buffer, for this reason.
    Unclear(&'static str),
}

/// An append as the compiler's last step sees it.
pub struct Lowered {
    pub order: usize,
    pub is_loop_post: bool,
    /// The variable that is appended to. A field or any other expression has a buffer of its own.
    pub variable: Option<Identity>,
    pub is_moved: bool,
    pub keeps_cap: bool,
    pub assignment: Option<Assignment>,
}

/// The statement that stores an append's result.
pub struct Assignment {
    /// Its own, and then each call that it was inlined at.
    pub positions: Vec<Position>,
    /// Whether it reads as `s = append(s, ...)`.
    pub is_to_itself: bool,
    /// Whether the source is in memory, if its expression tells.
    pub is_in_memory: Option<bool>,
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
        let Some(assignment) = &append.assignment else { return Some(false) };
        let said = assignment.positions.last().and_then(|outermost| *self.0.get(outermost)?);
        match (assignment.positions.len(), assignment.is_to_itself) {
            (1, _) if said.is_some() => said,
            (_, true) => assignment.is_in_memory.or(said),
            (_, false) => Some(false),
        }
    }
}

/// Settles the appends of one function.
pub fn decide(function: &mut [Found], in_place: &InPlace) {
    let mut appends: Vec<(Lowered, &mut Form)> = Vec::new();
    for Found { form, .. } in function {
        if let Form::Candidate(lowered @ Some(_)) = form {
            appends.extend(lowered.take().map(|lowered| (lowered, form)));
        }
    }
    appends.sort_by_key(|(append, _)| append.order);
    let variables: Vec<Option<Identity>> =
        appends.iter().map(|(append, _)| append.variable).collect();
    let (mut served, mut in_doubt) = (HashSet::new(), HashSet::new());
    for (append, form) in appends {
        let variable = append.variable;
        let has_rivals =
            variable.is_some() && variables.iter().filter(|&&other| other == variable).count() > 1;
        *form = match in_place.updates(&append) {
            Some(true) => Form::Known(Escape::Heap),
            Some(false) if append.keeps_cap => Form::Buffered(Escape::MovedCapRead),
            Some(false) if served.contains(&variable) => Form::Known(Escape::Heap),
            Some(false) if in_doubt.contains(&variable) || (append.is_loop_post && has_rivals) => {
                in_doubt.insert(variable);
                Form::Unclear("which append to this variable gets its stack buffer")
            }
            Some(false) => {
                served.extend(variable.map(Some));
                Form::Buffered(if append.is_moved { Escape::Moved } else { Escape::Local })
            }
            None => {
                in_doubt.extend(variable.map(Some));
                Form::Unclear("whether the slice is updated in memory")
            }
        };
    }
}
