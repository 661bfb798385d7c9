//! The value of one key: a literal, a name or a constant expression.

use gogrow_core::internal::{Key, is_predeclared};
use proc_macro::{Delimiter, Literal, Span, TokenTree};

use crate::error::{Error, Result};
use crate::tokens::trees;

pub struct Written<'tokens> {
    /// The expression as rustc hands it over.
    expression: &'tokens TokenTree,
    /// Its tokens, without the invisible groups that `macro_rules!` puts around it.
    tokens: Vec<TokenTree>,
}

impl<'tokens> Written<'tokens> {
    pub fn new(expression: &'tokens TokenTree) -> Self {
        let mut tokens = match expression {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                trees(group.stream())
            }
            _ => return Self { expression, tokens: vec![expression.clone()] },
        };
        if let [inner @ TokenTree::Group(_)] = tokens.as_slice() {
            tokens = Written::new(inner).tokens;
        }
        Self { expression, tokens }
    }

    /// The value as a function's argument. It is never taken apart, so it keeps its meaning.
    pub fn to_argument(&self) -> TokenTree {
        let [group @ TokenTree::Group(_)] = self.tokens.as_slice() else {
            return self.expression.clone();
        };
        // As the macro's own, the user's parentheses are not called unnecessary.
        let mut group = group.clone();
        group.set_span(Span::call_site().located_at(group.span()));
        group
    }

    pub fn span(&self) -> Span {
        self.tokens.first().unwrap_or(self.expression).span()
    }

    pub fn error(&self, message: &str) -> Error {
        Error::new(self.span(), message)
    }

    /// The number, or `None` for a constant expression.
    pub fn number(&self, key: Key) -> Result<Option<usize>> {
        let problem = match self.tokens.as_slice() {
            [TokenTree::Literal(literal)] => match literal_number(literal) {
                Ok(number) => return Ok(Some(number)),
                Err(problem) => problem,
            },
            [TokenTree::Punct(minus), TokenTree::Literal(_)] if *minus == '-' => NEGATIVE.into(),
            [TokenTree::Ident(name)] => match name.to_string().as_str() {
                "true" | "false" => "takes a number, not a `bool`".into(),
                name if key == Key::Elem && is_predeclared(name) => {
                    format!("takes a Go type in quotes, as in `elem = \"{name}\"`")
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        Err(self.error(&format!("`{}` {problem}", key.name())))
    }

    /// The `bool`, or `None` for a constant expression.
    pub fn boolean(&self, key: Key) -> Result<Option<bool>> {
        match self.tokens.as_slice() {
            [TokenTree::Ident(name)] => Ok(name.to_string().parse().ok()),
            [TokenTree::Literal(_)] => {
                Err(self.error(&format!("`{}` takes `true` or `false`", key.name())))
            }
            _ => Ok(None),
        }
    }

    /// The text of a string literal.
    pub fn string(&self) -> Option<String> {
        let [TokenTree::Literal(literal)] = self.tokens.as_slice() else { return None };
        let source = literal.to_string();
        if !matches!(source.as_bytes(), [b'"' | b'r', ..]) {
            return None;
        }
        let string = litrs::StringLit::parse(source).ok()?;
        string.suffix().is_empty().then(|| string.value().to_owned())
    }

    /// Reads a value that must stand in quotes. Without them, `1.20` would be the number 1.2.
    pub fn quoted<T>(&self, key: Key, example: &str, parse: Parse<T>) -> Result<T> {
        if let Some(text) = self.string() {
            return self.parse(&text, parse);
        }
        let (key, text) = (key.name(), self.source());
        let shown = if parse(&text).is_ok() { &text } else { example };
        Err(self.error(&format!("`{key}` takes a string literal, as in `{key} = \"{shown}\"`")))
    }

    /// Reads a name, with or without quotes.
    pub fn name<T>(&self, parse: Parse<T>) -> Result<T> {
        self.parse(&self.string().unwrap_or_else(|| self.source()), parse)
    }

    fn parse<T>(&self, text: &str, parse: Parse<T>) -> Result<T> {
        match parse(text) {
            Ok(value) => Ok(value),
            Err(error) => Err(Error::of_core(self.span(), &error)),
        }
    }

    fn source(&self) -> String {
        let mut text = String::new();
        for token in &self.tokens {
            text += &token.to_string();
        }
        text
    }
}

type Parse<T> = fn(&str) -> std::result::Result<T, gogrow_core::Error>;

const NEGATIVE: &str = "cannot be negative; use 0 or more";

fn literal_number(literal: &Literal) -> std::result::Result<usize, String> {
    let source = literal.to_string();
    // Most numbers are plain, and the full parser is slow in the debug builds that macros get.
    if let Ok(plain) = source.parse() {
        return Ok(plain);
    }
    if source.starts_with('-') {
        return Err(NEGATIVE.into());
    }
    if !matches!(source.as_bytes(), [b'0'..=b'9', ..]) {
        return Err("takes a whole number without quotes, or a constant expression".into());
    }
    let Ok(integer) = litrs::IntegerLit::parse(source) else {
        return Err("takes a whole number; write it without a fraction or an exponent".into());
    };
    match (integer.suffix(), integer.value()) {
        ("" | "usize", Some(number)) => Ok(number),
        ("" | "usize", None) => Err(format!("is too large; use at most {}", usize::MAX)),
        (suffix, _) => Err(format!("is a `usize`; remove the suffix `{suffix}`")),
    }
}
