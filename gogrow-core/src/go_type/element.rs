//! The element of a slice, from its Go type.

use super::{GoType, Layout};
use crate::rules::Runtime;
use crate::terms::{Elem, Error, TypeError};

/// # Elements
impl Runtime {
    /// The element for the text of a Go type, on this architecture.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.elem("string"), Ok(Elem { size: 16, pointers: true }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Layout::parse`].
    pub const fn elem(self, go_type: &str) -> Result<Elem, TypeError> {
        Ok(tri!(Layout::parse(go_type, self.arch)).elem())
    }

    /// The element for a [`GoType`], on this architecture.
    ///
    /// ```
    /// # use gogrow::*;
    /// let on_arm = DEFAULT.with_arch(Arch::Arm).elem_of(&go_type!("string"));
    /// assert_eq!(on_arm, Ok(Elem { size: 8, pointers: true }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`GoType::layout`].
    pub const fn elem_of(self, go_type: &GoType) -> Result<Elem, Error> {
        Ok(tri!(go_type.layout(self.arch)).elem())
    }
}
