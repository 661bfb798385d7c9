//! The lines that explain conversions and library calls.

use super::Lines;
use crate::library::{Request, conversion_request};
use crate::{Elem, Error, Escape, Slice};

impl Lines<'_, '_> {
    pub(super) const fn slices_grow(
        &mut self,
        elem: Elem,
        slice: Slice,
        add: usize,
    ) -> Result<(), Error> {
        let shortfall = tri!(self.go.shortfall(slice, add));
        if shortfall == 0 {
            return self.heap_append(elem, slice, add);
        }
        self.start("call");
        say!(
            self.text,
            "slices.Grow appends the missing ",
            shortfall,
            " to a full slice of ",
            slice.cap
        );
        self.heap_append(elem, Slice::full(slice.cap), shortfall)
    }

    pub(super) const fn slices_clone(&mut self, elem: Elem, len: usize) -> Result<(), Error> {
        self.start("call");
        say!(self.text, "slices.Clone appends ", len, " to an empty slice");
        self.heap_append(elem, Slice::NIL, len)
    }

    pub(super) const fn conversion(
        &mut self,
        elem: Elem,
        len: usize,
        escape: Escape,
        cap: usize,
    ) -> Result<(), Error> {
        self.start("call");
        if matches!(tri!(conversion_request(len, escape)), Request::Length) {
            say!(self.text, "the conversion allocates a block for its length ", len);
            return self.rounding(elem, len as u64);
        }
        say!(
            self.text,
            "a local conversion of length ",
            len,
            " fits in a stack buffer, and gets all of it"
        );
        self.start("capacity");
        say!(self.text, cap);
        Ok(())
    }

    /// The decision of a `strings.Builder` or a `bytes.Buffer`.
    pub(super) const fn request(
        &mut self,
        request: Request,
        slice: Slice,
        add: usize,
        cap: usize,
    ) -> Result<(), Error> {
        self.need(slice, add);
        self.start("wanted");
        match request {
            Request::TwiceOldPlusAdd { bytes, rounded } => {
                say!(self.text, "2 * old ", slice.cap, " + add ", add, " = ", bytes);
                if rounded {
                    return self.rounding(Elem::BYTE, bytes);
                }
                say!(self.text, ", which Go ", self.go.release().name(), " does not round");
            }
            Request::AtLeastDouble { bytes } => {
                say!(
                    self.text,
                    "the larger of the need and 2 * old ",
                    slice.cap,
                    ", which is ",
                    bytes
                );
                return self.rounding(Elem::BYTE, bytes);
            }
            Request::SmallBuffer => say!(self.text, "a zero Buffer starts with ", cap, " bytes"),
            _ => say!(self.text, "no growth"),
        }
        self.start("capacity");
        say!(self.text, cap);
        Ok(())
    }
}
