//! The tables that each call carries, decoded once for all calls.

use std::sync::{Mutex, PoisonError};

use gogrow_core::Catalog;
use gogrow_core::internal::token;
use proc_macro2::TokenTree;

/// A list, because an editor's macro server outlives a change of the build settings.
static DECODED: Mutex<Vec<(String, Catalog)>> = Mutex::new(Vec::new());

pub fn catalog(literal: &TokenTree) -> Option<Catalog> {
    let text = literal.to_string();
    let mut decoded = DECODED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, catalog)) = decoded.iter().find(|(known, _)| *known == text) {
        return Some(*catalog);
    }
    let catalog = token::decode(text.trim_matches('"'))?;
    decoded.push((text, catalog));
    Some(catalog)
}
