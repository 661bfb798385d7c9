//! Reading to the end.
//!
//! The reader fills all that it is offered, and reports the end in a call of its own.

use super::{Plan, Reason, Way};
use crate::rules::{Appends, Block, Rule, Runtime};
use crate::terms::{Elem, Error, Slice};

/// The room that a `bytes.Buffer` makes before each read, and that `io.ReadAll` starts with.
pub(crate) const MIN_READ: usize = 512;

/// From this size on, Go 1.9 reads a file as if it did not know the size.
const UNTRUSTED_FILE_SIZE: usize = 1_000_000_000;

/// From 1.26 `io.ReadAll` reads on into an array while a sixteenth of it is free.
pub(crate) const fn kept_up_to(cap: usize) -> usize {
    cap - cap / 16
}

impl Plan {
    pub const fn buffer_read_from(go: Runtime, buffer: Slice, add: usize) -> Result<Self, Error> {
        Ok(Self::new(go, Elem::BYTE, buffer, tri!(go.need(buffer, add as u64)), Way::Reads))
    }

    pub const fn read_all(go: Runtime, len: usize) -> Result<Self, Error> {
        let start = Slice { len: 0, cap: MIN_READ };
        let (way, reason) = if !go.rules.has(Rule::ReadAllAppends) {
            (Way::Reads, Reason::ReadsIntoBuffer)
        } else if !go.rules.has(Rule::ReadAllTrims) {
            let times = tri!(go.need(Slice::full(len), 1));
            let run = Appends { start, ..Appends::one_by_one(Elem::BYTE, times) };
            (Way::Appends(run), Reason::ReadAllAppends)
        } else if len <= kept_up_to(MIN_READ) {
            (Way::Kept, Reason::ReadAllKeepsFirst)
        } else {
            (Way::Pieces, Reason::None)
        };
        Ok(Self { makes_start: true, way, reason, ..tri!(Self::buffer_read_from(go, start, len)) })
    }

    pub const fn read_file(go: Runtime, len: usize) -> Result<Self, Error> {
        let (cap, way, reason) = if go.rules.has(Rule::ReadFileAddsOne) {
            let with_one_more = tri!(go.need(Slice::full(len), 1));
            (max!(with_one_more, MIN_READ), Way::Kept, Reason::ReadFileAddsOne)
        } else if go.rules.has(Rule::ReadFileAnySize) || len < UNTRUSTED_FILE_SIZE {
            let cap = tri!(go.need(Slice::full(len), MIN_READ as u64));
            (cap, Way::Reads, Reason::ReadsIntoBuffer)
        } else {
            (MIN_READ, Way::Reads, Reason::ReadsIntoBuffer)
        };
        let start = Slice { len: 0, cap: tri!(go.unrounded(Elem::BYTE, cap as u64)) };
        Ok(Self { makes_start: true, way, reason, ..tri!(Self::buffer_read_from(go, start, len)) })
    }
}

/// How far `io.ReadAll` has read, from 1.26.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pieces {
    /// The bytes that are in no earlier block.
    left: usize,
    /// The size of the current block.
    room: usize,
    /// What it asks for next.
    wanted: u64,
}

impl Pieces {
    pub const fn new(len: usize) -> Self {
        Self { left: len, room: MIN_READ, wanted: MIN_READ as u64 / 2 }
    }

    /// The block to read into next, unless the input ends in the current one.
    pub const fn next_scratch(&mut self, go: &Runtime) -> Result<Option<Block>, Error> {
        if self.left <= kept_up_to(self.room) {
            return Ok(None);
        }
        let block = tri!(go.allocate(Elem::BYTE, self.wanted));
        self.left = self.left.saturating_sub(self.room);
        self.room = tri!(go.capacity_of(block, Elem::BYTE));
        self.wanted += self.wanted / 2;
        Ok(Some(block))
    }
}

/// # Reading to the end
impl Runtime {
    /// A `bytes.Buffer` that nothing has been read from, after `ReadFrom` a reader of `add` bytes.
    ///
    /// The reader reports the end in a call of its own, as `strings.Reader` does. One that
    /// reports it with the last bytes can leave less.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.buffer_read_from(Slice::NIL, 22), Ok(Slice { len: 22, cap: 1024 }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn buffer_read_from(self, buffer: Slice, add: usize) -> Result<Slice, Error> {
        tri!(Plan::buffer_read_from(self, buffer, add)).slice()
    }

    /// `io.ReadAll` of `len` bytes, or `ioutil.ReadAll` before Go 1.16. The reader is as for
    /// [`buffer_read_from`](Self::buffer_read_from).
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(runtime(Release::Go1_25, Arch::Amd64).read_all(1000)?.cap, 1408);
    /// assert_eq!(runtime(Release::Go1_26, Arch::Amd64).read_all(1000)?.cap, 1024);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn read_all(self, len: usize) -> Result<Slice, Error> {
        tri!(Plan::read_all(self, len)).slice()
    }

    /// `os.ReadFile` of a regular file of `len` bytes, or `ioutil.ReadFile` before Go 1.16.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(runtime(Release::Go1_15, Arch::Amd64).read_file(104_292)?.cap, 104_804);
    /// assert_eq!(runtime(Release::Go1_16, Arch::Amd64).read_file(104_292)?.cap, 104_293);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn read_file(self, len: usize) -> Result<Slice, Error> {
        tri!(Plan::read_file(self, len)).slice()
    }
}
