//! The procedural macros behind `go_capacity!` and its siblings. Use them through `gogrow`.
//!
//! Each takes `$crate`, the build's tables as one string, and then what the user wrote. It splits
//! that into keys and values, checks them, asks `gogrow-core` and emits the answer. If a value is
//! a constant expression, it emits the question for the compiler to evaluate.

mod answer;
mod arguments;
mod defer;
mod forwarded;
mod keys;
mod split;
mod tables;
mod value;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::{Error, Result};

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::keys::Macro;

#[doc(hidden)]
#[proc_macro]
pub fn capacity(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(Macro::Capacity, input)
}

#[doc(hidden)]
#[proc_macro]
pub fn assert_capacity(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(Macro::Assert, input)
}

#[doc(hidden)]
#[proc_macro]
pub fn growth(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(Macro::Growth, input)
}

#[doc(hidden)]
#[proc_macro]
pub fn capacity_max(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(Macro::Max, input)
}

fn run(kind: Macro, input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(kind, input.into()).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(kind: Macro, input: TokenStream) -> Result<TokenStream> {
    let tokens: Vec<TokenTree> = input.into_iter().collect();
    let [facade, tables, written @ ..] = tokens.as_slice() else {
        return Err(not_through_facade());
    };
    let catalog = tables::catalog(tables).ok_or_else(not_through_facade)?;
    let arguments = Arguments::parse(kind, written)?;
    if arguments.expressions.is_empty() {
        let answer = Answer::of(&arguments, &catalog).map_err(|error| arguments.blame(error))?;
        return answer.into_tokens(&arguments);
    }
    answer::check_literals(&arguments, &catalog)?;
    Ok(defer::to_compiler(&arguments, facade))
}

fn not_through_facade() -> Error {
    Error::new(Span::call_site(), "call this macro through the gogrow crate")
}
