//! The checked arguments of one macro call.

use gogrow_core::internal::{Key, Value, blame, get};
use gogrow_core::{Arch, Elem, Element, Error, Escape, Layout, Op, Query, Releases};
use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::parse::ParseStream;

use crate::keys::Macro;
use crate::value::{Written, refusal};

pub struct Arguments {
    pub kind: Macro,
    /// The span for what is emitted. It is that of `$crate`, so that rustc's errors name the macro
    /// that the user called, and not the one behind it.
    pub call: Span,
    /// A constant expression has a placeholder here, which fails no check that its value could pass.
    pub query: Query,
    pub releases: Option<Releases>,
    pub arch: Arch,
    pub expect: Option<usize>,
    pairs: Vec<Pair>,
}

struct Pair {
    key: Key,
    name: Ident,
    value: Written,
}

impl Arguments {
    /// `input` holds a key and a value in turn.
    pub fn parse(kind: Macro, call: Span, input: ParseStream) -> syn::Result<Self> {
        let mut arguments = Self {
            kind,
            call,
            query: Query::EMPTY,
            releases: None,
            arch: Arch::Amd64,
            expect: None,
            pairs: Vec::new(),
        };
        while !input.is_empty() {
            let name = Ident::parse_any(input)?;
            let key = kind.key(&name)?;
            let value = input.parse()?;
            if arguments.pair(key).is_some() {
                let message = format!("`{key}` is given twice; remove one");
                return Err(syn::Error::new(name.span(), message));
            }
            arguments.read(key, &value)?;
            arguments.pairs.push(Pair { key, name, value });
        }
        // A layout must wait for `arch`.
        if let Some(text) = arguments.pair(Key::Elem).and_then(|elem| elem.value.string()) {
            let layout = Layout::parse(&text, arguments.arch)
                .map_err(|error| refusal(arguments.span_of(Key::Elem), error.into()))?;
            arguments.query.elem = Some(Element::Type(layout.elem()));
        }
        if arguments.expression(Key::Old).is_some() {
            arguments.query.old = arguments.query.len.or(Some(0));
        }
        if kind == Macro::Assert && arguments.expect.is_none() {
            let message = "missing `expect`; add `expect =` and the capacity to assert";
            return Err(syn::Error::new(arguments.span_of(Key::Expect), message));
        }
        Ok(arguments)
    }

    fn read(&mut self, key: Key, value: &Written) -> syn::Result<()> {
        let query = &mut self.query;
        match key {
            Key::Elem if value.string().is_some() => {}
            Key::Elem => query.elem = Some(Element::Bytes(value.number(key)?)),
            Key::Pointers => query.pointers = Some(value.boolean(key)?),
            Key::Len => query.len = Some(value.number(key)?),
            Key::Old => query.old = Some(value.number(key)?),
            Key::Add => query.add = Some(value.number(key)?),
            Key::Times => query.times = Some(value.number(key)?),
            Key::Upto => query.upto = Some(value.number(key)?),
            Key::Escape => query.escape = Some(value.name(Escape::parse)?),
            Key::Op => query.op = value.quoted(key, "slices.Grow", Op::parse)?,
            Key::Go => self.releases = Some(self.kind.releases(value)?),
            Key::Arch => self.arch = value.quoted(key, "amd64", Arch::parse)?,
            Key::Expect => self.expect = Some(value.number(key)?),
        }
        Ok(())
    }

    pub fn are_literals(&self) -> bool {
        self.keys().all(|key| self.expression(key).is_none())
    }

    /// The keys that are given.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.pairs.iter().map(|pair| pair.key)
    }

    /// The value of `key`, if only the compiler can evaluate it.
    pub fn expression(&self, key: Key) -> Option<&Written> {
        let value = &self.pair(key)?.value;
        (key != Key::Escape && !value.is_literal()).then_some(value)
    }

    /// The count or size that `key` gives.
    pub fn number(&self, key: Key) -> Option<usize> {
        match get(&self.query, key) {
            Some(
                Value::Number(number)
                | Value::Element(Element::Bytes(number) | Element::Type(Elem { size: number, .. })),
            ) => Some(number),
            _ => self.expect.filter(|_| key == Key::Expect),
        }
    }

    fn pair(&self, key: Key) -> Option<&Pair> {
        self.pairs.iter().find(|pair| pair.key == key)
    }

    /// The value of `key`, or the start of the arguments if it is left out.
    pub fn span_of(&self, key: Key) -> Span {
        match (self.pair(key), self.pairs.first()) {
            (Some(pair), _) => pair.value.span(),
            (None, Some(first)) => first.name.span(),
            (None, None) => self.call,
        }
    }

    /// Puts an error of the core on the token that causes it.
    pub fn blame(&self, error: Error) -> syn::Error {
        let largest =
            self.keys().filter(|&key| key != Key::Expect).max_by_key(|&key| self.number(key));
        let key = blame(&error).or(largest).unwrap_or(Key::Elem);
        let is_unwanted = matches!(
            error,
            Error::KeyNotTaken { .. } | Error::BesideUpto(_) | Error::PointersBesideType
        );
        match self.pair(key) {
            Some(pair) if is_unwanted => refusal(pair.name.span(), error),
            _ => refusal(self.span_of(key), error),
        }
    }
}
