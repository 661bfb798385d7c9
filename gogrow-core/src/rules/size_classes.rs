//! A size-class table in the form that the rules compute on.

/// Every size class is a multiple of this.
const GRAIN: usize = 8;

/// The largest class that a table can have, in grains.
const GRAINS: usize = u16::MAX as usize / GRAIN;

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
    /// The class for a request of one grain, of two and so on, so that rounding is one look-up.
    by_grains: [u16; GRAINS],
    page_size: u32,
}

impl SizeClasses {
    /// The classes, smallest first. Go's class 0, of size 0, is left out.
    pub const fn rows(&self) -> &'static [SizeClass] {
        self.rows
    }

    /// The bytes in a page.
    pub const fn page_size(&self) -> u32 {
        self.page_size
    }

    /// The size of the largest class.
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
        for_each!(row in self.rows => {
            if row.size as u64 == size {
                return Some(row);
            }
        });
        None
    }

    /// Whether both have the same sizes and pages. The other columns decide no capacity.
    pub(crate) const fn has_sizes_of(&self, other: &Self) -> bool {
        if self.page_size != other.page_size || self.rows.len() != other.rows.len() {
            return false;
        }
        let mut index = 0;
        while index < self.rows.len() && self.rows[index].size == other.rows[index].size {
            index += 1;
        }
        index == self.rows.len()
    }

    /// The smallest class that holds `bytes`, which must be from 1 to the largest.
    #[inline]
    pub(super) const fn class_for(&self, bytes: u64) -> u64 {
        self.by_grains[(bytes as usize - 1) / GRAIN] as u64
    }
}

impl core::fmt::Debug for SizeClasses {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{} size classes up to {} bytes", self.rows.len(), self.largest())
    }
}

/// The table of these rows.
///
/// # Panics
///
/// If Go could not have it. In a `const`, that is a compile error.
pub const fn size_classes(rows: &'static [SizeClass], page_size: u32) -> SizeClasses {
    assert!(page_size.is_power_of_two(), "the page size must be a power of two");
    let mut by_grains = [0; GRAINS];
    let mut filled = 0;
    for_each!(&SizeClass { size, .. } in rows => {
        let grains = size as usize / GRAIN;
        assert!(
            grains >= max!(filled, 1) && size as usize % GRAIN == 0,
            "size classes must be multiples of 8 that never fall"
        );
        while filled < grains {
            by_grains[filled] = size;
            filled += 1;
        }
    });
    SizeClasses { rows, by_grains, page_size }
}

/// The rows of a table that is given as columns: the sizes, and the five after them in the order
/// of [`SizeClass`]. A column that the table lacks is empty.
pub const fn rows_of<const COUNT: usize>(
    sizes: [u16; COUNT],
    others: [&[u32]; 5],
) -> [SizeClass; COUNT] {
    let mut rows = [row_of(&sizes, others, 0); COUNT];
    let mut index = 1;
    while index < COUNT {
        rows[index] = row_of(&sizes, others, index);
        index += 1;
    }
    rows
}

/// One of [`rows_of`].
pub const fn row_of(sizes: &[u16], others: [&[u32]; 5], index: usize) -> SizeClass {
    const fn cell(column: &[u32], index: usize) -> Option<u32> {
        if index < column.len() { Some(column[index]) } else { None }
    }
    let [spans, objects, tail_waste, max_waste, min_align] = others;
    SizeClass {
        class: index as u32 + 1,
        size: sizes[index],
        span: or!(cell(spans, index), 0),
        objects: or!(cell(objects, index), 0),
        tail_waste: or!(cell(tail_waste, index), 0),
        max_waste: cell(max_waste, index),
        min_align: cell(min_align, index),
    }
}
