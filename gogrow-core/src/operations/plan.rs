//! What an operation does, as data.

use super::walk::Walk;
use crate::rules::{Appends, Runtime};
use crate::terms::{Elem, Error, Op, Slice};

/// How one call arrives at its slice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub go: Runtime,
    pub elem: Elem,
    /// The slice that it starts from.
    pub start: Slice,
    /// Whether the call makes `start` itself.
    pub makes_start: bool,
    /// The length afterwards.
    pub len: usize,
    pub way: Way,
    pub reason: Reason,
}

/// Where the capacity comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Way {
    /// It stays.
    Kept,
    /// An array of just so many elements, as from `make`.
    Exactly(u64),
    /// A block for so many elements.
    Block(u64),
    Appends(Appends),
    /// A `bytes.Buffer` makes room before each write.
    Writes(Appends),
    /// A `bytes.Buffer` makes room before each read.
    Reads,
    /// A full slice gets half as much again.
    Halves,
    /// Scratch blocks are filled, and then copied into a block for the length.
    Pieces,
}

/// Why a call goes that way, where the way alone does not tell. `explain` has the words.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reason {
    None,
    /// A library's own rule makes room for so many more elements.
    Room(usize, Choice),
    GrowAppends,
    InsertAppends,
    CopyAppends,
    ReflectAppends,
    JsonAppends,
    Base64Groups,
    Base64Grows,
    ReadsIntoBuffer,
    ReadAllAppends,
    ReadAllKeepsFirst,
    ReadFileAddsOne,
    SharesString,
    Constant {
        is_local: bool,
    },
    ConvertsOnStack,
    ConvertsOnHeap {
        lacks_buffer: bool,
    },
}

/// What a library's own rule wants.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Choice {
    Fits,
    ZeroBuffer,
    TwiceOldPlusAdd,
    NeedOrTwiceOld,
    ReflectNeed,
    ReflectSteps { doubles: bool },
}

impl Plan {
    pub const fn new(go: Runtime, elem: Elem, start: Slice, len: usize, way: Way) -> Self {
        Self { go, elem, start, makes_start: false, len, way, reason: Reason::None }
    }

    pub const fn appends(go: Runtime, run: Appends) -> Result<Self, Error> {
        Ok(Self::new(go, run.elem, run.start, tri!(go.final_len(&run)), Way::Appends(run)))
    }

    pub const fn because(self, reason: Reason) -> Self {
        Self { reason, ..self }
    }

    /// The slice that the call leaves.
    pub const fn slice(&self) -> Result<Slice, Error> {
        let cap = match self.way {
            Way::Kept => self.start.cap,
            Way::Exactly(count) => tri!(self.go.unrounded(self.elem, count)),
            Way::Block(count) => tri!(self.go.rounded(self.elem, count)),
            Way::Appends(run) => tri!(self.go.append_run(run)).cap,
            Way::Writes(_) | Way::Reads | Way::Halves | Way::Pieces => {
                let mut walk = Walk::new(*self);
                while tri!(walk.advance()).is_some() {}
                walk.slice.cap
            }
        };
        Ok(Slice { len: self.len, cap })
    }
}

impl Runtime {
    /// Refuses an operation that came in a later release.
    pub(super) const fn check_has(&self, op: Op) -> Result<(), Error> {
        if !op.exists_in(self.release) {
            return Err(Error::Unavailable { op, release: self.release });
        }
        Ok(())
    }
}
