//! The keys of a query, the calls it can ask about, and which go together.

use crate::{Error, Release};

named_enum! {
    /// A key of the macros, and a flag of the command.
    pub enum Key {
        Elem = "elem",
        Old = "old",
        Len = "len",
        Add = "add",
        Times = "times",
        Pointers = "pointers",
        Go = "go",
        Arch = "arch",
        Escape = "escape",
        Op = "op",
        Upto = "upto",
        Expect = "expect",
    }
}

named_enum! {
    /// A Go operation that picks a capacity.
    #[derive(Default)]
    pub enum Op {
        #[default]
        Append = "append",
        SlicesGrow = "slices.Grow",
        SlicesClone = "slices.Clone",
        StringToBytes = "[]byte(string)",
        StringToRunes = "[]rune(string)",
        BuilderGrow = "strings.Builder.Grow",
        BufferGrow = "bytes.Buffer.Grow",
        BufferWrite = "bytes.Buffer.Write",
    }
}

impl Op {
    /// Reads a name such as `slices.Grow`.
    pub const fn parse(text: &str) -> Result<Self, Error> {
        match Self::from_name(text) {
            Some(op) => Ok(op),
            None => Err(Error::UnknownOp),
        }
    }

    /// The first release that gogrow knows to have it.
    #[inline]
    pub const fn since(self) -> Release {
        match self {
            Self::SlicesGrow | Self::SlicesClone => Release::Go1_21,
            Self::BuilderGrow => Release::Go1_10,
            _ => Release::OLDEST,
        }
    }

    /// Whether `release` has it.
    #[inline]
    pub const fn exists_in(self, release: Release) -> bool {
        !release.is_before(self.since())
    }

    /// The keys that describe its arguments.
    #[inline]
    pub const fn keys(self) -> &'static [Key] {
        use Key::{Add, Elem, Escape, Len, Old, Pointers, Times, Upto};
        match self {
            Self::Append => &[Elem, Pointers, Len, Old, Add, Times, Escape, Upto],
            Self::SlicesGrow => &[Elem, Pointers, Len, Old, Add],
            Self::SlicesClone => &[Elem, Pointers, Len],
            Self::StringToBytes | Self::StringToRunes => &[Len, Escape],
            Self::BuilderGrow | Self::BufferGrow | Self::BufferWrite => &[Len, Old, Add],
        }
    }
}

/// A set of keys, one bit for each.
#[derive(Clone, Copy)]
pub(super) struct Keys(pub u32);

impl Keys {
    pub const fn of(mut keys: &[Key]) -> Self {
        let mut bits = 0;
        while let [key, rest @ ..] = keys {
            bits |= 1 << *key as u32;
            keys = rest;
        }
        Self(bits)
    }

    /// The keys that `op` takes. The sets are a constant, because building one is slow in const
    /// evaluation.
    #[inline]
    pub const fn taken_by(op: Op) -> Self {
        const TAKEN: [Keys; Op::ALL.len()] = {
            let mut sets = [Keys(0); Op::ALL.len()];
            let mut index = 0;
            while index < sets.len() {
                sets[index] = Keys::of(Op::ALL[index].keys());
                index += 1;
            }
            sets
        };
        TAKEN[op as usize]
    }

    #[inline]
    pub const fn first(self) -> Key {
        Key::ALL[self.0.trailing_zeros() as usize]
    }
}
