//! Where the steps of an explanation are written.

use crate::Runtime;
use crate::text::{Text, whole_characters};

/// Which steps reach the text.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    /// Each on an indented line of its own, after its label.
    All,
    /// The one at this index, without its label.
    Only(usize),
}

pub(crate) struct Notes<'buffer> {
    pub(super) go: Runtime,
    pub(super) text: Text<'buffer>,
    /// The label of the one step that was asked for.
    pub(super) label: Option<&'static str>,
    keep: Keep,
    started: usize,
}

impl<'buffer> Notes<'buffer> {
    pub(super) const fn new(go: Runtime, text: Text<'buffer>, keep: Keep) -> Self {
        Self { go, text, label: None, keep, started: 0 }
    }

    /// Starts a step, and returns the text to go on with it.
    pub const fn start(&mut self, label: &'static str) -> &mut Text<'buffer> {
        match self.keep {
            Keep::All => say!(&mut self.text, "\n  ", label, ":", padding(label)),
            Keep::Only(index) => {
                self.text.is_muted = index != self.started;
                if index == self.started {
                    self.label = Some(label);
                }
            }
        }
        self.started += 1;
        &mut self.text
    }
}

/// The spaces that line up the texts after their labels.
pub(super) const fn padding(label: &str) -> &'static str {
    whole_characters(b"         ".split_at(label.len()).1)
}
