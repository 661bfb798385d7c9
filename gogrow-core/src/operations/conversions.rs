//! Conversions of a string to bytes or runes.

use super::Work;
use crate::explain::backing::Backing;
use crate::{Appends, Elem, Error, Escape, Op, Rule, Runtime, Slice};

/// The elements in the stack buffer of a local conversion.
const BUFFER_LEN: usize = 32;

impl Work<'_, '_> {
    pub(super) const fn string_to_bytes(&mut self, call: Appends) -> Result<Slice, Error> {
        if matches!(call.escape, Escape::ReadOnly) && self.go.rules.has(Rule::ZeroCopy) {
            self.backing = Some(Backing::String);
            return self.just_the_length(call, "the bytes are never written, so Go copies nothing");
        }
        self.copy_out(call)
    }

    pub(super) const fn string_to_runes(&mut self, call: Appends) -> Result<Slice, Error> {
        self.copy_out(Appends { elem: Elem::RUNE, ..call })
    }

    pub(super) const fn concat_to_bytes(&mut self, call: Appends) -> Result<Slice, Error> {
        let Runtime { release, rules, .. } = self.go;
        let has_buffer =
            !rules.has(Rule::DirectConcat) || (rules.has(Rule::ConcatBuffer) && call.add > 0);
        if matches!(call.escape, Escape::Local) && !has_buffer {
            note! {
                self, "escape", "Go ", release.name(), " gives these joined bytes no stack buffer"
            }
            return self.string_to_bytes(Appends { escape: Escape::Heap, ..call });
        }
        self.string_to_bytes(call)
    }

    pub(super) const fn constant_to_bytes(&mut self, call: Appends) -> Result<Slice, Error> {
        if self.go.rules.has(Rule::ConstantBytes) {
            self.constant(call)
        } else {
            self.copy_out(call)
        }
    }

    pub(super) const fn constant_to_runes(&mut self, call: Appends) -> Result<Slice, Error> {
        self.constant(Appends { elem: Elem::RUNE, ..call })
    }

    const fn constant(&mut self, call: Appends) -> Result<Slice, Error> {
        if let Escape::Local = call.escape {
            self.backing = Some(Backing::Stack);
        }
        self.just_the_length(call, "the compiler makes an array of the constant's length")
    }

    const fn just_the_length(&mut self, call: Appends, why: &str) -> Result<Slice, Error> {
        note!(self, "call", why);
        Ok(Slice { len: call.add, cap: tri!(self.exactly(call.elem, call.add as u64)) })
    }

    /// Copies the string into the stack buffer or onto the heap.
    const fn copy_out(&mut self, call: Appends) -> Result<Slice, Error> {
        let Appends { elem, add: len, escape, .. } = call;
        if matches!(escape, Escape::Heap) || len > BUFFER_LEN {
            note!(self, "call", "the conversion allocates a block for its length ", len);
            return Ok(Slice { len, cap: tri!(self.rounded(elem, len as u64)) });
        }
        self.backing = Some(Backing::Stack);
        note!(self, "call", "a local conversion of length ", len, " gets all of a stack buffer");
        Ok(Slice { len, cap: tri!(self.exactly(elem, BUFFER_LEN as u64)) })
    }
}

impl Runtime {
    /// `[]byte(s)` for a string of `len` bytes that is not a constant.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.string_to_bytes(10, Escape::Heap)?.cap, 16);
    /// assert_eq!(DEFAULT.string_to_bytes(10, Escape::ReadOnly)?.cap, 10);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::ConversionEscape`] for a form that it cannot have, and [`Error::OutOfRange`] or
    /// [`Error::ExceedsUsize`] for a length that is too large.
    pub const fn string_to_bytes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        self.convert(Op::StringToBytes, len, escape)
    }

    /// `[]rune(s)` for a string of `len` runes that is not a constant.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.string_to_runes(10, Escape::Local)?.cap, 32);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::ConversionEscape`] for a form that it cannot have, and [`Error::OutOfRange`] or
    /// [`Error::ExceedsUsize`] for a length that is too large.
    pub const fn string_to_runes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        self.convert(Op::StringToRunes, len, escape)
    }

    /// `[]byte(a + b)` for strings of `len` bytes in all.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(runtime(Release::Go1_24, Arch::Amd64).concat_to_bytes(10, Escape::Local)?.cap, 16);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::ConversionEscape`] for a form that it cannot have, and [`Error::OutOfRange`] or
    /// [`Error::ExceedsUsize`] for a length that is too large.
    pub const fn concat_to_bytes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        self.convert(Op::ConcatToBytes, len, escape)
    }

    /// `[]byte("...")` for a constant string of `len` bytes.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.constant_to_bytes(10, Escape::Heap)?.cap, 10);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::ConversionEscape`] for a form that it cannot have, and [`Error::OutOfRange`] or
    /// [`Error::ExceedsUsize`] for a length that is too large.
    pub const fn constant_to_bytes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        self.convert(Op::ConstantToBytes, len, escape)
    }

    /// `[]rune("...")` for a constant string of `len` runes.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.constant_to_runes(5, Escape::Heap)?.cap, 5);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::ConversionEscape`] for a form that it cannot have, and [`Error::OutOfRange`] or
    /// [`Error::ExceedsUsize`] for a length that is too large.
    pub const fn constant_to_runes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        self.convert(Op::ConstantToRunes, len, escape)
    }

    const fn convert(self, op: Op, len: usize, escape: Escape) -> Result<Slice, Error> {
        self.perform(op, Appends { escape, ..Appends::once(Elem::BYTE, Slice::NIL, len) })
    }
}
