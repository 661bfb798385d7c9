//! How Go reaches a number, in words.

mod append;
mod assertion;
mod backing;
mod change;
mod library;
mod notes;
mod rounding;

use core::fmt;

pub use assertion::Assertion;
pub use backing::{Backing, backing};
pub use change::{Change, changes};
use notes::{LABEL_WIDTH, Notes};

use crate::query::Call;
use crate::rules::Runtime;
use crate::text::{MESSAGE_SIZE, Text};

/// The derivation of a capacity. It displays as one line for each step, `label: text`.
#[derive(Clone, Copy, Debug)]
pub struct Explanation {
    go: Runtime,
    call: Call,
}

/// # Why
impl Runtime {
    /// How Go arrives at the answer to `call`. If the call fails, the last step is its error.
    /// On the patched table of `GOGROW_GOROOT`, the first step says so.
    ///
    /// ```
    /// # use gogrow::*;
    /// let query = Query { elem: Some(Element::Bytes(8)), old: Some(300), ..Query::EMPTY };
    /// assert!(DEFAULT.explain(query.to_call()?).to_string().ends_with("4864 / 8 = 608"));
    /// # Ok::<(), Error>(())
    /// ```
    pub const fn explain(self, call: Call) -> Explanation {
        Explanation { go: self, call }
    }
}

impl Explanation {
    /// Each step, as its label and its text.
    ///
    /// ```
    /// # use gogrow::*;
    /// let query = Query { elem: Some(Element::Bytes(8)), old: Some(300), ..Query::EMPTY };
    /// let (label, text) = DEFAULT.explain(query.to_call()?).steps().nth(2).unwrap();
    /// assert_eq!((label, text.to_string().as_str()), ("wanted", "300 -> 567"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn steps(self) -> impl Iterator<Item = (&'static str, impl fmt::Display)> {
        let labels = self.write(&mut Text::new(&mut [0; MESSAGE_SIZE]), "").labels;
        let step = move |(line, label)| Some((label?, StepText { explanation: self, line }));
        (1..).zip(labels).map_while(step)
    }

    /// Writes each step on a new line, after `indent`.
    const fn write<'notes, 'buffer>(
        &self,
        text: &'notes mut Text<'buffer>,
        indent: &'static str,
    ) -> Notes<'notes, 'buffer> {
        let mut notes = Notes::new(self.go, text, indent);
        if self.go.is_patched {
            say!(notes.start("table"), "the size classes are patched, and not those that Go ");
            say!(notes.text, self.go.release.name(), " was published with");
        }
        match (self.go.call(self.call), self.call.0.plan(self.go)) {
            (Err(error), _) | (_, Err(error)) => error.describe(notes.start("error")),
            // Its steps have just been worked out, so none fails.
            (_, Ok(plan)) => _ = notes.plan(plan),
        }
        notes
    }

    fn with_text(&self, show: impl FnOnce(&str) -> fmt::Result) -> fmt::Result {
        show(self.write(&mut Text::new(&mut [0; MESSAGE_SIZE]), "").text.as_str())
    }
}

/// The text of one step. With nowhere to store it, it is worked out again when it is shown.
struct StepText {
    explanation: Explanation,
    line: usize,
}

impl fmt::Display for StepText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explanation
            .with_text(|text| f.pad(&text.lines().nth(self.line).ok_or(fmt::Error)?[LABEL_WIDTH..]))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| f.write_str(text.trim_start()))
    }
}
