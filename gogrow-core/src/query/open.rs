//! What the keys that a query leaves out could be.

use super::{Element, Query};
use crate::rules::Runtime;
use crate::terms::{Elem, Escape, Op, escapes_of};

/// Whether `pointers` is left out, and could be `true` on `go`.
pub const fn leaves_pointers_open(query: &Query, go: &Runtime) -> bool {
    match query {
        Query { pointers: None, elem: Some(Element::Bytes(size @ 1..)), .. } => {
            go.has_elem(Elem { size: *size, pointers: true })
        }
        _ => false,
    }
}

/// If `escape` is left out, the values besides `heap` that it could have.
pub const fn open_escapes(query: &Query) -> &'static [Escape] {
    match (query.escape, query.op, or!(query.old, or!(query.len, 0))) {
        (Some(_), ..) => &[],
        (None, Op::Append, 1..) => &[Escape::Local, Escape::MovedCapRead],
        (None, op, _) => escapes_of(op).split_at(1).1,
    }
}
