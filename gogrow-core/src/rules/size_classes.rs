//! A size-class table in the form that the rules compute on.

/// Every size class is a multiple of 2 to this power.
pub(super) const GRAIN_BITS: u32 = 3;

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

/// The sizes in which Go's allocator hands out memory: a list of fixed sizes, the size classes,
/// and whole pages for what is larger.
#[derive(PartialEq, Eq)]
pub struct SizeClasses {
    rows: &'static [SizeClass],
    /// The block for a request of `n` bytes stands at `(n - 1) >> GRAIN_BITS`. The length is a power of
    /// two.
    pub(super) blocks: &'static [u16],
    pub(super) page_size: u32,
}

impl SizeClasses {
    /// The classes, smallest first. Go's class 0, of size 0, is left out.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(tables::GO1_16.rows()[2].size, 24);
    /// ```
    pub const fn rows(&self) -> &'static [SizeClass] {
        self.rows
    }

    /// The bytes in a page.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(tables::GO1_16.page_size(), 8192);
    /// ```
    #[inline]
    pub const fn page_size(&self) -> u32 {
        self.page_size
    }

    /// The size of the largest class.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(tables::GO1_16.largest(), 32768);
    /// ```
    #[inline]
    pub const fn largest(&self) -> u16 {
        self.rows[self.rows.len() - 1].size
    }

    /// The class whose blocks have exactly `size` bytes, if there is one.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(tables::GO1_16.class_of_size(4864).map(|row| row.class), Some(45));
    /// ```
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

/// A table as one array for each column. A column that the table lacks is empty.
pub struct Columns<'table> {
    /// [`SizeClass::size`]
    pub sizes: &'table [u16],
    /// [`SizeClass::span`]
    pub spans: &'table [u32],
    /// [`SizeClass::objects`]
    pub objects: &'table [u32],
    /// [`SizeClass::tail_waste`]
    pub tail_waste: &'table [u32],
    /// [`SizeClass::max_waste`]
    pub max_waste: &'table [u32],
    /// [`SizeClass::min_align`]
    pub min_align: &'table [u32],
}

impl Columns<'_> {
    /// The row at `index`.
    #[inline]
    pub const fn row(&self, index: usize) -> SizeClass {
        const fn cell(column: &[u32], index: usize) -> Option<u32> {
            if index < column.len() { Some(column[index]) } else { None }
        }
        SizeClass {
            class: index as u32 + 1,
            size: self.sizes[index],
            span: or!(cell(self.spans, index), 0),
            objects: or!(cell(self.objects, index), 0),
            tail_waste: or!(cell(self.tail_waste, index), 0),
            max_waste: cell(self.max_waste, index),
            min_align: cell(self.min_align, index),
        }
    }

    /// All rows.
    pub const fn rows<const COUNT: usize>(&self) -> [SizeClass; COUNT] {
        let (mut rows, mut index) = ([self.row(0); COUNT], 1);
        while index < COUNT {
            rows[index] = self.row(index);
            index += 1;
        }
        rows
    }
}

/// The length of the array that [`fill_blocks`] fills.
#[inline]
pub const fn block_count(rows: &[SizeClass]) -> usize {
    (rows[rows.len() - 1].size as usize >> GRAIN_BITS).next_power_of_two()
}

/// Writes the class for each size of request, so that rounding is one look-up.
#[inline]
pub const fn fill_blocks(mut rows: &[SizeClass], blocks: &mut [u16]) {
    let mut filled = 0;
    while let [SizeClass { size, .. }, larger @ ..] = rows {
        let (size, end) = (*size, *size as usize >> GRAIN_BITS);
        assert!(
            end > filled && size.trailing_zeros() >= GRAIN_BITS,
            "size classes must be rising multiples of 8"
        );
        while filled < end {
            blocks[filled] = size;
            filled += 1;
        }
        rows = larger;
    }
}

/// A table from its rows and what [`fill_blocks`] makes of them.
#[inline]
pub const fn size_classes(
    rows: &'static [SizeClass],
    blocks: &'static [u16],
    page_size: u32,
) -> SizeClasses {
    assert!(page_size.is_power_of_two(), "the page size must be a power of two");
    SizeClasses { rows, blocks, page_size }
}
