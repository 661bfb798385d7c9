//! A query that asks about one call.

use super::arguments;
use crate::{Error, Query, Runtime, Slice};

/// An operation with its arguments, from [`Query::to_call`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call(pub(crate) Query);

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
        self.perform(call.0.op, tri!(arguments(&call.0, self.arch)))
    }
}
