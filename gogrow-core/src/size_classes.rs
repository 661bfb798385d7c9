//! A size-class table in the form that the rules compute on.

/// Every size class is a multiple of 2 to this power.
pub(crate) const GRAIN_BITS: u32 = 3;

/// One row of the comment table in Go's `sizeclasses.go`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeClass {
    /// `class`: the row's number, from 1.
    pub class: u32,
    /// `bytes/obj`: the size of a block.
    pub size: u16,
    /// `bytes/span`: the run of pages that Go cuts into such blocks.
    pub span: u32,
    /// `objects`: the blocks in a span.
    pub objects: u32,
    /// `tail waste`: the bytes left over in a span.
    pub tail_waste: u32,
    /// `max waste`, in hundredths of a percent. Go prints it from 1.10.
    pub max_waste: Option<u32>,
    /// `min align`, in bytes. Go prints it from 1.17.
    pub min_align: Option<u32>,
}

/// The block sizes of a Go allocator: its size classes, and its page size for what is larger.
#[derive(PartialEq, Eq)]
pub struct SizeClasses {
    rows: &'static [SizeClass],
    /// The block for a request of `n` bytes stands at `(n - 1) >> GRAIN_BITS`. The length is a power of
    /// two.
    pub(crate) blocks: &'static [u16],
    page_size: u32,
}

impl SizeClasses {
    /// For generated code. The parts must come from one `Table`, which has checked them.
    #[doc(hidden)]
    pub const fn from_parts(
        rows: &'static [SizeClass],
        blocks: &'static [u16],
        page_size: u32,
    ) -> Self {
        Self { rows, blocks, page_size }
    }

    /// The classes, smallest first. Go's class 0, of size 0, is left out.
    pub const fn rows(&self) -> &'static [SizeClass] {
        self.rows
    }

    /// The bytes in a page.
    #[inline]
    pub const fn page_size(&self) -> u32 {
        self.page_size
    }

    /// The size of the largest class.
    #[inline]
    pub const fn largest(&self) -> u16 {
        self.rows[self.rows.len() - 1].size
    }

    /// The class whose blocks have exactly `size` bytes.
    pub const fn class_of_size(&self, size: u64) -> Option<&'static SizeClass> {
        let mut rows = self.rows;
        while let [row, rest @ ..] = rows {
            if row.size as u64 == size {
                return Some(row);
            }
            rows = rest;
        }
        None
    }
}

impl core::fmt::Debug for SizeClasses {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{} size classes up to {} bytes", self.rows.len(), self.largest())
    }
}
