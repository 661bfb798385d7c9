//! The size-class tables, which the build script generates from Go's comment table.
//!
//! Each is named after the first release that uses it. With `GOGROW_GOROOT` set there is also
//! `CHECKOUT`. The table in force is `gogrow::DEFAULT.size_classes()`.
//!
//! ```
//! use gogrow::tables::{GO1_9_ROWS, GO1_16_ROWS};
//!
//! assert_eq!((GO1_9_ROWS.len(), GO1_16_ROWS.len()), (66, 67));
//! assert_eq!((GO1_16_ROWS[2].size, GO1_16_ROWS[2].tail_waste), (24, 8));
//! ```

use crate::{Release, SizeClass, SizeClasses, TableSource};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));
