//! The largest answer over all that a query leaves open.

use super::catalog::Catalog;
use super::open::{leaves_pointers_open, open_escapes};
use super::{arguments, check_keys, element};
use crate::rules::history::{CHANGED_IN, Part};
use crate::rules::stack_buffer::BUFFER_BYTES;
use crate::{
    Appends, Arch, Elem, Error, Escape, Op, Query, Release, Releases, Rule, Runtime, Slice,
};

impl Catalog {
    /// The largest answer over `releases`, or else over the project's own Go and every release
    /// that has the operation.
    pub const fn max_capacity(
        &self,
        query: &Query,
        releases: Option<Releases>,
        arch: Arch,
    ) -> Result<usize, Error> {
        let call = tri!(query.bounded_call(arch));
        let mut largest = 0;
        if releases.is_none() && self.own_table.is_some() && query.op.exists_in(self.release) {
            largest = tri!(query.max_on(&self.named_or_project(None, arch), call));
        }
        // A release that changes nothing that bears on the query answers as the one before.
        let Releases { first, last } = or!(releases, Releases::since(query.op.since()));
        let changed = self.changed_in() | CHANGED_IN[Part::Heap as usize] | query.also_changed_in();
        let mut remaining =
            (changed | (1 << first as u32)) & ((2 << last as u32) - (1 << first as u32));
        while remaining != 0 {
            let go = self.runtime(Release::ALL[remaining.trailing_zeros() as usize], arch);
            largest = max!(largest, tri!(query.max_on(&go, call)));
            remaining &= remaining - 1;
        }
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
    /// As [`capacity`](Self::capacity), if any of the calls that it covers fails.
    pub const fn max_capacity(&self, go: Runtime) -> Result<usize, Error> {
        self.max_on(&go, tri!(self.bounded_call(go.arch)))
    }

    /// The arguments, with `upto` as the length of a new slice.
    const fn bounded_call(&self, arch: Arch) -> Result<Appends, Error> {
        let Some(upto) = self.upto else { return arguments(self, arch) };
        tri!(check_keys(self));
        let (elem, escape) = (tri!(element(self, arch)), or!(self.escape, Escape::Heap));
        Ok(Appends { elem, start: Slice::NIL, add: upto, times: 1, escape })
    }

    /// A bit for each release whose changes beyond the heap bear on the bound.
    const fn also_changed_in(&self) -> u64 {
        match (self.op, self.upto, self.escape) {
            // The heap gives at least `upto`, which is more than any stack buffer holds.
            (Op::Append, Some(upto), _) if upto > BUFFER_BYTES => 0,
            (Op::Append, _, Some(Escape::Heap)) => 0,
            (Op::Append, ..) => CHANGED_IN[Part::Stack as usize],
            _ => CHANGED_IN[Part::Library as usize],
        }
    }

    const fn max_on(&self, go: &Runtime, call: Appends) -> Result<usize, Error> {
        let largest = tri!(self.max_over_escapes(go, call));
        if go.rules.has(Rule::PointerHeader) && leaves_pointers_open(self, go) {
            let elem = Elem { pointers: true, ..call.elem };
            return Ok(max!(largest, tri!(self.max_over_escapes(go, Appends { elem, ..call }))));
        }
        Ok(largest)
    }

    const fn max_over_escapes(&self, go: &Runtime, call: Appends) -> Result<usize, Error> {
        match (self.op, self.upto, self.escape) {
            (Op::Append, Some(upto), Some(escape)) => go.max_capacity_upto(call.elem, upto, escape),
            // A mix of forms gives no more than the heap or the whole buffer.
            (Op::Append, Some(upto), None) => {
                let on_heap = tri!(go.max_on_heap(call.elem, upto));
                let is_small = upto != 0 && upto <= BUFFER_BYTES;
                Ok(if is_small {
                    max!(on_heap, go.buffer_len(Escape::Local, call.elem))
                } else {
                    on_heap
                })
            }
            (Op::Append, None, None) => go.max_over_forms(call),
            // More input never gives less, once it has outgrown the array that a call starts with.
            (op, Some(_), _) => {
                let empty = tri!(go.perform(op, Appends { add: 0, ..call }));
                Ok(max!(empty.cap, tri!(go.perform(op, call)).cap))
            }
            (op, None, _) => {
                let (mut largest, mut escapes) =
                    (tri!(go.perform(op, call)).cap, open_escapes(self));
                while let [escape, others @ ..] = escapes {
                    let other = tri!(go.perform(op, Appends { escape: *escape, ..call }));
                    (largest, escapes) = (max!(largest, other.cap), others);
                }
                Ok(largest)
            }
        }
    }
}
