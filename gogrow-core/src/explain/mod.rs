//! How Go reaches a number, in words.
//!
//! An explanation is the computation itself, run with somewhere to write its steps.

mod append;
pub mod assertion;
pub mod backing;
pub mod change;
mod notes;
mod rounding;

use core::fmt;

use notes::Keep;
pub(crate) use notes::Notes;

use crate::operations::Work;
use crate::query::arguments;
use crate::text::{LINE_SIZE, Text};
use crate::{Call, Runtime};

/// The derivation of a capacity. It displays as one line for each step, `label: text`.
#[derive(Clone, Copy, Debug)]
pub struct Explanation {
    go: Runtime,
    call: Call,
}

impl Runtime {
    /// How Go arrives at the answer to `call`. If the call fails, the one step is its error.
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
        (0..).map_while(move |index| {
            let mut buffer = [0; LINE_SIZE];
            let notes = self.write(Text::new(&mut buffer), Keep::Only(index));
            Some((notes.label?, StepText { explanation: self, index }))
        })
    }

    const fn write<'buffer>(&self, text: Text<'buffer>, keep: Keep) -> Notes<'buffer> {
        let mut notes = Notes::new(self.go, text, keep);
        match (self.go.call(self.call), arguments(&self.call.0, self.go.arch)) {
            (Err(error), _) | (_, Err(error)) => error.describe(notes.start("error")),
            // This repeats the call that has just succeeded.
            (_, Ok(call)) => _ = Work::new(self.go, Some(&mut notes)).perform(self.call.0.op, call),
        }
        notes
    }
}

/// The text of one step. With nowhere to store it, it is worked out again when it is shown.
struct StepText {
    explanation: Explanation,
    index: usize,
}

impl fmt::Display for StepText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = [0; LINE_SIZE];
        f.pad(self.explanation.write(Text::new(&mut buffer), Keep::Only(self.index)).text.as_str())
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps().enumerate().try_for_each(|(index, (label, text))| {
            let separator = if index == 0 { "" } else { "\n" };
            write!(f, "{separator}{label}:{}{text}", notes::padding(label))
        })
    }
}
