//! The invisible groups that `macro_rules!` puts around forwarded arguments.

use proc_macro2::{Delimiter, Group, TokenTree};

/// The token itself, if it was forwarded alone.
pub fn visible(token: &TokenTree) -> TokenTree {
    match ungrouped(std::slice::from_ref(token)).as_deref() {
        Some([only]) => only.clone(),
        _ => token.clone(),
    }
}

/// What is inside `tokens`, if they are one invisible group.
pub fn ungrouped(tokens: &[TokenTree]) -> Option<Vec<TokenTree>> {
    match tokens {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
            let inner: Vec<TokenTree> = group.stream().into_iter().collect();
            ungrouped(&inner).or(Some(inner)).filter(|inner| !inner.is_empty())
        }
        _ => None,
    }
}

/// Turns an invisible group into parentheses. The compiler ignores one that comes back from a proc
/// macro, so `$half * 2` with `1 + 2` would be 5. Groups nested deeper are never taken apart.
pub fn keep_precedence(token: &TokenTree) -> TokenTree {
    match (token, ungrouped(std::slice::from_ref(token))) {
        (TokenTree::Group(group), Some(inner)) if !is_path(&inner) => {
            Group::new(Delimiter::Parenthesis, group.stream()).into()
        }
        _ => token.clone(),
    }
}

/// A path has no precedence, and parentheses would break `$path::NAME`.
fn is_path(tokens: &[TokenTree]) -> bool {
    let is_symbol = |token: &TokenTree, symbol| matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol);
    let is_name = |token: &TokenTree| matches!(token, TokenTree::Ident(name) if name != "as");
    tokens.last().is_some_and(|last| is_symbol(last, '>'))
        || tokens.iter().all(|token| is_name(token) || is_symbol(token, ':'))
}
