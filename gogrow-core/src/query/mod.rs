//! A question as the macros and the command put it: keys, some of them left out.

pub mod advice;
mod call;
pub mod catalog;
pub mod comparison;
pub mod key;
mod maximum;
pub mod open;

pub use call::Call;
use key::{Key, Keys};

use crate::operations::growths::Replay;
use crate::{Appends, Arch, Elem, Error, Escape, GoType, Op, Runtime, Slice, Trace};

/// The value of the key `elem`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a `const fn` cannot box")]
pub enum Element {
    /// A size in bytes, which leaves `pointers` open.
    Bytes(usize),
    /// A Go type on the one architecture that the query is for, as [`Runtime::elem`] gives it.
    Type(Elem),
    /// A Go type on each architecture that it knows.
    GoType(GoType),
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
    /// The length before, which defaults to `old`, or the length of a new slice.
    pub len: Option<usize>,
    /// The elements in one append. Defaults to 1.
    pub add: Option<usize>,
    /// The number of appends. Defaults to 1.
    pub times: Option<usize>,
    /// The form that the compiler chose. Defaults to [`Escape::Heap`].
    pub escape: Option<Escape>,
    /// For a maximum: the most elements that the slice ever holds.
    pub upto: Option<usize>,
}

const ELEM: u32 = 1 << Key::Elem as u32;
const OLD: u32 = 1 << Key::Old as u32;
const UPTO: u32 = 1 << Key::Upto as u32;
const REPLACED_BY_UPTO: u32 =
    OLD | (1 << Key::Len as u32) | (1 << Key::Add as u32) | (1 << Key::Times as u32);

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
    ///
    /// ```
    /// # use gogrow::*;
    /// let elem = Some(Element::GoType(go_type!("string")));
    /// assert_eq!(Query { elem, old: Some(300), ..Query::EMPTY }.capacity(DEFAULT), Ok(591));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`to_call`](Self::to_call) and [`Runtime::call`].
    pub const fn capacity(&self, go: Runtime) -> Result<usize, Error> {
        Ok(tri!(go.perform(self.op, tri!(arguments(self, go.arch)))).cap)
    }

    /// The steps behind what `go_growth!` gives.
    ///
    /// ```
    /// # use gogrow::*;
    /// let query = Query { elem: Some(Element::Bytes(8)), times: Some(5), ..Query::EMPTY };
    /// assert!(query.trace(DEFAULT)?.map(|step| step.cap).eq([1, 2, 4, 8]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`capacity`](Self::capacity), and [`Error::NotARun`] if `op` grows at most once.
    pub const fn trace(&self, go: Runtime) -> Result<Trace, Error> {
        let run = tri!(arguments(self, go.arch));
        match self.op {
            Op::Append => go.trace(run),
            op if op.loops() => Replay::trace(go, op, run),
            op => Err(Error::NotARun(op)),
        }
    }

    /// The query as one call, for [`Runtime::call`] and [`Runtime::explain`].
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(Query::EMPTY.to_call(), Err(Error::MissingElem));
    /// ```
    ///
    /// # Errors
    ///
    /// If a key is missing, is not taken by `op`, or does not go with another.
    pub const fn to_call(&self) -> Result<Call, Error> {
        tri!(self.start());
        Ok(Call(*self))
    }

    /// Checks the keys, and gives the slice that they describe.
    const fn start(&self) -> Result<Slice, Error> {
        tri!(check_keys(self));
        Ok(match (self.len, self.old, self.times, self.upto) {
            (.., Some(_)) => return Err(Error::UptoNeedsMaximum),
            (None, Some(1..), Some(_), _) => return Err(Error::TimesNeedsLen),
            (Some(len), Some(cap), ..) => Slice { len, cap },
            (Some(both), None, ..) | (None, Some(both), ..) => Slice { len: both, cap: both },
            (None, None, ..) => Slice::NIL,
        })
    }
}

/// Checks the keys and fills in their defaults.
pub const fn arguments(query: &Query, arch: Arch) -> Result<Appends, Error> {
    let (start, elem) = (tri!(query.start()), tri!(element(query, arch)));
    let (start, add) = match query.op.key_set().0 & OLD {
        0 => (Slice::NIL, start.len),
        _ => (start, or!(query.add, 1)),
    };
    let (times, escape) = (or!(query.times, 1), or!(query.escape, Escape::Heap));
    Ok(Appends { elem, start, add, times, escape })
}

/// Checks that the keys go together, without reading their numbers.
pub const fn check_keys(query: &Query) -> Result<(), Error> {
    let (given, taken) = (Keys::given(query).0, query.op.key_set().0);
    if given & !taken != 0 {
        Err(Error::KeyNotTaken { key: Keys(given & !taken).first_name(), op: query.op })
    } else if taken & !given & ELEM != 0 {
        Err(Error::MissingElem)
    } else if given & UPTO != 0 && given & REPLACED_BY_UPTO != 0 {
        Err(Error::BesideUpto(Keys(given & REPLACED_BY_UPTO).first_name()))
    } else if let Query {
        elem: Some(Element::Type(_) | Element::GoType(_)),
        pointers: Some(_),
        ..
    } = query
    {
        Err(Error::PointersBesideType)
    } else {
        Ok(())
    }
}

/// The query's element, or bytes for an operation that takes none.
pub const fn element(query: &Query, arch: Arch) -> Result<Elem, Error> {
    Ok(match &query.elem {
        Some(Element::Bytes(size)) => Elem { size: *size, pointers: or!(query.pointers, false) },
        Some(Element::Type(elem)) => *elem,
        Some(Element::GoType(go_type)) => tri!(go_type.layout(arch)).elem(),
        None => Elem::BYTE,
    })
}
