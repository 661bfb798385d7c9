//! The procedural macros behind `go_capacity!` and its siblings. Use them through `gogrow`.
//!
//! Each takes `$crate`, the build's settings as one string, and then each key with its value. It
//! reads the values, checks them, asks `gogrow-core` and emits the answer. If a value is a constant
//! expression, it emits the question for the compiler to evaluate.

#![allow(missing_docs, reason = "the macros in `gogrow` have the docs")]

mod answer;
mod arguments;
mod defer;
#[cfg(feature = "derive")]
mod derive;
mod go_type;
mod keys;
mod malformed;
mod settings;
#[cfg(test)]
mod tests;
mod value;

use proc_macro2::{Ident, TokenStream};
use syn::parse::{ParseStream, Parser};

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::keys::Macro;
use crate::settings::Settings;

#[proc_macro]
pub fn capacity(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), |input| query(Macro::Capacity, input)).into()
}

#[proc_macro]
pub fn assert_capacity(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), |input| query(Macro::Assert, input)).into()
}

#[proc_macro]
pub fn growth(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), |input| query(Macro::Growth, input)).into()
}

#[proc_macro]
pub fn capacity_max(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), |input| query(Macro::Max, input)).into()
}

#[proc_macro]
pub fn parse_type(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), go_type::expand).into()
}

#[proc_macro]
pub fn malformed(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    malformed::diagnose(input.into()).into_compile_error().into()
}

/// Implements `GoElem` for a struct, whose Go type then has the same fields in the same order.
///
/// The trait must be in scope under its own name, as it is after `use gogrow::slices::GoElem`.
#[cfg(feature = "derive")]
#[proc_macro_derive(GoElem)]
pub fn derive_go_elem(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), |input| derive::expand(input.parse()?)).into()
}

fn expand(
    input: TokenStream,
    with: impl FnOnce(ParseStream) -> syn::Result<TokenStream>,
) -> TokenStream {
    with.parse2(input).unwrap_or_else(syn::Error::into_compile_error)
}

fn query(kind: Macro, input: ParseStream) -> syn::Result<TokenStream> {
    let gogrow: Ident = input.parse()?;
    let settings: Settings = input.parse()?;
    let arguments = Arguments::parse(kind, gogrow.span(), input)?;
    if arguments.are_literals() {
        let answer = Answer::of(&arguments, &settings).map_err(|error| arguments.blame(error))?;
        return answer.into_tokens(&arguments);
    }
    answer::check_literals(&arguments, &settings)?;
    Ok(defer::to_compiler(&arguments, &gogrow))
}
