//! A question as the macros and the command put it: keys, some of them left out.

mod advice;
mod arguments;
mod catalog;
mod comparison;
mod field;
mod maximum;
mod open;

pub use advice::{Advice, blame};
pub use arguments::{Arguments, arguments, check_keys, element};
pub use catalog::{Catalog, EveryGo, GoIndex, go_index};
pub use comparison::{Comparison, Group, Measure, answer};
pub use field::{Value, get};
pub use open::{leaves_pointers_open, open_escapes};

use crate::go_type::GoType;
use crate::operations::{Plan, Trace};
use crate::rules::Runtime;
use crate::terms::{Elem, Error, Escape, Op, Slice};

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

/// An operation with its arguments, from [`Query::to_call`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call(pub(crate) Query);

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
        Ok(tri!(tri!(self.plan(go)).slice()).cap)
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
        let arguments = tri!(arguments(self, go.arch));
        if !self.op.loops() {
            return Err(Error::NotARun(self.op));
        }
        tri!(arguments.plan(go)).trace()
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

    pub(crate) const fn plan(&self, go: Runtime) -> Result<Plan, Error> {
        tri!(arguments(self, go.arch)).plan(go)
    }
}

/// # A query's call
impl Runtime {
    /// The slice that `call` leaves.
    ///
    /// ```
    /// # use gogrow::*;
    /// let call = Query { op: Op::ReadAll, len: Some(1000), ..Query::EMPTY }.to_call()?;
    /// assert_eq!(DEFAULT.call(call)?, Slice { len: 1000, cap: 1024 });
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As the method for its operation, and as [`elem_of`](Self::elem_of).
    pub const fn call(self, call: Call) -> Result<Slice, Error> {
        tri!(call.0.plan(self)).slice()
    }
}
