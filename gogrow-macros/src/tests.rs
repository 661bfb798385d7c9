//! What calls expand to. `tests/ui` in the checkout has the errors, with their places.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::quote;

use crate::keys::Macro;

/// A 32-bit target, and a table with Go's first four classes and its largest.
const SETTINGS: &str = "32 1.27 - 1.9 8192,8,16,24,32,32768";

fn expansion(kind: Macro, pairs: TokenStream) -> String {
    crate::expand(quote!(gogrow #SETTINGS #pairs), |input| crate::query(kind, input)).to_string()
}

#[test]
fn literals_give_literals() {
    assert_eq!(expansion(Macro::Capacity, quote!(elem "int" add 0x3)), "3usize");
    assert_eq!(expansion(Macro::Growth, quote!(elem 8 times 3)), "[1usize , 2usize , 4usize]");
    assert_eq!(expansion(Macro::Assert, quote!(elem 8 escape local expect 4)), "");
}

#[test]
fn an_expression_that_starts_with_a_literal_goes_to_the_compiler_whole() {
    let add = Group::new(Delimiter::None, quote!(1 + N));
    let expanded = expansion(Macro::Capacity, quote!(elem 8 add #add));
    assert!(expanded.starts_with("const {") && expanded.contains("0usize , 1 + N)"), "{expanded}");
}

#[test]
fn an_answer_must_fit_the_target() {
    let refusal = expansion(Macro::Capacity, quote!(elem 1 old 4_000_000_000));
    assert!(refusal.contains("does not fit in this target's `usize`"), "{refusal}");
}
