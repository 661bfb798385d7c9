//! The checked arguments of one macro call.

use gogrow_core::{Arch, Element, Escape, Key, Layout, Op, Query, Releases};
use proc_macro2::{Span, TokenTree};
use syn::{Error, Result};

use crate::keys::Macro;
use crate::split::{Pair, next_pair};
use crate::value::Value;

pub struct Arguments<'tokens> {
    pub kind: Macro,
    /// Where a value is a constant expression, this holds the stand-in least likely to be refused.
    pub query: Query,
    pub releases: Option<Releases>,
    pub arch: Arch,
    pub expect: Option<usize>,
    /// The values that only the compiler can evaluate.
    pub expressions: Vec<(Key, Vec<TokenTree>)>,
    pairs: Vec<(Key, Pair<'tokens>)>,
}

impl<'tokens> Arguments<'tokens> {
    pub fn parse(kind: Macro, mut tokens: &'tokens [TokenTree]) -> Result<Self> {
        let mut arguments = Self {
            kind,
            query: Query::EMPTY,
            releases: None,
            arch: Arch::default(),
            expect: None,
            expressions: Vec::new(),
            pairs: Vec::new(),
        };
        let mut go_type = None;
        while let Some(pair) = next_pair(&mut tokens)? {
            let key = kind.key(&pair.name)?;
            if arguments.pair(key).is_some() {
                return Err(Error::new(
                    pair.name.span(),
                    format!("`{key}` is given twice; remove one"),
                ));
            }
            match if key == Key::Elem { pair.value.string() } else { None } {
                // Its layout must wait for `arch`.
                Some(text) => go_type = Some((text, pair.value.span())),
                None => arguments.set(key, &pair.value)?,
            }
            arguments.pairs.push((key, pair));
        }
        if let Some((text, span)) = go_type {
            let layout =
                Layout::parse(&text, arguments.arch).map_err(|error| Error::new(span, error))?;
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

    fn set(&mut self, key: Key, value: &Value) -> Result<()> {
        match key {
            Key::Elem => self.query.elem = Some(Element::Bytes(self.number(key, value)?)),
            Key::Old => self.query.old = Some(self.number(key, value)?),
            Key::Len => self.query.len = Some(self.number(key, value)?),
            Key::Add => self.query.add = Some(self.number(key, value)?),
            Key::Times => self.query.times = Some(self.number(key, value)?),
            Key::Upto => self.query.upto = Some(self.number(key, value)?),
            Key::Expect => self.expect = Some(self.number(key, value)?),
            Key::Pointers => {
                self.query.pointers = Some(self.or_defer(key, value, value.boolean(key)?))
            }
            Key::Go => self.releases = Some(self.releases(value)?),
            Key::Arch => self.arch = value.quoted(key, "amd64", Arch::parse)?,
            Key::Op => self.query.op = value.quoted(key, "slices.Grow", Op::parse)?,
            Key::Escape => {
                let name = value.string().unwrap_or_else(|| value.joined(""));
                self.query.escape = Some(Escape::parse(&name).map_err(|error| value.error(error))?);
            }
            _ => return Err(value.error(format!("the macros do not take `{key}`"))),
        }
        Ok(())
    }

    fn number(&mut self, key: Key, value: &Value) -> Result<usize> {
        Ok(self.or_defer(key, value, value.number(key)?))
    }

    fn or_defer<T: Default>(&mut self, key: Key, value: &Value, literal: Option<T>) -> T {
        if let Some(literal) = literal {
            return literal;
        }
        self.expressions.push((key, value.to_expression()));
        T::default()
    }

    fn releases(&self, value: &Value) -> Result<Releases> {
        let releases = value.quoted(Key::Go, "1.22", Releases::parse)?;
        if !self.kind.takes_a_range() && value.string().is_some_and(|text| text.contains("..")) {
            return Err(value.error(
                "this macro answers for one release; name one, or give the range to \
                 `go_capacity_max!` or `assert_go_capacity!`",
            ));
        }
        Ok(releases)
    }

    pub fn expression(&self, key: Key) -> Option<&[TokenTree]> {
        self.expressions
            .iter()
            .find(|(given, _)| *given == key)
            .map(|(_, tokens)| tokens.as_slice())
    }

    fn pair(&self, key: Key) -> Option<&Pair<'tokens>> {
        self.pairs.iter().find(|(given, _)| *given == key).map(|(_, pair)| pair)
    }

    /// The value of `key`, or the start of the arguments if it is left out.
    pub fn span_of(&self, key: Key) -> Span {
        match (self.pair(key), self.pairs.first()) {
            (Some(pair), _) => pair.value.span(),
            (None, Some((_, first))) => first.name.span(),
            (None, None) => Span::call_site(),
        }
    }

    /// A token that the user wrote. The compiler refuses a literal that is too large for its type
    /// only there: from another crate's macro, it silently wraps.
    pub fn users_span(&self) -> Span {
        let values = || self.pairs.iter().map(|(_, pair)| &pair.value);
        // Stable Rust shows where a token comes from only in `Debug`, and `#0` is no macro at all.
        let outside_macros =
            values().find(|value| format!("{:?}", value.span()).starts_with("#0 "));
        let best = outside_macros.or_else(|| values().find(|value| value.is_forwarded()));
        best.or_else(|| values().next()).map_or_else(Span::call_site, Value::span)
    }

    /// Puts an error of the core on the token that causes it.
    pub fn blame(&self, error: gogrow_core::Error) -> Error {
        use gogrow_core::Error::{
            BesideUpto, ExceedsUsize, KeyNotTaken, OutOfRange, PointersBesideType,
        };
        let span = match (error, self.pair(error.key())) {
            (OutOfRange { .. } | ExceedsUsize(_), _) => self.span_of(self.largest_number()),
            (KeyNotTaken { .. } | BesideUpto(_) | PointersBesideType, Some(pair)) => {
                pair.name.span()
            }
            _ => self.span_of(error.key()),
        };
        Error::new(span, error)
    }

    fn largest_number(&self) -> Key {
        let Query { len, old, add, times, upto, .. } = self.query;
        let size = self.query.elem.map(|_| self.query.element().size);
        let numbers = [
            (size, Key::Elem),
            (len, Key::Len),
            (old, Key::Old),
            (add, Key::Add),
            (times, Key::Times),
            (upto, Key::Upto),
        ];
        numbers.into_iter().max().map_or(Key::Add, |(_, key)| key)
    }
}
