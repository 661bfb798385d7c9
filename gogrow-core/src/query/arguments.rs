//! Checking a query's keys, and handing their values to its operation.

use super::{Element, Query};
use crate::operations::Plan;
use crate::rules::{Appends, Runtime};
use crate::terms::{Arch, Elem, Error, Escape, Key, Op, Slice, takes};

/// A query with each default filled in.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "these are the keys")]
pub struct Arguments {
    pub op: Op,
    pub elem: Elem,
    /// `len` and `old`.
    pub slice: Slice,
    pub add: usize,
    pub times: usize,
    pub escape: Escape,
}

impl Arguments {
    pub(super) const fn plan(self, go: Runtime) -> Result<Plan, Error> {
        let Self { op, elem, slice, add, escape, .. } = self;
        match op {
            Op::Append => Plan::appends(go, self.run()),
            Op::SlicesGrow => Plan::slices_grow(go, self.run()),
            Op::SlicesInsert => Plan::slices_insert(go, self.run()),
            Op::SlicesClone | Op::SlicesConcat | Op::BytesClone => {
                Plan::copy(go, op, elem, slice.len)
            }
            Op::BuilderGrow => Plan::builder_grow(go, slice, add),
            Op::BufferGrow => Plan::buffer_grow(go, slice, add),
            Op::BufferWrite => Plan::buffer_writes(go, self.run()),
            Op::BufferReadFrom => Plan::buffer_read_from(go, slice, add),
            Op::ReadAll => Plan::read_all(go, slice.len),
            Op::ReadFile => Plan::read_file(go, slice.len),
            Op::JsonUnmarshal => Plan::json_unmarshal(go, elem, slice.len),
            Op::JsonBase64 => Plan::json_base64(go, slice.len),
            Op::ReflectAppend => Plan::reflect_append(go, self.run()),
            Op::StringToBytes
            | Op::StringToRunes
            | Op::ConcatToBytes
            | Op::ConstantToBytes
            | Op::ConstantToRunes => Plan::conversion(go, op, slice.len, escape),
        }
    }

    pub(super) const fn capacity(self, go: Runtime) -> Result<usize, Error> {
        Ok(tri!(tri!(self.plan(go)).slice()).cap)
    }

    pub(super) const fn run(self) -> Appends {
        let Self { elem, slice, add, times, escape, .. } = self;
        Appends { elem, start: slice, add, times, escape }
    }
}

impl Query {
    /// Checks the keys, and gives the slice that they describe.
    pub(super) const fn start(&self) -> Result<Slice, Error> {
        tri!(check_keys(self));
        Ok(match (self.len, self.old, self.times, self.upto) {
            (.., Some(_)) => return Err(Error::UptoNeedsMaximum),
            (None, Some(1..), Some(_), _) => return Err(Error::TimesNeedsLen),
            (Some(len), Some(cap), ..) => Slice { len, cap },
            (Some(both), None, ..) | (None, Some(both), ..) => Slice::full(both),
            (None, None, ..) => Slice::NIL,
        })
    }
}

/// Checks the keys and fills in their defaults.
///
/// # Errors
///
/// As [`Query::to_call`] and [`element`].
pub const fn arguments(query: &Query, arch: Arch) -> Result<Arguments, Error> {
    let slice = tri!(query.start());
    let elem = tri!(element(query, arch));
    let add = or!(query.add, 1);
    let times = or!(query.times, 1);
    Ok(Arguments { op: query.op, elem, slice, add, times, escape: or!(query.escape, Escape::Heap) })
}

/// Checks that the keys go together, without reading their numbers.
///
/// # Errors
///
/// If a key is missing, is not taken by `op`, or does not go with another.
pub const fn check_keys(query: &Query) -> Result<(), Error> {
    let Query { op, elem, pointers, len, old, add, times, escape, upto } = query;
    let given = [
        (Key::Elem, elem.is_some()),
        (Key::Pointers, pointers.is_some()),
        (Key::Len, len.is_some()),
        (Key::Old, old.is_some()),
        (Key::Add, add.is_some()),
        (Key::Times, times.is_some()),
        (Key::Escape, escape.is_some()),
        (Key::Upto, upto.is_some()),
    ];
    for_each!(&(key, is_given) in &given => {
        if is_given && !takes(*op, key) {
            return Err(Error::KeyNotTaken { key: key.name(), op: *op });
        }
        let is_replaced = matches!(key, Key::Len | Key::Old | Key::Add | Key::Times);
        if is_given && is_replaced && upto.is_some() {
            return Err(Error::BesideUpto(key.name()));
        }
    });
    match (elem, pointers) {
        (None, _) if takes(*op, Key::Elem) => Err(Error::MissingElem),
        (Some(Element::Type(_) | Element::GoType(_)), Some(_)) => Err(Error::PointersBesideType),
        _ => Ok(()),
    }
}

/// The query's element, or bytes for an operation that takes none.
///
/// # Errors
///
/// If a `GoType` has no layout on `arch`.
pub const fn element(query: &Query, arch: Arch) -> Result<Elem, Error> {
    Ok(match &query.elem {
        Some(Element::Bytes(size)) => Elem { size: *size, pointers: or!(query.pointers, false) },
        Some(Element::Type(elem)) => *elem,
        Some(Element::GoType(go_type)) => tri!(go_type.layout(arch)).elem(),
        None => Elem::BYTE,
    })
}
