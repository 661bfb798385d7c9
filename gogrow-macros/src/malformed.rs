//! The error for arguments that rustc could not split into `key = value` pairs.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::Error;

/// `tokens` start at the first pair that is not well formed.
pub fn diagnose(tokens: TokenStream) -> Error {
    let tokens = Vec::from_iter(tokens);
    let is = |token: &TokenTree, symbol| matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol);
    let (culprit, message) = match tokens.as_slice() {
        [TokenTree::Ident(key), equals, value @ ..] if is(equals, '=') => match value {
            [_, next @ TokenTree::Ident(name), equals, ..] if is(equals, '=') => {
                (next, format!("missing `,` before `{name}`"))
            }
            [first, ..] if !is(first, ',') => {
                let advice = match key.to_string().as_str() {
                    "elem" => ", and put a Go type in quotes, as in `elem = \"map[string]int\"`",
                    "go" | "op" => ", and put the value in quotes",
                    _ => "",
                };
                let fault = format!("the value of `{key}` is not one expression");
                (first, format!("{fault}; check the commas{advice}"))
            }
            _ => (equals, format!("expected a value after `{key} =`")),
        },
        [first @ TokenTree::Ident(key), rest @ ..] => {
            (rest.first().unwrap_or(first), format!("expected `=` and a value after `{key}`"))
        }
        _ => {
            let span = tokens.first().map_or_else(Span::call_site, TokenTree::span);
            return Error::new(span, "expected a key such as `elem`, then `=` and its value");
        }
    };
    Error::new(culprit.span(), message)
}
