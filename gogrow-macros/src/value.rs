//! The value of one key: a literal, a name or a constant expression.

use gogrow_core::Error;
use gogrow_core::internal::{Advice, Key, go_name_of_rust_type, is_predeclared};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Lit;
use syn::parse::{Parse, ParseStream};

/// An error of the core, on one of the user's tokens.
pub fn refusal(span: Span, error: Error) -> syn::Error {
    syn::Error::new(span, Advice(error))
}

pub struct Written {
    /// The expression as rustc hands it over.
    expression: TokenTree,
    /// Its tokens, without the invisible groups that `macro_rules!` puts around it.
    tokens: Vec<TokenTree>,
    literal: Option<Lit>,
}

impl Parse for Written {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let literal = input.fork().parse().ok();
        let expression: TokenTree = input.parse()?;
        let mut tokens = vec![expression.clone()];
        while let [TokenTree::Group(group)] = tokens.as_slice() {
            if group.delimiter() != Delimiter::None {
                break;
            }
            tokens = group.stream().into_iter().collect();
        }
        // In `1 + N` a literal only starts the expression.
        let is_negated = matches!(tokens.as_slice(), [TokenTree::Punct(_), TokenTree::Literal(_)]);
        let literal = literal.filter(|_| tokens.len() == 1 || is_negated);
        Ok(Self { expression, tokens, literal })
    }
}

/// The expression is never taken apart, so it keeps its meaning.
impl ToTokens for Written {
    fn to_tokens(&self, output: &mut TokenStream) {
        let [group @ TokenTree::Group(_)] = self.tokens.as_slice() else {
            return self.expression.to_tokens(output);
        };
        // As the macro's own, the user's parentheses are not called unnecessary.
        let mut group = group.clone();
        group.set_span(Span::call_site().located_at(group.span()));
        group.to_tokens(output);
    }
}

impl Written {
    pub fn is_literal(&self) -> bool {
        self.literal.is_some()
    }

    pub fn span(&self) -> Span {
        self.tokens.first().unwrap_or(&self.expression).span()
    }

    pub fn error(&self, message: &str) -> syn::Error {
        syn::Error::new(self.span(), message)
    }

    /// The number, or 0 for a constant expression.
    pub fn number(&self, key: Key) -> syn::Result<usize> {
        let problem = match (&self.literal, self.tokens.as_slice()) {
            (Some(Lit::Int(int)), _) => match (int.suffix(), int.base10_digits()) {
                (_, digits) if digits.starts_with('-') => {
                    "cannot be negative; use 0 or more".into()
                }
                ("" | "usize", digits) => match digits.parse() {
                    Ok(number) => return Ok(number),
                    Err(_) => format!("is too large; use at most {}", usize::MAX),
                },
                (suffix, _) => format!("is a `usize`; remove the suffix `{suffix}`"),
            },
            (Some(Lit::Float(_)), _) => {
                "takes a whole number; write it without a fraction or an exponent".into()
            }
            (Some(Lit::Bool(_)), _) => "takes a number, not a `bool`".into(),
            (Some(_), _) => "takes a whole number without quotes, or a constant expression".into(),
            (None, _) if key == Key::Elem => {
                let source = self.source();
                let name = go_name_of_rust_type(&source).unwrap_or(&source);
                if !is_predeclared(name) {
                    return Ok(0);
                }
                format!("takes a Go type in quotes, as in `elem = \"{name}\"`")
            }
            (None, _) => return Ok(0),
        };
        Err(self.error(&format!("`{key}` {problem}")))
    }

    /// The `bool`, or `false` for a constant expression.
    pub fn boolean(&self, key: Key) -> syn::Result<bool> {
        match &self.literal {
            Some(Lit::Bool(literal)) => Ok(literal.value),
            Some(_) => Err(self.error(&format!("`{key}` takes `true` or `false`"))),
            None => Ok(false),
        }
    }

    /// The text of a string literal.
    pub fn string(&self) -> Option<String> {
        match &self.literal {
            Some(Lit::Str(string)) if string.suffix().is_empty() => Some(string.value()),
            _ => None,
        }
    }

    /// Reads a value that must stand in quotes. Without them, `1.20` would be the number 1.2.
    pub fn quoted<T>(&self, key: Key, example: &str, parse: Reader<T>) -> syn::Result<T> {
        if self.string().is_some() {
            return self.name(parse);
        }
        let text = self.source();
        let shown = if parse(&text).is_ok() { &text } else { example };
        Err(self.error(&format!("`{key}` takes a string literal, as in `{key} = \"{shown}\"`")))
    }

    /// Reads a name, with or without quotes.
    pub fn name<T>(&self, parse: Reader<T>) -> syn::Result<T> {
        let text = self.string().unwrap_or_else(|| self.source());
        parse(&text).map_err(|error| refusal(self.span(), error))
    }

    fn source(&self) -> String {
        self.tokens.iter().map(ToString::to_string).collect()
    }
}

type Reader<T> = fn(&str) -> Result<T, Error>;
