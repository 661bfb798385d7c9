//! The words that every other folder uses: releases, architectures, operations, keys and errors.

mod arch;
mod error;
mod escape;
mod key;
mod op;
mod release;
mod releases;
mod slice;
mod spelling;
pub mod type_error;

pub use arch::Arch;
pub use error::{Error, Limit, MAX_LISTED_STEPS};
pub use escape::Escape;
pub use key::Key;
pub use op::{Op, escapes_of, keys_of, takes};
pub use release::Release;
pub use releases::Releases;
pub use slice::{Elem, Slice};
pub use spelling::{go_name_of_rust_type, is_one_slip_apart};
pub use type_error::TypeError;

/// An enum whose variants generated code names.
pub trait Variant {
    /// The names of the enum and of the variant.
    fn path(self) -> [&'static str; 2];
}

macro_rules! from_str {
    ($($type:ident),+) => {$(
        impl core::str::FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                Self::parse(text)
            }
        }
    )+};
}

from_str!(Arch, Escape, Op, Release, Releases);
