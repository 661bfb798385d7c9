//! A question as the macros and the command put it: keys, some of them left out.

mod call;
mod op;

pub use call::Call;
use op::Keys;
pub use op::{Key, Op};

use crate::{Appends, Elem, Error, Escape, Runtime, Slice, Trace};

/// The value of the key `elem`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// A size in bytes, which leaves `pointers` open.
    Bytes(usize),
    /// A Go type, as [`Runtime::elem`] reads it.
    Type(Elem),
}

/// The keys of a macro call, as a value. `None` is a key that is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// The operation.
    pub op: Op,
    /// The element. Required where the operation takes it.
    pub elem: Option<Element>,
    /// Whether an element given in bytes holds pointers. Defaults to `false`.
    pub pointers: Option<bool>,
    /// The capacity before. Defaults to `len`, or 0.
    pub old: Option<usize>,
    /// The length before. Defaults to `old`.
    pub len: Option<usize>,
    /// The elements in one append. Defaults to 1.
    pub add: Option<usize>,
    /// The number of appends. Defaults to 1.
    pub times: Option<usize>,
    /// Where the slice goes. Defaults to [`Escape::Heap`].
    pub escape: Option<Escape>,
    /// For a maximum: the most elements that the slice ever holds.
    pub upto: Option<usize>,
}

/// `Option::unwrap_or`
macro_rules! or {
    ($option:expr, $default:expr) => {
        if let Some(value) = $option { value } else { $default }
    };
}

impl Query {
    /// An append with every key left out, to complete a query with `..Query::EMPTY`.
    pub const EMPTY: Self = Self {
        op: Op::Append,
        elem: None,
        pointers: None,
        old: None,
        len: None,
        add: None,
        times: None,
        escape: None,
        upto: None,
    };

    /// What `go_capacity!` gives.
    #[inline]
    pub const fn capacity(&self, go: Runtime) -> Result<usize, Error> {
        Ok(tri!(go.call(tri!(self.to_call()))).cap)
    }

    /// The steps behind what `go_growth!` gives.
    pub const fn trace(&self, go: Runtime) -> Result<Trace, Error> {
        match tri!(self.to_call()) {
            Call::Append(run) => go.trace(run),
            _ => Err(Error::NotARun(self.op)),
        }
    }

    /// Checks the keys and fills in their defaults.
    pub const fn to_call(&self) -> Result<Call, Error> {
        tri!(self.check_keys());
        let slice = match (self.len, self.old) {
            _ if self.upto.is_some() => return Err(Error::UptoNeedsMaximum),
            (None, Some(1..)) if self.times.is_some() => return Err(Error::TimesNeedsLen),
            (Some(len), Some(cap)) => Slice { len, cap },
            (Some(both), None) | (None, Some(both)) => Slice { len: both, cap: both },
            (None, None) => Slice::NIL,
        };
        let (elem, add, escape) =
            (self.element(), or!(self.add, 1), or!(self.escape, Escape::Heap));
        Ok(match self.op {
            Op::Append => {
                Call::Append(Appends { elem, start: slice, add, times: or!(self.times, 1), escape })
            }
            Op::SlicesGrow => Call::SlicesGrow(elem, slice, add),
            Op::SlicesClone => Call::SlicesClone(elem, slice.len),
            Op::StringToBytes => Call::StringToBytes(slice.len, escape),
            Op::StringToRunes => Call::StringToRunes(slice.len, escape),
            Op::BuilderGrow => Call::BuilderGrow(slice, add),
            Op::BufferGrow => Call::BufferGrow(slice, add),
            Op::BufferWrite => Call::BufferWrite(slice, add),
        })
    }

    /// Checks that the keys go together, without reading their numbers.
    pub const fn check_keys(&self) -> Result<(), Error> {
        const ELEM: u32 = Keys::of(&[Key::Elem]).0;
        const UPTO: u32 = Keys::of(&[Key::Upto]).0;
        const REPLACED_BY_UPTO: u32 = Keys::of(&[Key::Old, Key::Len, Key::Add, Key::Times]).0;

        let (given, taken) = (self.given().0, Keys::taken_by(self.op).0);
        if given & !taken != 0 {
            Err(Error::KeyNotTaken { key: Keys(given & !taken).first(), op: self.op })
        } else if taken & !given & ELEM != 0 {
            Err(Error::MissingElem)
        } else if given & UPTO != 0 && given & REPLACED_BY_UPTO != 0 {
            Err(Error::BesideUpto(Keys(given & REPLACED_BY_UPTO).first()))
        } else if let Self { elem: Some(Element::Type(_)), pointers: Some(_), .. } = self {
            Err(Error::PointersBesideType)
        } else {
            Ok(())
        }
    }

    /// The element, or bytes for an operation that takes none.
    #[inline]
    pub const fn element(&self) -> Elem {
        match self.elem {
            Some(Element::Bytes(size)) => Elem { size, pointers: or!(self.pointers, false) },
            Some(Element::Type(elem)) => elem,
            None => Elem::BYTE,
        }
    }

    /// Whether `pointers` is left out, and could be `true` on `go`.
    pub const fn leaves_pointers_open(&self, go: Runtime) -> bool {
        match (self.pointers, self.elem) {
            (None, Some(Element::Bytes(size @ 1..))) => {
                go.check_elem(Elem { size, pointers: true }).is_ok()
            }
            _ => false,
        }
    }

    /// If `escape` is left out, the values besides `heap` that it could have.
    pub const fn open_escapes(&self) -> &'static [Escape] {
        match (self.escape, self.op, or!(self.old, or!(self.len, 0))) {
            // From any start, the moved forms give no more than `heap` and `local` do.
            (None, Op::Append, _) if self.upto.is_some() => &[Escape::Local],
            (None, Op::Append, 0) => &[Escape::Local, Escape::Moved, Escape::MovedCapRead],
            (None, Op::Append, _) => &[Escape::Local, Escape::MovedCapRead],
            (None, Op::StringToBytes | Op::StringToRunes, _) => &[Escape::Local],
            _ => &[],
        }
    }

    #[inline]
    const fn given(&self) -> Keys {
        macro_rules! bits {
            ($($field:ident => $key:ident),+) => {
                $((if let Some(_) = self.$field { const { 1 << Key::$key as u32 } } else { 0 }))|+
            };
        }
        Keys(bits!(elem => Elem, pointers => Pointers, old => Old, len => Len, add => Add,
            times => Times, escape => Escape, upto => Upto))
    }
}
