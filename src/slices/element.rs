//! What a container must know about its element, and about Go.

use alloc::string::String;

use gogrow_core::internal::parse_go_type;

use super::Container;
use super::array::Array;
use crate::{GoType, Runtime};

/// A Rust type that stands for a Go type.
///
/// The numbers stand for Go's of the same width, `isize` and `usize` for `int` and `uint`, `char`
/// for `rune`, `String` for `string` and `()` for `struct{}`. Arrays and containers stand for
/// arrays and slices.
///
/// ```
/// use gogrow::slices::{GoElem, GoSlice};
///
/// #[derive(Clone)]
/// struct Entry(String, isize);
///
/// impl GoElem for Entry {
///     const GO_TYPE: gogrow::GoType = gogrow::go_type!("struct{ name string; id int }");
///     fn zero() -> Self {
///         Entry(String::new(), 0)
///     }
/// }
///
/// assert_eq!(GoSlice::<Entry>::nil().append(&vec![Entry::zero(); 32]).cap(), 37);
/// ```
pub trait GoElem: Clone {
    /// The Go type, whose size decides the capacities. That of the Rust type plays no part.
    const GO_TYPE: GoType;

    /// Go's zero value.
    fn zero() -> Self;
}

/// The release of Go and the architecture that a container follows.
///
/// ```
/// use gogrow::slices::{GoRuntime, GoVec};
///
/// struct Go117;
/// impl GoRuntime for Go117 {
///     const RUNTIME: gogrow::Runtime = gogrow::runtime(gogrow::Release::Go1_17, gogrow::Arch::Amd64);
/// }
///
/// assert_eq!(GoVec::<i64, Go117>::from_iter(0..1000).cap(), 1024);
/// ```
pub trait GoRuntime {
    /// That Go.
    const RUNTIME: Runtime;
}

/// Stands for [`DEFAULT`](crate::DEFAULT).
#[derive(Clone, Copy, Debug)]
pub struct DefaultGo;

impl GoRuntime for DefaultGo {
    const RUNTIME: Runtime = crate::DEFAULT;
}

const fn parsed(text: &str) -> GoType {
    match parse_go_type(text) {
        Ok(go_type) => go_type,
        Err(_) => panic!("no Go type"),
    }
}

macro_rules! twins {
    ($($rust:ty => $go:literal),+) => {$(
        impl GoElem for $rust {
            const GO_TYPE: GoType = parsed($go);

            #[inline]
            fn zero() -> Self {
                Self::default()
            }
        }
    )+};
}

twins! {
    i8 => "int8", i16 => "int16", i32 => "int32", i64 => "int64", isize => "int",
    u8 => "uint8", u16 => "uint16", u32 => "uint32", u64 => "uint64", usize => "uint",
    f32 => "float32", f64 => "float64", bool => "bool", char => "rune",
    String => "string", () => "struct{}"
}

impl<T: GoElem, const LEN: usize> GoElem for [T; LEN] {
    const GO_TYPE: GoType = T::GO_TYPE.array(LEN);

    fn zero() -> Self {
        core::array::from_fn(|_| T::zero())
    }
}

impl<T, G, A: Array<Item = T>> GoElem for Container<T, G, A>
where
    Self: Clone,
{
    const GO_TYPE: GoType = parsed("[]T");

    fn zero() -> Self {
        Self::nil()
    }
}
