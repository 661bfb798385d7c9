//! Rounding a request up to a block of the allocator.

use super::{Rule, Rules, SizeClasses};
use crate::terms::Arch;

const HEADER: u64 = 8;

/// Whether a block holds pointers, which can cost it a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// No pointers: what Go calls `noscan`.
    NoPointers,
    /// At least one pointer.
    Pointers,
}

/// The memory that Go allocates for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The bytes that elements can use.
    pub usable: u64,
    /// The bytes that the allocator keeps for its header: 0 or 8.
    pub header: u64,
    /// Whether the block is a run of whole pages, not a size class.
    pub paged: bool,
}

impl Block {
    /// No memory at all.
    pub const NONE: Self = Self { usable: 0, header: 0, paged: false };

    /// The bytes in the whole block.
    #[inline]
    pub const fn size(self) -> u64 {
        self.usable + self.header
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Rounding {
    pub classes: &'static SizeClasses,
    /// Requests of this size or more get whole pages.
    paged_from: u64,
    /// Requests above this size that hold pointers get a header.
    pub header_above: u64,
    /// A copy of the table's, so that it is a constant wherever the `Runtime` is one.
    page_size: u64,
}

impl Rounding {
    pub const fn of(rules: Rules, arch: Arch, classes: &'static SizeClasses) -> Self {
        let largest = classes.largest() as u64;
        let word = arch.word() as u64;
        let (paged_from, header_above) = if rules.has(Rule::PointerHeader) {
            // Without a header, one word must hold a pointer bit for each word of the block.
            (largest - HEADER + 1, word * word * 8)
        } else {
            (largest, u64::MAX)
        };
        Self { classes, paged_from, header_above, page_size: classes.page_size() as u64 }
    }

    /// Go's `roundupsize`, for `bytes` from 1 to 2^63.
    #[inline]
    pub const fn block(&self, bytes: u64, pointers: bool) -> Block {
        if bytes >= self.paged_from {
            let usable = bytes.div_ceil(self.page_size) * self.page_size;
            return Block { usable, header: 0, paged: true };
        }
        // Not `&&`, whose branch the processor would guess wrong where elements vary.
        let header = if pointers & (bytes > self.header_above) { HEADER } else { 0 };
        Block { usable: self.classes.class_for(bytes + header) - header, header, paged: false }
    }

    /// Whether a request gets a size class and no header, whatever it holds.
    #[inline]
    pub const fn is_plain(&self, bytes: u64) -> bool {
        bytes < self.paged_from && bytes <= self.header_above
    }
}
