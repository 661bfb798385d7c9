//! The value of one key: a literal, a name or a constant expression.

use gogrow_core::{Arch, Key, Layout};
use proc_macro2::{Literal, Span, TokenTree};
use syn::{Error, Lit, Result};

use crate::forwarded::{keep_precedence, ungrouped};

/// One or more tokens.
pub struct Value<'tokens> {
    written: &'tokens [TokenTree],
    forwarded: Option<Vec<TokenTree>>,
}

impl<'tokens> Value<'tokens> {
    pub fn new(written: &'tokens [TokenTree]) -> Option<Self> {
        if written.is_empty() {
            None
        } else {
            Some(Self { written, forwarded: ungrouped(written) })
        }
    }

    fn tokens(&self) -> &[TokenTree] {
        if let Some(inner) = &self.forwarded { inner } else { self.written }
    }

    pub fn is_forwarded(&self) -> bool {
        self.forwarded.is_some()
    }

    pub fn span(&self) -> Span {
        self.tokens()[0].span()
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.span(), message)
    }

    pub fn to_expression(&self) -> Vec<TokenTree> {
        self.written.iter().map(keep_precedence).collect()
    }

    /// The number, or `None` for a constant expression.
    pub fn number(&self, key: Key) -> Result<Option<usize>> {
        match self.tokens() {
            [TokenTree::Literal(literal)] => self.literal_number(key, literal).map(Some),
            [TokenTree::Punct(minus), TokenTree::Literal(_)] if minus.as_char() == '-' => {
                Err(self.negative(key))
            }
            [TokenTree::Literal(_), next @ (TokenTree::Literal(_) | TokenTree::Ident(_)), ..]
                if next.to_string() != "as" =>
            {
                Err(Error::new(next.span(), format!("expected `,` after the value of `{key}`")))
            }
            [TokenTree::Ident(name)] if name == "true" || name == "false" => {
                Err(self.error(format!("`{key}` takes a number, not a `bool`")))
            }
            _ if key == Key::Elem && self.is_go_type() => {
                Err(self.error("put a Go type in quotes, as in `elem = \"[]byte\"`"))
            }
            _ => Ok(None),
        }
    }

    /// Whether the tokens read as a Go type. `*SIZE` does not count, as it is Rust too.
    fn is_go_type(&self) -> bool {
        let first = self.tokens()[0].to_string();
        matches!(first.as_bytes(), [b'a'..=b'z' | b'[', ..])
            && Layout::parse(&self.joined(" "), Arch::Amd64).is_ok()
    }

    fn literal_number(&self, key: Key, literal: &Literal) -> Result<usize> {
        // syn's parser is slow in the debug builds that macros get, and most numbers are plain.
        if let Ok(plain) = literal.to_string().parse() {
            return Ok(plain);
        }
        let problem = match Lit::new(literal.clone()) {
            Lit::Int(int) if int.base10_digits().starts_with('-') => return Err(self.negative(key)),
            Lit::Int(int) => match (int.suffix(), int.base10_parse()) {
                ("" | "usize", Ok(number)) => return Ok(number),
                ("" | "usize", Err(_)) => format!("is too large; use at most {}", usize::MAX),
                (suffix, _) => format!("is a `usize`; remove the suffix `{suffix}`"),
            },
            Lit::Float(_) => {
                "takes a whole number; write it without a fraction or an exponent".to_owned()
            }
            _ => "takes a whole number without quotes, or a constant expression".to_owned(),
        };
        Err(self.error(format!("`{key}` {problem}")))
    }

    fn negative(&self, key: Key) -> Error {
        self.error(format!("`{key}` cannot be negative; use 0 or more"))
    }

    /// The `bool`, or `None` for a constant expression.
    pub fn boolean(&self, key: Key) -> Result<Option<bool>> {
        match self.tokens() {
            [TokenTree::Ident(name)] => Ok(name.to_string().parse().ok()),
            [TokenTree::Literal(_)] => Err(self.error(format!("`{key}` takes `true` or `false`"))),
            _ => Ok(None),
        }
    }

    /// The text of a string literal.
    pub fn string(&self) -> Option<String> {
        match self.tokens() {
            // Only these can be strings, and asking syn about a number is slow.
            [TokenTree::Literal(literal)]
                if matches!(literal.to_string().as_bytes(), [b'"' | b'r', ..]) =>
            {
                match Lit::new(literal.clone()) {
                    Lit::Str(string) if string.suffix().is_empty() => Some(string.value()),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Reads a value that must stand in quotes. Without them, `1.20` would be the number 1.2.
    pub fn quoted<T>(
        &self,
        key: Key,
        example: &str,
        parse: fn(&str) -> ParseResult<T>,
    ) -> Result<T> {
        if let Some(text) = self.string() {
            return parse(&text).map_err(|error| self.error(error));
        }
        let text = self.joined("");
        let shown = if parse(&text).is_ok() { &text } else { example };
        Err(self.error(format!("`{key}` takes a string literal, as in `{key} = \"{shown}\"`")))
    }

    /// The tokens as text, each followed by `separator`.
    pub fn joined(&self, separator: &str) -> String {
        self.tokens().iter().map(|token| token.to_string() + separator).collect()
    }
}

type ParseResult<T> = std::result::Result<T, gogrow_core::Error>;
