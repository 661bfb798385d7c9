//! Where the steps of an explanation are written.

use crate::rules::Runtime;
use crate::text::{Text, whole_characters};

/// The room for a label with its colon, so that the texts line up.
pub const LABEL_WIDTH: usize = 10;

/// More steps than any explanation has.
const MAX_STEPS: usize = 32;

pub struct Notes<'notes, 'buffer> {
    pub go: Runtime,
    pub text: &'notes mut Text<'buffer>,
    pub labels: [Option<&'static str>; MAX_STEPS],
    steps: usize,
    indent: &'static str,
}

impl<'notes, 'buffer> Notes<'notes, 'buffer> {
    pub const fn new(go: Runtime, text: &'notes mut Text<'buffer>, indent: &'static str) -> Self {
        Self { go, text, labels: [None; MAX_STEPS], steps: 0, indent }
    }

    /// Starts a step, and returns the text to go on with it.
    pub const fn start(&mut self, label: &'static str) -> &mut Text<'buffer> {
        self.labels[self.steps] = Some(label);
        self.steps += 1;
        let padding = whole_characters([b' '; LABEL_WIDTH].split_at(label.len() + ":".len()).1);
        say!(self.text, "\n", self.indent, label, ":", padding);
        self.text
    }
}
