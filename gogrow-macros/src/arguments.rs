//! The checked arguments of one macro call.

use gogrow_core::internal::{Key, Value, blame, get, set};
use gogrow_core::{Arch, Elem, Element, Escape, Layout, Op, Query, Releases};
use proc_macro::{Span, TokenTree};

use crate::error::{Error, Result};
use crate::keys::Macro;
use crate::value::Written;

pub struct Arguments<'tokens> {
    pub kind: Macro,
    /// A constant expression has a placeholder here, which fails no check that its value could pass.
    pub query: Query,
    pub releases: Option<Releases>,
    pub arch: Arch,
    pub expect: Option<usize>,
    pairs: Vec<Pair<'tokens>>,
}

struct Pair<'tokens> {
    key: Key,
    key_span: Span,
    value: Written<'tokens>,
    /// Whether only the compiler can evaluate the value.
    is_expression: bool,
}

impl<'tokens> Arguments<'tokens> {
    /// `tokens` hold a key and a value in turn.
    pub fn parse(kind: Macro, mut tokens: &'tokens [TokenTree]) -> Result<Self> {
        let (query, arch, pairs) = (Query::EMPTY, Arch::Amd64, Vec::new());
        let mut arguments = Self { kind, query, releases: None, arch, expect: None, pairs };
        let mut go_type = None;
        while let [name, value, rest @ ..] = tokens {
            let (key, key_span, value) = (kind.key(name)?, name.span(), Written::new(value));
            if arguments.pair(key).is_some() {
                let message = format!("`{}` is given twice; remove one", key.name());
                return Err(Error::new(key_span, &message));
            }
            let is_expression = match if let Key::Elem = key { value.string() } else { None } {
                // Its layout must wait for `arch`.
                Some(text) => {
                    go_type = Some((text, value.span()));
                    false
                }
                None => !arguments.read(key, &value)?,
            };
            arguments.pairs.push(Pair { key, key_span, value, is_expression });
            tokens = rest;
        }
        if let Some((text, span)) = go_type {
            let layout = Layout::parse(&text, arguments.arch)
                .map_err(|error| Error::of_core(span, &error.into()))?;
            arguments.query.elem = Some(Element::Type(layout.elem()));
        }
        if arguments.expression(Key::Old).is_some() {
            arguments.query.old = arguments.query.len.or(Some(0));
        }
        if kind == Macro::Assert && arguments.expect.is_none() {
            let message = "missing `expect`; add the capacity to assert, as in `expect = 608`";
            return Err(Error::new(arguments.span_of(Key::Expect), message));
        }
        Ok(arguments)
    }

    /// Stores the value, and tells whether it is a literal.
    fn read(&mut self, key: Key, written: &Written) -> Result<bool> {
        let (value, is_literal) = match key {
            Key::Go => {
                self.releases = Some(self.kind.releases(written)?);
                return Ok(true);
            }
            Key::Arch => {
                self.arch = written.quoted(key, "amd64", Arch::parse)?;
                return Ok(true);
            }
            Key::Op => (Value::Op(written.quoted(key, "slices.Grow", Op::parse)?), true),
            Key::Escape => (Value::Escape(written.name(Escape::parse)?), true),
            Key::Pointers => {
                let literal = written.boolean(key)?;
                (Value::Bool(literal.unwrap_or(false)), literal.is_some())
            }
            _ => {
                let literal = written.number(key)?;
                let number = literal.unwrap_or(0);
                if let Key::Expect = key {
                    self.expect = Some(number);
                }
                let value = match key {
                    Key::Elem => Value::Element(Element::Bytes(number)),
                    _ => Value::Number(number),
                };
                (value, literal.is_some())
            }
        };
        set(&mut self.query, key, value);
        Ok(is_literal)
    }

    pub fn are_literals(&self) -> bool {
        !self.pairs.iter().any(|pair| pair.is_expression)
    }

    /// The keys that are given.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.pairs.iter().map(|pair| pair.key)
    }

    /// The value of `key`, if it is a constant expression.
    pub fn expression(&self, key: Key) -> Option<TokenTree> {
        match self.pair(key) {
            Some(Pair { is_expression: true, value, .. }) => Some(value.to_argument()),
            _ => None,
        }
    }

    /// The count or size that `key` gives.
    pub fn number(&self, key: Key) -> Option<usize> {
        match get(&self.query, key) {
            Some(
                Value::Number(number)
                | Value::Element(Element::Bytes(number) | Element::Type(Elem { size: number, .. })),
            ) => Some(number),
            _ if key == Key::Expect => self.expect,
            _ => None,
        }
    }

    fn pair(&self, key: Key) -> Option<&Pair<'tokens>> {
        let mut pairs = self.pairs.as_slice();
        while let [pair, rest @ ..] = pairs {
            if pair.key as u8 == key as u8 {
                return Some(pair);
            }
            pairs = rest;
        }
        None
    }

    /// The value of `key`, or the start of the arguments if it is left out.
    pub fn span_of(&self, key: Key) -> Span {
        match (self.pair(key), self.pairs.first()) {
            (Some(pair), _) => pair.value.span(),
            (None, Some(first)) => first.key_span,
            (None, None) => Span::call_site(),
        }
    }

    /// Puts an error of the core on the token that causes it.
    pub fn blame(&self, error: &gogrow_core::Error) -> Error {
        use gogrow_core::Error::{BesideUpto, KeyNotTaken, PointersBesideType};
        let key = blame(error).unwrap_or_else(|| self.largest_number());
        let span = match (error, self.pair(key)) {
            (KeyNotTaken { .. } | BesideUpto(_) | PointersBesideType, Some(pair)) => pair.key_span,
            _ => self.span_of(key),
        };
        Error::of_core(span, error)
    }

    fn largest_number(&self) -> Key {
        let mut largest = Key::Elem;
        for key in self.keys() {
            if key != Key::Expect && self.number(key) >= self.number(largest) {
                largest = key;
            }
        }
        largest
    }
}
