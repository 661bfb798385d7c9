//! How Go reaches a number, in words.
//!
//! Every figure here is read from the functions that compute the answer.

mod append;
mod assertion;
mod backing;
mod change;
mod library;

pub use assertion::Assertion;
pub use backing::Backing;
pub use change::Change;

use crate::text::{Text, whole_characters};
use crate::{Block, Call, Elem, Error, Rule, Runtime};

/// Room for the longest message: an assertion on which every release differs.
pub const MESSAGE_SIZE: usize = 16 * 1024;

/// The derivation of a capacity. It displays as one line for each step, `label: text`.
#[derive(Clone, Copy, Debug)]
pub struct Explanation {
    go: Runtime,
    call: Call,
}

impl Runtime {
    /// How Go arrives at the answer to `call`.
    #[inline]
    pub const fn explain(self, call: Call) -> Explanation {
        Explanation { go: self, call }
    }
}

impl Explanation {
    const fn describe(self, indent: &'static str, text: &mut Text) {
        let mut lines = Lines { go: self.go, indent, text };
        if let Err(error) = lines.call(self.call) {
            error.describe(lines.start("error"));
        }
    }
}

impl core::fmt::Display for Explanation {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut buffer = [0; 2048];
        let mut text = Text::new(&mut buffer);
        self.describe("", &mut text);
        f.write_str(text.as_str().trim_start())
    }
}

/// Writes the lines of a derivation.
struct Lines<'text, 'buffer> {
    go: Runtime,
    indent: &'static str,
    text: &'text mut Text<'buffer>,
}

impl<'buffer> Lines<'_, 'buffer> {
    /// Starts a line, and returns the text to go on with it.
    const fn start(&mut self, label: &str) -> &mut Text<'buffer> {
        let padding = whole_characters(b"         ".split_at(label.len()).1);
        say!(self.text, "\n", self.indent, label, ":", padding);
        self.text
    }

    const fn call(&mut self, call: Call) -> Result<(), Error> {
        let cap = tri!(self.go.call(call)).cap;
        match call {
            Call::Append(run) => self.run(run),
            Call::SlicesGrow(elem, slice, add) => self.slices_grow(elem, slice, add),
            Call::SlicesClone(elem, len) => self.slices_clone(elem, len),
            Call::StringToBytes(len, escape) => self.conversion(Elem::BYTE, len, escape, cap),
            Call::StringToRunes(len, escape) => self.conversion(Elem::RUNE, len, escape, cap),
            Call::BuilderGrow(slice, add) => {
                self.request(tri!(self.go.builder_request(slice, add)), slice, add, cap)
            }
            Call::BufferGrow(slice, add) | Call::BufferWrite(slice, add) => {
                self.request(tri!(self.go.buffer_request(slice, add)), slice, add, cap)
            }
        }
    }

    /// From `count` elements, through their block, to the capacity.
    const fn rounding(&mut self, elem: Elem, count: u64) -> Result<(), Error> {
        let block = tri!(self.go.allocate(elem, count));
        let cap = tri!(self.go.capacity_of(block, elem));
        let bytes = count * elem.size as u64;
        self.start("bytes");
        say!(self.text, count, " * ", elem.size, " = ", bytes);
        if elem.pointers {
            self.header(bytes, block);
        }
        self.block(block);
        self.start("capacity");
        if block.header == 0 {
            say!(self.text, block.usable);
        } else {
            say!(self.text, "(", block.size(), " - ", block.header, ")");
        }
        let remainder = block.usable % elem.size as u64;
        say!(
            self.text,
            " / ",
            elem.size,
            " = ",
            cap,
            if remainder == 0 { "" } else { ", rounded down" }
        );
        Ok(())
    }

    const fn header(&mut self, bytes: u64, block: Block) {
        let above = self.go.rounding.header_above as u64;
        self.start("header");
        if block.header != 0 {
            say!(self.text, "pointers in more than ", above, " bytes need one: ");
            say!(self.text, bytes, " + ", block.header, " = ", bytes + block.header);
        } else if !self.go.release().has(Rule::PointerHeader) {
            say!(self.text, "none before Go ", Rule::PointerHeader.since().name());
        } else if block.paged {
            say!(self.text, "none on whole pages");
        } else {
            say!(self.text, "none up to ", above, " bytes");
        }
    }

    const fn block(&mut self, block: Block) {
        let classes = self.go.size_classes();
        self.start("block");
        if block.paged {
            let page = classes.page_size() as u64;
            say!(self.text, block.size() / page, " pages of ", page, " = ", block.size(), " bytes");
        } else if let Some(class) = classes.class_of_size(block.size()) {
            say!(self.text, "size class ", class.class as u64, ", of ", block.size(), " bytes");
        } else {
            say!(self.text, "none");
        }
    }
}
