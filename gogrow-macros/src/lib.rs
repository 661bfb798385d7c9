//! The procedural macros behind `go_capacity!` and its siblings. Use them through `gogrow`.
//!
//! Each takes `$crate`, the build's settings as one string, and then each key with its value. It
//! reads the values, checks them, asks `gogrow-core` and emits the answer. If a value is a constant
//! expression, it emits the question for the compiler to evaluate.

mod answer;
mod arguments;
mod defer;
mod error;
mod go_type;
mod keys;
mod malformed;
mod settings;
mod tokens;
mod value;

use proc_macro::{Span, TokenStream, TokenTree};

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::error::{Error, Result};
use crate::keys::Macro;
use crate::settings::Settings;

#[doc(hidden)]
#[proc_macro]
pub fn capacity(input: TokenStream) -> TokenStream {
    expand(input, &|call| query(Macro::Capacity, call))
}

#[doc(hidden)]
#[proc_macro]
pub fn assert_capacity(input: TokenStream) -> TokenStream {
    expand(input, &|call| query(Macro::Assert, call))
}

#[doc(hidden)]
#[proc_macro]
pub fn growth(input: TokenStream) -> TokenStream {
    expand(input, &|call| query(Macro::Growth, call))
}

#[doc(hidden)]
#[proc_macro]
pub fn capacity_max(input: TokenStream) -> TokenStream {
    expand(input, &|call| query(Macro::Max, call))
}

#[doc(hidden)]
#[proc_macro]
pub fn parse_type(input: TokenStream) -> TokenStream {
    expand(input, &go_type::expand)
}

#[doc(hidden)]
#[proc_macro]
pub fn malformed(input: TokenStream) -> TokenStream {
    malformed::diagnose(&tokens::trees(input)).into_compile_error()
}

/// What the facade hands over.
struct Invocation<'tokens> {
    facade: &'tokens TokenTree,
    settings: Settings,
    written: &'tokens [TokenTree],
}

fn expand(input: TokenStream, with: &dyn Fn(&Invocation) -> Result<TokenStream>) -> TokenStream {
    let tokens = tokens::trees(input);
    let expansion = match tokens.as_slice() {
        [facade, settings, written @ ..] => {
            Settings::of(settings).map(|settings| with(&Invocation { facade, settings, written }))
        }
        _ => None,
    };
    expansion
        .unwrap_or_else(|| Err(Error::new(Span::call_site(), "call this through the gogrow crate")))
        .unwrap_or_else(Error::into_compile_error)
}

fn query(kind: Macro, invocation: &Invocation) -> Result<TokenStream> {
    let arguments = Arguments::parse(kind, invocation.written)?;
    if arguments.are_literals() {
        return Answer::of(&arguments, &invocation.settings)
            .map_err(|error| arguments.blame(&error))?
            .into_tokens(&arguments);
    }
    answer::check_literals(&arguments, &invocation.settings)?;
    Ok(defer::to_compiler(&arguments, invocation.facade))
}
