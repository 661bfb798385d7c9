//! A [`Query`]'s fields by their keys.

use super::{Element, Query};
use crate::terms::{Escape, Key, Op};

/// The value of a key.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "this crate cannot box")]
#[allow(missing_docs, reason = "each is named after what it holds")]
pub enum Value {
    Op(Op),
    Element(Element),
    Bool(bool),
    Number(usize),
    Escape(Escape),
}

/// The value that `query` gives `key`, unless it leaves it out.
pub fn get(query: &Query, key: Key) -> Option<Value> {
    match key {
        Key::Elem => query.elem.map(Value::Element),
        Key::Pointers => query.pointers.map(Value::Bool),
        Key::Len => query.len.map(Value::Number),
        Key::Old => query.old.map(Value::Number),
        Key::Add => query.add.map(Value::Number),
        Key::Times => query.times.map(Value::Number),
        Key::Escape => query.escape.map(Value::Escape),
        Key::Upto => query.upto.map(Value::Number),
        Key::Op => (query.op != Op::Append).then_some(Value::Op(query.op)),
        Key::Go | Key::Arch | Key::Expect => None,
    }
}
