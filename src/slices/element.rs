//! What a container must know about its element, and about Go.

use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;

use gogrow_core::internal::parse_go_type;

use crate::{GoType, Runtime};

/// A Rust type that stands for a Go type.
///
/// | Go | Rust |
/// | --- | --- |
/// | `int`, `uint`, `rune`, other numbers, `bool` | `isize`, `usize`, `char`, those of the same width, `bool` |
/// | `string` | `Rc<str>`, `Arc<str>` or `&str`, which clone as cheaply as Go's, or `String` |
/// | `*T` | `Option<Rc<T>>` or `Option<Arc<T>>`, for a sized `T` |
/// | an interface | `Option<Rc<dyn Trait>>` or `Option<Arc<dyn Trait>>` |
/// | a struct, `struct{}` | a tuple of its fields, `()` |
/// | `[N]T`, `[]T` | `[T; N]`, a container |
///
/// For a type of your own, implement it:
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

    /// Whether it is a number or the like: its zero value is zero bytes, and its `Clone` a plain copy.
    #[doc(hidden)]
    const IS_SCALAR: bool = false;

    /// Go's zero value. It may be called for each read of an element that was never written, so it
    /// must hold nothing that a clone could change.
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

pub(super) const fn parsed(text: &str) -> GoType {
    match parse_go_type(text) {
        Ok(go_type) => go_type,
        Err(_) => panic!("no Go type"),
    }
}

macro_rules! twins {
    ($is_scalar:literal: $($rust:ty => $go:literal),+) => {$(
        impl GoElem for $rust {
            const GO_TYPE: GoType = parsed($go);
            const IS_SCALAR: bool = $is_scalar;

            fn zero() -> Self {
                Self::default()
            }
        }
    )+};
}

twins! {
    true: i8 => "int8", i16 => "int16", i32 => "int32", i64 => "int64", isize => "int",
    u8 => "uint8", u16 => "uint16", u32 => "uint32", u64 => "uint64", usize => "uint",
    f32 => "float32", f64 => "float64", bool => "bool", char => "rune", () => "struct{}"
}
twins!(false: String => "string", &str => "string", Rc<str> => "string");
#[cfg(target_has_atomic = "ptr")]
twins!(false: Arc<str> => "string");

macro_rules! pointer {
    ($pointer:ident) => {
        impl<T: ?Sized> GoElem for Option<$pointer<T>> {
            const GO_TYPE: GoType =
                parsed(if size_of::<&T>() == size_of::<usize>() { "*T" } else { "any" });

            fn zero() -> Self {
                None
            }
        }
    };
}

pointer!(Rc);
#[cfg(target_has_atomic = "ptr")]
pointer!(Arc);

impl<T: GoElem, const LEN: usize> GoElem for [T; LEN] {
    const GO_TYPE: GoType = T::GO_TYPE.array(LEN);

    fn zero() -> Self {
        core::array::from_fn(|_| T::zero())
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: GoElem, $($rest: GoElem),*> GoElem for ($first, $($rest,)*) {
            const GO_TYPE: GoType = GoType::struct_of(&[$first::GO_TYPE, $($rest::GO_TYPE),*]);

            fn zero() -> Self {
                ($first::zero(), $($rest::zero(),)*)
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
