//! The steps from a number of elements, through their block, to a capacity.

use super::Notes;
use crate::rules::{Block, Rule};
use crate::terms::{Elem, Error};

impl Notes<'_, '_> {
    pub const fn rounding(&mut self, elem: Elem, count: u64) -> Result<(), Error> {
        let block = tri!(self.go.allocate(elem, count));
        let cap = tri!(self.go.capacity_of(block, elem));
        let bytes = count * elem.size as u64;
        say!(self.start("bytes"), count, " * ", elem.size, " = ", bytes);
        if elem.pointers {
            self.header(bytes, block);
        }
        self.block(block);
        let text = self.start("capacity");
        if block.header == 0 {
            say!(text, block.usable);
        } else {
            say!(text, "(", block.size(), " - ", block.header, ")");
        }
        let remark = if block.usable % elem.size as u64 == 0 { "" } else { ", rounded down" };
        say!(text, " / ", elem.size, " = ", cap, remark);
        Ok(())
    }

    /// The memory behind a capacity that no growth has chosen, such as that of a `make`.
    pub const fn array(&mut self, elem: Elem, cap: usize) {
        let Ok(block @ Block { usable: 1.., .. }) = self.go.allocate(elem, cap as u64) else {
            return;
        };
        let bytes = cap as u64 * elem.size as u64;
        say!(self.start("array"), "on the heap, this capacity takes ");
        say!(self.text, cap, " * ", elem.size, " = ", bytes, " bytes");
        if elem.pointers {
            self.header(bytes, block);
        }
        self.block(block);
    }

    const fn header(&mut self, bytes: u64, block: Block) {
        let release = self.go.release;
        let above = self.go.rounding.header_above;
        let text = self.start("header");
        if block.header != 0 {
            say!(text, "pointers in more than ", above, " bytes need one: ");
            say!(text, bytes, " + ", block.header, " = ", bytes + block.header);
        } else if !release.has(Rule::PointerHeader) {
            say!(text, "none before Go ", Rule::PointerHeader.since().name());
        } else if block.paged {
            say!(text, "none on whole pages");
        } else {
            say!(text, "none up to ", above, " bytes");
        }
    }

    const fn block(&mut self, block: Block) {
        let classes = self.go.size_classes();
        let text = self.start("block");
        if block.paged {
            let page = classes.page_size() as u64;
            say!(text, block.size() / page, " pages of ", page, " = ", block.size(), " bytes");
        } else if let Some(class) = classes.class_of_size(block.size()) {
            say!(text, "size class ", class.class as u64, ", of ", block.size(), " bytes");
        } else {
            say!(text, "none");
        }
    }
}
