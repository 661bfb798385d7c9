//! Asks the core about literal arguments, and emits its answer as literals.

use gogrow_core::internal::{Assertion, Key, MESSAGE_SIZE, Text, listable, next_capacity};
use gogrow_core::{Error, Releases};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote_spanned};

use crate::arguments::Arguments;
use crate::keys::Macro;
use crate::settings::Settings;
use crate::value::refusal;

pub enum Answer {
    Capacity(usize),
    Capacities(Vec<usize>),
    Holds,
    Fails(String),
}

impl Answer {
    pub fn of(arguments: &Arguments, settings: &Settings) -> Result<Self, Error> {
        let Arguments { ref query, releases, arch, .. } = *arguments;
        let catalog = &settings.catalog;
        let go = catalog.named_or_project(releases.map(Releases::first), arch);
        Ok(match arguments.kind {
            Macro::Capacity => Self::Capacity(settings.on_target(query.capacity(go)?)?),
            Macro::Max => {
                Self::Capacity(settings.on_target(catalog.max_capacity(query, releases, arch)?)?)
            }
            Macro::Growth => {
                let mut trace = listable(query.trace(go)?)?;
                let caps = std::iter::from_fn(|| next_capacity(&mut trace));
                Self::Capacities(caps.map(|cap| settings.on_target(cap)).collect::<Result<_, _>>()?)
            }
            Macro::Assert => {
                let call = query.to_call()?;
                let expect = arguments.expect.unwrap_or(0);
                let assertion = Assertion { catalog, call, releases, arch, expect };
                if assertion.holds()? {
                    return Ok(Self::Holds);
                }
                let mut buffer = [0; MESSAGE_SIZE];
                Self::Fails(assertion.describe_failure(Text::new(&mut buffer)).as_str().to_owned())
            }
        })
    }

    pub fn into_tokens(self, arguments: &Arguments) -> syn::Result<TokenStream> {
        let literal = |cap| {
            let mut literal = Literal::usize_suffixed(cap);
            literal.set_span(arguments.call);
            literal
        };
        match self {
            Self::Capacity(cap) => Ok(literal(cap).into_token_stream()),
            // An empty list would have no type.
            Self::Capacities(caps) if caps.is_empty() => {
                Ok(quote_spanned!(arguments.call=> [0usize; 0]))
            }
            Self::Capacities(caps) => {
                let caps = caps.into_iter().map(literal);
                Ok(quote_spanned!(arguments.call=> [#(#caps),*]))
            }
            Self::Holds => Ok(TokenStream::new()),
            Self::Fails(message) => Err(syn::Error::new(arguments.span_of(Key::Expect), message)),
        }
    }
}

/// Reports now, on their tokens, the faults that no value of the constant expressions could mend.
pub fn check_literals(arguments: &Arguments, settings: &Settings) -> syn::Result<()> {
    for key in arguments.keys() {
        let number = settings.on_target(arguments.number(key).unwrap_or(0));
        number.map_err(|error| refusal(arguments.span_of(key), error))?;
    }
    match Answer::of(arguments, settings) {
        Err(Error::OutOfRange { .. } | Error::ExceedsUsize(_) | Error::TooManySteps(_)) => Ok(()),
        other => other.map(drop).map_err(|error| arguments.blame(error)),
    }
}
