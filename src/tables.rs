//! Go's tables of size classes: the fixed sizes in which its allocator hands out memory.
//!
//! The build script generates them from the comment table in Go's `sizeclasses.go`. Each is named
//! after the first release that uses it. With `GOGROW_GOROOT` set there is also `CHECKOUT`. The
//! table in force is `gogrow::DEFAULT.size_classes()`.
//!
//! ```
//! use gogrow::tables::{GO1_9_ROWS, GO1_16_ROWS};
//!
//! assert_eq!((GO1_9_ROWS.len(), GO1_16_ROWS.len()), (66, 67));
//! assert_eq!((GO1_16_ROWS[2].size, GO1_16_ROWS[2].tail_waste), (24, 8));
//! ```

use crate::{Release, SizeClass, SizeClasses};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// The [`SizeClasses`] in a module that `gogrow tables --format rust` or `Table::to_rust` wrote.
///
/// ```
/// use gogrow::{Arch, Elem, Release, Runtime, Slice};
///
/// mod patched {
///     // A generated file has these arrays, with a value for every class.
///     pub const PAGE_SIZE: u32 = 8192;
///     pub const SIZES: [u16; 2] = [64, 32768];
///     pub const SPANS: [u32; 2] = [8192, 32768];
///     pub const OBJECTS: [u32; 2] = [128, 1];
///     pub const TAIL_WASTE: [u32; 2] = [0, 0];
/// }
///
/// const GO: Runtime = Runtime::new(Release::Go1_27, Arch::Amd64, &gogrow::size_classes!(patched));
/// assert_eq!(GO.append(Elem::BYTE, Slice::NIL, 1), Ok(Slice { len: 1, cap: 64 }));
/// ```
///
/// It is a compile error unless the sizes are multiples of 8 that never fall, and the page size is
/// a power of two.
#[macro_export]
macro_rules! size_classes {
    ($($module:ident)::+) => {
        const {
            // The tables of older releases lack these columns. The module's own hide them.
            #[allow(dead_code)]
            const MAX_WASTE: [u32; 0] = [];
            #[allow(dead_code)]
            const MIN_ALIGN: [u32; 0] = [];
            {
                use $($module)::+::*;
                const ROWS: [$crate::SizeClass; SIZES.len()] = $crate::__private::rows_of(
                    SIZES,
                    [&SPANS, &OBJECTS, &TAIL_WASTE, &MAX_WASTE, &MIN_ALIGN],
                );
                $crate::__private::size_classes(&ROWS, PAGE_SIZE)
            }
        }
    };
}
