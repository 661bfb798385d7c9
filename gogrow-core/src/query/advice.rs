//! An error in terms of keys, for those who wrote a macro call or a command line.

use crate::terms::{Error, Key};
use crate::text::{Text, display};

/// The key that is most likely to need changing, or `None` if some number is too large.
pub const fn blame(error: &Error) -> Option<Key> {
    Some(match error {
        Error::OutOfRange { .. } | Error::ExceedsUsize(_) | Error::OutOfMemory(_) => return None,
        Error::KeyNotTaken { key, .. } | Error::BesideUpto(key) => return Key::from_name(key),
        Error::LenAboveCap(_) => Key::Len,
        Error::MisalignedPointers { .. } | Error::PointersBesideType => Key::Pointers,
        Error::Unavailable { .. } | Error::NotARun(_) | Error::UnknownOp => Key::Op,
        Error::MovedNeedsNil
        | Error::ReadOnlyAppend
        | Error::ConversionEscape(_)
        | Error::UnknownEscape => Key::Escape,
        Error::MissingElem | Error::Type(_) | Error::UnknownLayout(_) => Key::Elem,
        Error::TimesNeedsLen | Error::TooManySteps(_) => Key::Times,
        Error::UptoNeedsMaximum => Key::Upto,
        Error::UnknownRelease | Error::MalformedRange | Error::ReversedRange => Key::Go,
        Error::UnknownArch => Key::Arch,
    })
}

/// An error, and what to do with the keys.
pub struct Advice(pub Error);

impl Advice {
    /// [`Display`](core::fmt::Display) as a `const fn`.
    pub const fn write(&self, text: &mut Text) {
        self.0.describe(text);
        let advice = match self.0 {
            Error::LenAboveCap(_) => "; lower `len` or raise `old`",
            Error::MisalignedPointers { .. } => " or drop `pointers`",
            Error::Unavailable { .. } => "; set `go` to that or later",
            Error::MovedNeedsNil => {
                ", so `old` must be 0; `gogrow scan` tells the form of your code"
            }
            Error::NotARun(_) => "; ask for its capacity instead",
            Error::TooManySteps(_) => "; lower `times`",
            _ => "",
        };
        say!(text, advice);
    }
}

impl core::fmt::Display for Advice {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        display(f, |text| self.write(text))
    }
}
