//! A table that was read at run time, and the form that the rules compute on.

use gogrow_core::internal::size_classes;

use crate::{SizeClasses, Table};

impl Table {
    /// The form that [`Runtime::new`](crate::Runtime::new) takes. Its memory, about 18 KiB, is
    /// never freed, so that a `Runtime` needs no lifetime.
    pub fn leak(self) -> &'static SizeClasses {
        Box::leak(Box::new(size_classes(self.rows.leak(), self.page_size)))
    }
}

impl From<&SizeClasses> for Table {
    fn from(classes: &SizeClasses) -> Self {
        Self { rows: classes.rows().to_vec(), page_size: classes.page_size() }
    }
}
