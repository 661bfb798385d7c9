//! The conversions and library calls that pick a capacity.

use crate::runtime::to_usize;
use crate::{Elem, Error, Escape, Limit, Op, Rule, Runtime, Slice};

/// The elements in the stack buffer of a local conversion.
pub(crate) const CONVERSION_BUFFER: usize = 32;

/// The first capacity of a zero `bytes.Buffer`, if that is enough.
pub(crate) const SMALL_BUFFER: usize = 64;

/// What a conversion, a `strings.Builder` or a `bytes.Buffer` decides to do.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    /// Keep the old capacity.
    Fits,
    /// Use the stack buffer of a conversion.
    Stack,
    /// Start a `bytes.Buffer` at its first capacity.
    SmallBuffer,
    /// Allocate `2 * old + add` bytes, and show the whole block if `rounded`.
    TwiceOldPlusAdd { bytes: u64, rounded: bool },
    /// Allocate a block for the larger of the new length and `2 * old`.
    AtLeastDouble { bytes: u64 },
    /// Allocate a block for the length.
    Length,
}

impl Runtime {
    /// `slices.Grow(slice, add)`, from Go 1.21.
    pub const fn slices_grow(self, elem: Elem, slice: Slice, add: usize) -> Result<Slice, Error> {
        tri!(self.require(Op::SlicesGrow));
        let shortfall = tri!(self.shortfall(slice, add));
        let grown = tri!(self.append(elem, Slice::full(slice.cap), shortfall));
        Ok(Slice { len: slice.len, cap: grown.cap })
    }

    /// `slices.Clone` of `len` elements, from Go 1.21.
    pub const fn slices_clone(self, elem: Elem, len: usize) -> Result<Slice, Error> {
        tri!(self.require(Op::SlicesClone));
        self.append(elem, Slice::NIL, len)
    }

    /// `[]byte(s)` for a string of `len` bytes that is not a constant.
    pub const fn string_to_bytes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        self.convert(Elem::BYTE, len, escape)
    }

    /// `[]rune(s)` for a string of `len` runes that is not a constant.
    pub const fn string_to_runes(self, len: usize, escape: Escape) -> Result<Slice, Error> {
        self.convert(Elem::RUNE, len, escape)
    }

    /// A `strings.Builder` after `Grow(add)`, from Go 1.10.
    pub const fn builder_grow(self, builder: Slice, add: usize) -> Result<Slice, Error> {
        self.fulfil(Elem::BYTE, builder, tri!(self.builder_request(builder, add)))
    }

    /// A `bytes.Buffer` that nothing has been read from, after `Grow(add)`.
    pub const fn buffer_grow(self, buffer: Slice, add: usize) -> Result<Slice, Error> {
        self.fulfil(Elem::BYTE, buffer, tri!(self.buffer_request(buffer, add)))
    }

    /// A `bytes.Buffer` that nothing has been read from, after a `Write` of `add` bytes.
    pub const fn buffer_write(self, buffer: Slice, add: usize) -> Result<Slice, Error> {
        let cap = tri!(self.buffer_grow(buffer, add)).cap;
        Ok(Slice { len: buffer.len + add, cap })
    }

    const fn convert(self, elem: Elem, len: usize, escape: Escape) -> Result<Slice, Error> {
        self.fulfil(elem, Slice::full(len), tri!(conversion_request(len, escape)))
    }

    /// How many of `add` more elements do not fit in `slice`.
    pub(crate) const fn shortfall(self, slice: Slice, add: usize) -> Result<usize, Error> {
        Ok(tri!(self.need(slice, add as u64)).saturating_sub(slice.cap as u64) as usize)
    }

    pub(crate) const fn builder_request(
        self,
        builder: Slice,
        add: usize,
    ) -> Result<Request, Error> {
        tri!(self.require(Op::BuilderGrow));
        if tri!(self.shortfall(builder, add)) == 0 {
            return Ok(Request::Fits);
        }
        let bytes = tri!(self.twice_old_plus_add(builder, add));
        Ok(Request::TwiceOldPlusAdd { bytes, rounded: self.release().has(Rule::BuilderRounds) })
    }

    pub(crate) const fn buffer_request(self, buffer: Slice, add: usize) -> Result<Request, Error> {
        if tri!(self.shortfall(buffer, add)) == 0 {
            return Ok(Request::Fits);
        }
        if buffer.cap == 0 && add <= SMALL_BUFFER {
            return Ok(Request::SmallBuffer);
        }
        // Every release panics if this overflows, even one that then asks for less.
        let bytes = tri!(self.twice_old_plus_add(buffer, add));
        if !self.release().has(Rule::BufferRounds) {
            return Ok(Request::TwiceOldPlusAdd { bytes, rounded: false });
        }
        let (need, doubled) = (buffer.len as u64 + add as u64, 2 * buffer.cap as u64);
        Ok(Request::AtLeastDouble { bytes: if need > doubled { need } else { doubled } })
    }

    const fn twice_old_plus_add(self, slice: Slice, add: usize) -> Result<u64, Error> {
        self.int((2 * slice.cap as u64).saturating_add(add as u64), Limit::Capacity)
    }

    const fn fulfil(self, elem: Elem, slice: Slice, request: Request) -> Result<Slice, Error> {
        let cap = match request {
            Request::Fits => slice.cap,
            Request::Stack => CONVERSION_BUFFER,
            Request::SmallBuffer => SMALL_BUFFER,
            Request::TwiceOldPlusAdd { bytes, rounded: false } => {
                tri!(to_usize(tri!(self.allocation(bytes))))
            }
            Request::TwiceOldPlusAdd { bytes, .. } | Request::AtLeastDouble { bytes } => {
                tri!(self.capacity_of(tri!(self.allocate(elem, bytes)), elem))
            }
            Request::Length => {
                tri!(self.capacity_of(tri!(self.allocate(elem, slice.len as u64)), elem))
            }
        };
        Ok(Slice { len: slice.len, cap })
    }

    const fn require(self, op: Op) -> Result<(), Error> {
        if op.exists_in(self.release()) {
            Ok(())
        } else {
            Err(Error::Unavailable { op, release: self.release() })
        }
    }
}

pub(crate) const fn conversion_request(len: usize, escape: Escape) -> Result<Request, Error> {
    match escape {
        Escape::Local if len <= CONVERSION_BUFFER => Ok(Request::Stack),
        Escape::Heap | Escape::Local => Ok(Request::Length),
        _ => Err(Error::ConversionEscape(escape)),
    }
}
