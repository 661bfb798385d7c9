//! `strings.Builder` and `bytes.Buffer`.

use super::{Choice, Plan, Reason, Way};
use crate::rules::{Appends, Rule, Runtime};
use crate::terms::{Elem, Error, Limit, Op, Slice};

/// The first capacity of a zero `bytes.Buffer`, if that is enough.
const SMALL_BUFFER: usize = 64;

impl Plan {
    pub const fn builder_grow(go: Runtime, builder: Slice, add: usize) -> Result<Self, Error> {
        tri!(go.check_has(Op::BuilderGrow));
        let (way, choice) = if tri!(go.need(builder, add as u64)) <= builder.cap {
            (Way::Kept, Choice::Fits)
        } else {
            let bytes = tri!(twice_old_plus_add(&go, builder, add));
            let rounds = go.rules.has(Rule::BuilderRounds);
            let way = if rounds { Way::Block(bytes) } else { Way::Exactly(bytes) };
            (way, Choice::TwiceOldPlusAdd)
        };
        Ok(Self::new(go, Elem::BYTE, builder, builder.len, way).because(Reason::Room(add, choice)))
    }

    pub const fn buffer_grow(go: Runtime, buffer: Slice, add: usize) -> Result<Self, Error> {
        let need = tri!(go.need(buffer, add as u64));
        let (way, choice) = if need <= buffer.cap {
            (Way::Kept, Choice::Fits)
        } else if buffer.cap == 0 && add <= SMALL_BUFFER {
            (Way::Exactly(SMALL_BUFFER as u64), Choice::ZeroBuffer)
        } else {
            // Go panics if this overflows, even in the releases that then ask for less.
            let bytes = tri!(twice_old_plus_add(&go, buffer, add));
            if go.rules.has(Rule::BufferRounds) {
                (Way::Block(max!(need as u64, 2 * buffer.cap as u64)), Choice::NeedOrTwiceOld)
            } else {
                (Way::Exactly(bytes), Choice::TwiceOldPlusAdd)
            }
        };
        Ok(Self::new(go, Elem::BYTE, buffer, buffer.len, way).because(Reason::Room(add, choice)))
    }

    pub const fn buffer_writes(go: Runtime, run: Appends) -> Result<Self, Error> {
        Ok(Self { way: Way::Writes(run), ..tri!(Self::appends(go, run)) })
    }
}

const fn twice_old_plus_add(go: &Runtime, slice: Slice, add: usize) -> Result<u64, Error> {
    go.within(Limit::Capacity, (2 * slice.cap as u64).saturating_add(add as u64))
}

/// # `strings.Builder` and `bytes.Buffer`
impl Runtime {
    /// A `strings.Builder` after `Grow(add)`.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.builder_grow(Slice::NIL, 100), Ok(Slice { len: 0, cap: 112 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), and [`Error::Unavailable`] before Go 1.10.
    pub const fn builder_grow(self, builder: Slice, add: usize) -> Result<Slice, Error> {
        tri!(Plan::builder_grow(self, builder, add)).slice()
    }

    /// A `bytes.Buffer` that nothing has been read from, after `Grow(add)`.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.buffer_grow(Slice::full(64), 10), Ok(Slice { len: 64, cap: 128 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn buffer_grow(self, buffer: Slice, add: usize) -> Result<Slice, Error> {
        tri!(Plan::buffer_grow(self, buffer, add)).slice()
    }

    /// A `bytes.Buffer` that nothing has been read from, after a `Write` of `add` bytes.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.buffer_write(Slice::NIL, 10), Ok(Slice { len: 10, cap: 64 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn buffer_write(self, buffer: Slice, add: usize) -> Result<Slice, Error> {
        self.buffer_writes(buffer, add, 1)
    }

    /// [`buffer_write`](Self::buffer_write), `times` times over.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.buffer_writes(Slice::NIL, 10, 20), Ok(Slice { len: 200, cap: 256 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn buffer_writes(
        self,
        buffer: Slice,
        add: usize,
        times: usize,
    ) -> Result<Slice, Error> {
        let run = Appends { times, ..Appends::once(Elem::BYTE, buffer, add) };
        tri!(Plan::buffer_writes(self, run)).slice()
    }
}
