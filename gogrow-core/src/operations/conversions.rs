//! Conversions of a string to bytes or runes.

use super::{Plan, Reason, Way};
use crate::rules::{Rule, Runtime};
use crate::terms::{Elem, Error, Escape, Op, Slice, escapes_of};

/// The elements in the stack buffer of a local conversion.
const BUFFER_LEN: usize = 32;

impl Plan {
    pub const fn conversion(go: Runtime, op: Op, len: usize, form: Escape) -> Result<Self, Error> {
        tri!(check_form(op, form));
        let rules = go.rules;
        let is_local = !matches!(form, Escape::Heap);
        let is_constant = matches!(op, Op::ConstantToRunes)
            || (matches!(op, Op::ConstantToBytes) && rules.has(Rule::ConstantBytes));
        let lacks_buffer = matches!((op, form), (Op::ConcatToBytes, Escape::Local))
            && rules.has(Rule::DirectConcat)
            && (len == 0 || !rules.has(Rule::ConcatBuffer));
        let (way, reason) = if is_constant {
            (Way::Exactly(len as u64), Reason::Constant { is_local })
        } else if matches!(form, Escape::ReadOnly) && rules.has(Rule::ZeroCopy) {
            (Way::Exactly(len as u64), Reason::SharesString)
        } else if is_local && len <= BUFFER_LEN && !lacks_buffer {
            (Way::Exactly(BUFFER_LEN as u64), Reason::ConvertsOnStack)
        } else {
            (Way::Block(len as u64), Reason::ConvertsOnHeap { lacks_buffer })
        };
        let gives_runes = matches!(op, Op::StringToRunes | Op::ConstantToRunes);
        let elem = if gives_runes { Elem::RUNE } else { Elem::BYTE };
        Ok(Self::new(go, elem, Slice::NIL, len, way).because(reason))
    }
}

const fn check_form(op: Op, escape: Escape) -> Result<(), Error> {
    for_each!(&possible in escapes_of(op) => {
        if possible as u8 == escape as u8 {
            return Ok(());
        }
    });
    Err(Error::ConversionEscape(escape))
}

/// # Conversions of a string
impl Runtime {
    /// `[]byte(s)` for a string of `len` bytes that is not a constant.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.string_to_bytes(10, Escape::Heap), Ok(Slice { len: 10, cap: 16 }));
    /// assert_eq!(DEFAULT.string_to_bytes(10, Escape::ReadOnly), Ok(Slice { len: 10, cap: 10 }));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::ConversionEscape`] for a form that it cannot have, and [`Error::OutOfRange`] or
    /// [`Error::ExceedsUsize`] for a length that is too large.
    pub const fn string_to_bytes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        tri!(Plan::conversion(self, Op::StringToBytes, len, escape)).slice()
    }

    /// `[]rune(s)` for a string of `len` runes that is not a constant.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.string_to_runes(10, Escape::Local), Ok(Slice { len: 10, cap: 32 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`string_to_bytes`](Self::string_to_bytes).
    pub const fn string_to_runes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        tri!(Plan::conversion(self, Op::StringToRunes, len, escape)).slice()
    }

    /// `[]byte(a + b)` for strings of `len` bytes in all.
    ///
    /// ```
    /// # use gogrow::*;
    /// let go = runtime(Release::Go1_24, Arch::Amd64);
    /// assert_eq!(go.concat_to_bytes(10, Escape::Local), Ok(Slice { len: 10, cap: 16 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`string_to_bytes`](Self::string_to_bytes).
    pub const fn concat_to_bytes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        tri!(Plan::conversion(self, Op::ConcatToBytes, len, escape)).slice()
    }

    /// `[]byte("...")` for a constant string of `len` bytes.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.constant_to_bytes(10, Escape::Heap), Ok(Slice { len: 10, cap: 10 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`string_to_bytes`](Self::string_to_bytes).
    pub const fn constant_to_bytes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        tri!(Plan::conversion(self, Op::ConstantToBytes, len, escape)).slice()
    }

    /// `[]rune("...")` for a constant string of `len` runes.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.constant_to_runes(5, Escape::Heap), Ok(Slice { len: 5, cap: 5 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`string_to_bytes`](Self::string_to_bytes).
    pub const fn constant_to_runes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        tri!(Plan::conversion(self, Op::ConstantToRunes, len, escape)).slice()
    }
}
