//! What a container must know about its element, and about Go.

use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;

use gogrow_core::internal::parse_go_type;

use super::GoPointee;
use crate::{GoType, Runtime};

/// A Rust type that stands for a Go type.
///
/// Derive it for a struct. Numbers, strings, pointers, arrays, tuples and the containers have it
/// already; the porting guide has the table of what each stands for.
///
/// ```
/// use std::rc::Rc;
/// use gogrow::slices::{GoElem, GoSlice};
///
/// // type Entry struct{ name string; id int }
/// #[derive(Clone, GoElem)]
/// struct Entry {
///     name: Rc<str>,
///     id: isize,
/// }
///
/// assert_eq!(GoSlice::<Entry>::nil().append(&vec![Entry::zero(); 32]).cap(), 37);
/// ```
///
/// For any other type, implement it:
///
/// ```
/// use gogrow::slices::GoElem;
///
/// // type Color uint8; const (Red Color = iota; Green)
/// #[derive(Clone)]
/// enum Color {
///     Red,
///     Green,
/// }
///
/// impl GoElem for Color {
///     const GO_TYPE: gogrow::GoType = gogrow::go_type!("uint8");
///     fn zero() -> Self {
///         Color::Red
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "gogrow does not know which Go type `{Self}` stands for",
    label = "this is no `GoElem`",
    note = "for a struct of yours, add `#[derive(Clone, GoElem)]`; for another type of yours, implement `GoElem`",
    note = "for a slice use `GoSlice<T>`, for a pointer `Option<Rc<T>>`, and for a map `Option<Rc<RefCell<HashMap<K, V>>>>`"
)]
pub trait GoElem: Clone + NamesGoType {
    /// The Go type, whose size decides the capacities. That of the Rust type plays no part.
    const GO_TYPE: GoType;

    /// Whether it is a number or the like: its zero value is zero bytes, and its `Clone` a plain copy.
    #[doc(hidden)]
    const IS_SCALAR: bool = false;

    /// How `encoding/json` treats it.
    #[doc(hidden)]
    const KIND: Kind = Kind::Other;

    /// The number of a byte or a rune.
    #[doc(hidden)]
    fn code(&self) -> u32 {
        0
    }

    /// Go's zero value. It may be called for each read of an element that was never written, so it
    /// must hold nothing that a clone could change.
    fn zero() -> Self;
}

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Byte,
    Rune,
    /// Any other number, a `bool` or a string.
    Single,
    Other,
}

/// Lets the derive name [`GoType`] without knowing what the user calls this crate.
#[doc(hidden)]
pub trait NamesGoType {
    type __GoType;
}

impl<T> NamesGoType for T {
    type __GoType = GoType;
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
    ($items:tt for $($rust:ty => $go:literal),+) => {
        $(twins!($rust => $go $items);)+
    };
    ($rust:ty => $go:literal { $($item:item)* }) => {
        impl GoElem for $rust {
            const GO_TYPE: GoType = parsed($go);
            $($item)*

            fn zero() -> Self {
                Self::default()
            }
        }
    };
}

twins! {
    {
        const IS_SCALAR: bool = true;
        const KIND: Kind = Kind::Single;
    }
    for i8 => "int8", i16 => "int16", i32 => "int32", i64 => "int64", isize => "int",
        u16 => "uint16", u32 => "uint32", u64 => "uint64", usize => "uint",
        f32 => "float32", f64 => "float64", bool => "bool"
}
twins!(u8 => "byte" {
    const IS_SCALAR: bool = true;
    const KIND: Kind = Kind::Byte;

    fn code(&self) -> u32 {
        (*self).into()
    }
});
twins!(char => "rune" {
    const IS_SCALAR: bool = true;
    const KIND: Kind = Kind::Rune;

    fn code(&self) -> u32 {
        (*self).into()
    }
});
twins!(() => "struct{}" { const IS_SCALAR: bool = true; });
twins!({ const KIND: Kind = Kind::Single; } for String => "string", &str => "string", Rc<str> => "string");
#[cfg(target_has_atomic = "ptr")]
twins!(Arc<str> => "string" { const KIND: Kind = Kind::Single; });

macro_rules! pointer {
    ($pointer:ident) => {
        impl<T: GoPointee + ?Sized> GoElem for Option<$pointer<T>> {
            const GO_TYPE: GoType = T::POINTER_TYPE;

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
