//! Asks the core about literal arguments, and emits its answer as literals.

use gogrow_core::internal::{Assertion, MESSAGE_SIZE, Text};
use gogrow_core::{Catalog, Error, Key, Releases};
use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::quote;

use crate::arguments::Arguments;
use crate::keys::Macro;

pub enum Answer {
    Capacity(usize),
    Capacities(Vec<usize>),
    Holds,
    Fails(String),
}

impl Answer {
    pub fn of(arguments: &Arguments, catalog: &Catalog) -> Result<Self, Error> {
        let Arguments { ref query, releases, arch, .. } = *arguments;
        let go = catalog.named_or_project(releases.map(Releases::first), arch);
        Ok(match arguments.kind {
            Macro::Capacity => Self::Capacity(query.capacity(go)?),
            Macro::Max => Self::Capacity(catalog.max_capacity(query, releases, arch)?),
            Macro::Growth => {
                let mut trace = query.trace(go)?.listable()?;
                Self::Capacities(std::iter::from_fn(|| trace.next_capacity()).collect())
            }
            Macro::Assert => {
                let expect = arguments.expect.unwrap_or_default();
                let assertion =
                    Assertion { catalog, call: query.to_call()?, releases, arch, expect };
                if assertion.holds()? {
                    return Ok(Self::Holds);
                }
                let mut buffer = [0; MESSAGE_SIZE];
                let mut text = Text::new(&mut buffer);
                assertion.describe_failure(&mut text);
                Self::Fails(text.as_str().to_owned())
            }
        })
    }

    pub fn into_tokens(self, arguments: &Arguments) -> syn::Result<TokenStream> {
        match self {
            Self::Capacity(cap) => Ok(literal(cap, arguments.users_span()).into()),
            Self::Capacities(caps) if caps.is_empty() => Ok(quote!([0; 0])),
            Self::Capacities(caps) => {
                let span = arguments.users_span();
                let caps = caps.into_iter().map(|cap| literal(cap, span));
                Ok(quote!([#(#caps),*]))
            }
            Self::Holds => Ok(TokenStream::new()),
            Self::Fails(message) => Err(syn::Error::new(arguments.span_of(Key::Expect), message)),
        }
    }
}

/// Reports now, on their tokens, the faults that no value of the constant expressions could mend.
pub fn check_literals(arguments: &Arguments, catalog: &Catalog) -> syn::Result<()> {
    match Answer::of(arguments, catalog) {
        Ok(_) | Err(Error::OutOfRange { .. } | Error::ExceedsUsize(_) | Error::TooManySteps(_)) => {
            Ok(())
        }
        Err(error) => Err(arguments.blame(error)),
    }
}

fn literal(number: usize, span: Span) -> TokenTree {
    let mut literal = Literal::usize_unsuffixed(number);
    literal.set_span(span);
    literal.into()
}
