//! The largest answer over all that a query leaves open.

use super::{Arguments, Catalog, Query, arguments, check_keys, leaves_pointers_open, open_escapes};
use crate::rules::{Rule, Runtime};
use crate::terms::{Arch, Elem, Error, Escape, Op, Releases, Slice};

impl Catalog {
    /// The largest answer over `releases`, or else over every release that has the operation. Where
    /// the project's release is among them, its own table counts too.
    ///
    /// # Errors
    ///
    /// If [`Query::max_capacity`] fails on any of them.
    pub const fn max_capacity(
        &self,
        query: &Query,
        releases: Option<Releases>,
        arch: Arch,
    ) -> Result<usize, Error> {
        let call = tri!(query.longest_call(arch));
        let mut largest = 0;
        for_each!(&release in or!(releases, Releases::since(query.op.since())).as_slice() => {
            largest = max!(largest, tri!(query.max_on(self.runtime(release, arch), call)));
            if self.own_table.is_some() && release.minor() == self.release.minor() {
                largest = max!(largest, tri!(query.max_on(self.named_or_project(None, arch), call)));
            }
        });
        Ok(largest)
    }
}

impl Query {
    /// The largest capacity on `go`, over each value of `pointers` and each mix of forms that the
    /// query leaves open. This is where `upto` is allowed.
    ///
    /// ```
    /// # use gogrow::*;
    /// let query = Query { elem: Some(Element::Bytes(8)), times: Some(7), ..Query::EMPTY };
    /// assert_eq!((query.capacity(DEFAULT), query.max_capacity(DEFAULT)), (Ok(8), Ok(12)));
    /// ```
    ///
    /// # Errors
    ///
    /// If any of the calls that it covers fails.
    pub const fn max_capacity(&self, go: Runtime) -> Result<usize, Error> {
        self.max_on(go, tri!(self.longest_call(go.arch)))
    }

    /// The arguments, with `upto` as the length.
    const fn longest_call(&self, arch: Arch) -> Result<Arguments, Error> {
        let Some(upto) = self.upto else { return arguments(self, arch) };
        tri!(check_keys(self));
        arguments(&Self { len: Some(upto), upto: None, ..*self }, arch)
    }

    const fn max_on(&self, go: Runtime, call: Arguments) -> Result<usize, Error> {
        let largest = tri!(self.max_over_escapes(go, call));
        if go.rules.has(Rule::PointerHeader) && leaves_pointers_open(self, &go) {
            let elem = Elem { pointers: true, ..call.elem };
            return Ok(max!(largest, tri!(self.max_over_escapes(go, Arguments { elem, ..call }))));
        }
        Ok(largest)
    }

    const fn max_over_escapes(&self, go: Runtime, call: Arguments) -> Result<usize, Error> {
        match (self.op, self.upto, self.escape) {
            (Op::Append, Some(upto), Some(escape)) => go.max_capacity_upto(call.elem, upto, escape),
            // No mix of forms gives more than the heap or the whole buffer.
            (Op::Append, Some(upto), None) => {
                let in_buffer = if upto == 0 { 0 } else { go.buffer_len(Escape::Local, call.elem) };
                Ok(max!(in_buffer, tri!(go.max_capacity_upto(call.elem, upto, Escape::Heap))))
            }
            (Op::Append, None, None) => go.max_over_forms(call.run()),
            // More input never gives less, once it has outgrown the array that a call starts with.
            (_, Some(_), _) => {
                let empty = Arguments { slice: Slice::NIL, ..call };
                Ok(max!(tri!(empty.capacity(go)), tri!(call.capacity(go))))
            }
            (_, None, _) => {
                let mut largest = tri!(call.capacity(go));
                for_each!(&escape in open_escapes(self) => {
                    largest = max!(largest, tri!(Arguments { escape, ..call }.capacity(go)));
                });
                Ok(largest)
            }
        }
    }
}
