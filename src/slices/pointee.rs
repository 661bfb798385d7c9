//! What a pointer to a Rust type stands for in Go.

use core::any::Any;
use core::error::Error;
use core::fmt::{Debug, Display};

use super::element::parsed;
use crate::GoType;

/// Says what `Option<Rc<Self>>` and `Option<Arc<Self>>` stand for in Go.
///
/// For every sized type and for `str`, that is a pointer. A `dyn` type could be an interface, which has
/// two words, or a `func`, which has one, so you must say. For an interface, one line does it:
///
/// ```
/// use std::rc::Rc;
/// use gogrow::slices::{GoPointee, GoSlice};
///
/// trait Shape {}
/// impl GoPointee for dyn Shape {}
///
/// let shapes: GoSlice<Option<Rc<dyn Shape>>> = (0..33).map(|_| None).collect();
/// assert_eq!(shapes.cap(), 71);
///
/// // For a func, box the closure.
/// let callbacks: GoSlice<Option<Rc<Box<dyn Fn()>>>> = (0..33).map(|_| None).collect();
/// assert_eq!(callbacks.cap(), 64);
/// ```
#[diagnostic::on_unimplemented(
    message = "gogrow cannot tell which Go type a pointer to `{Self}` stands for",
    label = "this needs `GoPointee`",
    note = "for an interface, add `impl GoPointee for {Self} {{}}`; for another crate's trait, first make a subtrait of your own",
    note = "for a `func`, box the closure, as in `Option<Rc<Box<dyn Fn()>>>`"
)]
pub trait GoPointee {
    /// The Go type of the pointer. The default is an interface.
    const POINTER_TYPE: GoType = parsed("any");
}

#[diagnostic::do_not_recommend]
impl<T> GoPointee for T {
    const POINTER_TYPE: GoType = parsed("*T");
}

#[diagnostic::do_not_recommend]
impl GoPointee for str {
    const POINTER_TYPE: GoType = parsed("*string");
}

/// Only this crate can implement it for the traits of the standard library.
macro_rules! interfaces {
    ($($name:ident),+) => {$(
        #[diagnostic::do_not_recommend]
        impl GoPointee for dyn $name + '_ {}
        #[diagnostic::do_not_recommend]
        impl GoPointee for dyn $name + Send + '_ {}
        #[diagnostic::do_not_recommend]
        impl GoPointee for dyn $name + Send + Sync + '_ {}
    )+};
}

interfaces!(Any, Debug, Display, Error);
