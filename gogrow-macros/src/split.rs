//! Splits `key = value, ...` without parsing expressions, which would need syn's `full` feature.

use proc_macro2::{Ident, Spacing, TokenTree};
use syn::{Error, Result};

use crate::forwarded::visible;
use crate::value::Value;

pub struct Pair<'tokens> {
    pub name: Ident,
    pub value: Value<'tokens>,
}

/// Takes the first pair, and its comma, off `tokens`.
pub fn next_pair<'tokens>(tokens: &mut &'tokens [TokenTree]) -> Result<Option<Pair<'tokens>>> {
    let [first, after_name @ ..] = *tokens else { return Ok(None) };
    let TokenTree::Ident(name) = visible(first) else {
        return Err(Error::new(first.span(), "expected a key, as in `elem = 8, old = 300`"));
    };
    let (equals, rest) = match after_name {
        [TokenTree::Punct(equals), rest @ ..] if equals.as_char() == '=' => (equals, rest),
        _ => {
            let span = after_name.first().unwrap_or(first).span();
            return Err(Error::new(span, format!("expected `=` and a value after `{name}`")));
        }
    };
    let (value, rest) = rest.split_at(value_len(rest)?);
    let Some(value) = Value::new(value) else {
        return Err(Error::new(equals.span(), format!("expected a value after `{name} =`")));
    };
    *tokens = if let [_comma, next @ ..] = rest { next } else { rest };
    Ok(Some(Pair { name, value }))
}

/// The tokens before the first comma that is not among generic arguments.
fn value_len(tokens: &[TokenTree]) -> Result<usize> {
    let mut open_generics = 0;
    let mut index = 0;
    while index < tokens.len() {
        if let TokenTree::Punct(punct) = &tokens[index] {
            let before = &tokens[..index];
            match (punct.as_char(), open_generics) {
                (',', 0) => break,
                ('<', 1..) => open_generics += 1,
                ('<', 0) if opens_generics(before) => open_generics += 1,
                ('>', 1..) if !ends_in_joint(before, '-') => open_generics -= 1,
                ('=', 0) if !is_comparison(&tokens[index..]) => {
                    if let [_, .., TokenTree::Ident(name)] = before {
                        return Err(Error::new(
                            name.span(),
                            format!("missing `,` before `{name}`"),
                        ));
                    }
                }
                _ => {}
            }
        }
        index += 1;
    }
    Ok(index)
}

/// After an operand, `<` compares or shifts. After `::` or an operator, it opens generics.
fn opens_generics(before: &[TokenTree]) -> bool {
    match before.last() {
        Some(TokenTree::Punct(_)) => !ends_in_joint(before, '<'),
        Some(_) => false,
        None => true,
    }
}

fn ends_in_joint(tokens: &[TokenTree], symbol: char) -> bool {
    matches!(tokens.last(), Some(TokenTree::Punct(last)) if last.as_char() == symbol && last.spacing() == Spacing::Joint)
}

fn is_comparison(from_equals: &[TokenTree]) -> bool {
    matches!(from_equals, [_, TokenTree::Punct(next), ..] if next.as_char() == '=')
}
