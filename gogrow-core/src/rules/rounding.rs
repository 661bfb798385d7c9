//! Rounding a request up to a block of the allocator.

use super::history::Rules;
use super::size_classes::GRAIN_BITS;
use crate::{Rule, SizeClasses};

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
    ///
    /// ```
    /// # use gogrow::*;
    /// let pointer = Elem { size: 8, pointers: true };
    /// let block = DEFAULT.growslice(pointer, Slice::NIL, 128)?.block;
    /// assert_eq!((block.usable, block.size()), (1144, 1152));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub const fn size(self) -> u64 {
        self.usable + self.header
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Rounding {
    blocks: &'static [u16],
    /// Keeps the index of a paged request in bounds, without a check.
    index_mask: usize,
    /// Requests of this size or more get whole pages.
    paged_from: i64,
    /// Requests above this size that hold pointers get a header.
    pub header_above: i64,
    /// Requests up to this size get a size class, and never a header.
    pub plain_up_to: u64,
    page_mask: u64,
}

impl Rounding {
    #[inline]
    pub const fn of(rules: Rules, word: usize, classes: &SizeClasses) -> Self {
        let largest = classes.largest() as i64;
        let word = word as i64;
        // Without a header, one word must hold a pointer bit for each word of the block.
        let bitmap_limit = word * word * 8;
        let (paged_from, header_above) = if rules.has(Rule::PointerHeader) {
            (largest - HEADER as i64 + 1, bitmap_limit)
        } else {
            (largest, i64::MAX)
        };
        let page_mask = classes.page_size as u64 - 1;
        Self {
            blocks: classes.blocks,
            index_mask: classes.blocks.len() - 1,
            paged_from,
            header_above,
            plain_up_to: min!(bitmap_limit, paged_from - 1) as u64,
            page_mask,
        }
    }

    /// The smallest size class that holds `bytes`. Above the largest, it is just some number.
    #[inline(always)]
    pub const fn class_for(&self, bytes: u64) -> u64 {
        self.blocks[((bytes - 1) >> GRAIN_BITS) as usize & self.index_mask] as u64
    }

    /// The block for `bytes`, which must be above 0 and below 2^63.
    #[inline(always)]
    pub const fn block(&self, bytes: u64, pointers: bool) -> Block {
        // A sign bit spread into a mask. With `if`, the table is read behind a branch that
        // mispredicts.
        let classed = ((bytes as i64 - self.paged_from) >> 63) as u64;
        let header = if bytes as i64 > self.header_above { pointers as u64 * HEADER } else { 0 };
        let in_class = (self.class_for(bytes + header) as i64 - header as i64) as u64;
        let in_pages = ((bytes - 1) | self.page_mask) + 1;
        Block {
            usable: in_pages ^ ((in_pages ^ in_class) & classed),
            header: header & classed,
            paged: classed == 0,
        }
    }
}
