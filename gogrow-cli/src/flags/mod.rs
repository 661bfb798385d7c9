//! The flags that several commands share.

mod go;
mod query;

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use go::{ArchFlag, BuildFlags, GorootFlag, ReleaseFlag, runtime};
use gogrow::Arch;
pub use query::{Answer, CallFlags, QueryFlags, Question, Subject, given_keys};

pub fn count(text: &str) -> Result<usize, String> {
    let digits = text.replace('_', "");
    digits.parse().map_err(|_| format!("expected a whole number from 0 to {}", usize::MAX))
}

pub fn arch_parser() -> impl TypedValueParser<Value = Arch> {
    one_of(Arch::ALL, Arch::name)
}

/// A parser that also gives its values to the help and to shell completions.
fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + std::str::FromStr<Err = gogrow::Error>,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|text| text.parse::<T>())
}
