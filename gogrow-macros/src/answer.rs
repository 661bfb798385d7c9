//! Asks the core about literal arguments, and emits its answer as literals.

use gogrow_core::internal::{Assertion, Key, MESSAGE_SIZE, Text, listable, next_capacity};
use gogrow_core::{Error as CoreError, Releases};
use proc_macro::{Delimiter, Literal, TokenStream, TokenTree};

use crate::arguments::Arguments;
use crate::error::{Error, Result};
use crate::keys::Macro;
use crate::settings::Settings;
use crate::tokens::Tokens;

pub enum Answer {
    Capacity(usize),
    Capacities(Vec<usize>),
    Holds,
    Fails(String),
}

impl Answer {
    pub fn of(arguments: &Arguments, settings: &Settings) -> std::result::Result<Self, CoreError> {
        let Arguments { ref query, releases, arch, .. } = *arguments;
        let catalog = &settings.catalog;
        let go = catalog.named_or_project(releases.map(Releases::first), arch);
        Ok(match arguments.kind {
            Macro::Capacity => Self::Capacity(settings.on_target(query.capacity(go)?)?),
            Macro::Max => {
                Self::Capacity(settings.on_target(catalog.max_capacity(query, releases, arch)?)?)
            }
            Macro::Growth => {
                let (mut trace, mut caps) = (listable(query.trace(go)?)?, Vec::new());
                while let Some(cap) = next_capacity(&mut trace) {
                    caps.push(settings.on_target(cap)?);
                }
                Self::Capacities(caps)
            }
            Macro::Assert => {
                let (call, expect) = (query.to_call()?, arguments.expect.unwrap_or(0));
                let assertion = Assertion { catalog, call, releases, arch, expect };
                if assertion.holds()? {
                    return Ok(Self::Holds);
                }
                let mut buffer = [0; MESSAGE_SIZE];
                Self::Fails(assertion.describe_failure(Text::new(&mut buffer)).as_str().to_owned())
            }
        })
    }

    pub fn into_tokens(self, arguments: &Arguments) -> Result<TokenStream> {
        Ok(match self {
            Self::Capacity(cap) => TokenTree::from(Literal::usize_suffixed(cap)).into(),
            // An empty list would have no type.
            Self::Capacities(caps) if caps.is_empty() => {
                let none = Tokens::number(0).symbols(";").then(Tokens::number(0));
                Tokens::new().group(Delimiter::Bracket, none).into_stream()
            }
            Self::Capacities(caps) => {
                let items = caps.into_iter().map(Tokens::number).collect();
                Tokens::new().list(Delimiter::Bracket, items).into_stream()
            }
            Self::Holds => TokenStream::new(),
            Self::Fails(message) => {
                return Err(Error::new(arguments.span_of(Key::Expect), &message));
            }
        })
    }
}

/// Reports now, on their tokens, the faults that no value of the constant expressions could mend.
pub fn check_literals(arguments: &Arguments, settings: &Settings) -> Result<()> {
    use CoreError::{ExceedsUsize, OutOfRange, TooManySteps};
    for key in arguments.keys() {
        if let Err(error) = settings.on_target(arguments.number(key).unwrap_or(0)) {
            return Err(Error::of_core(arguments.span_of(key), &error));
        }
    }
    match Answer::of(arguments, settings) {
        Ok(_) | Err(OutOfRange { .. } | ExceedsUsize(_) | TooManySteps(_)) => Ok(()),
        Err(error) => Err(arguments.blame(&error)),
    }
}
