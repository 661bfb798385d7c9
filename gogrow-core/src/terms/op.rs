//! The operations that pick a capacity, and the arguments of each.

use super::{Error, Escape, Key, Release};

named_enum! {
    /// A Go operation that picks a capacity.
    #[derive(Default)]
    #[non_exhaustive]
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
        BufferReadFrom = "bytes.Buffer.ReadFrom",
        ReadAll = "io.ReadAll",
        BytesClone = "bytes.Clone",
        JsonUnmarshal = "json.Unmarshal",
        ReflectAppend = "reflect.Append",
        SlicesInsert = "slices.Insert",
        SlicesConcat = "slices.Concat",
        ConcatToBytes = "[]byte(a + b)",
        ConstantToBytes = "[]byte(constant)",
        ConstantToRunes = "[]rune(constant)",
        ReadFile = "os.ReadFile",
        JsonBase64 = "json.Unmarshal(base64)",
    } else UnknownOp
}

impl Op {
    /// The first release that gogrow knows to have it.
    pub const fn since(self) -> Release {
        match self {
            Self::BuilderGrow => Release::Go1_10,
            Self::BytesClone => Release::Go1_20,
            Self::SlicesGrow | Self::SlicesClone | Self::SlicesInsert => Release::Go1_21,
            Self::SlicesConcat => Release::Go1_22,
            _ => Release::OLDEST,
        }
    }

    /// Whether `release` has it.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert!(Op::SlicesGrow.exists_in(Release::Go1_21));
    /// assert!(!Op::SlicesGrow.exists_in(Release::Go1_20));
    /// ```
    pub const fn exists_in(self, release: Release) -> bool {
        !release.is_before(self.since())
    }

    /// Whether it works in a loop, and so has a trace.
    pub(crate) const fn loops(self) -> bool {
        use Op::*;
        matches!(self, Append | BufferWrite | BufferReadFrom | ReadAll | ReadFile | JsonUnmarshal)
    }
}

/// The keys that describe the arguments of `op`. One without `old` makes a new slice of `len`.
pub const fn keys_of(op: Op) -> &'static [Key] {
    use Key::{Add, Elem, Escape, Len, Old, Pointers, Times, Upto};
    use Op::*;
    match op {
        Append => &[Elem, Pointers, Len, Old, Add, Times, Escape, Upto],
        SlicesGrow | SlicesInsert | ReflectAppend => &[Elem, Pointers, Len, Old, Add],
        SlicesClone | SlicesConcat => &[Elem, Pointers, Len],
        JsonUnmarshal => &[Elem, Pointers, Len, Upto],
        ReadAll | ReadFile | JsonBase64 => &[Len, Upto],
        BytesClone => &[Len],
        BuilderGrow | BufferGrow | BufferReadFrom => &[Len, Old, Add],
        BufferWrite => &[Len, Old, Add, Times],
        StringToBytes | StringToRunes | ConcatToBytes | ConstantToBytes | ConstantToRunes => {
            &[Len, Escape]
        }
    }
}

/// Whether `key` is one of [`keys_of`] `op`.
pub const fn takes(op: Op, key: Key) -> bool {
    for_each!(&taken in keys_of(op) => {
        if taken as u8 == key as u8 {
            return true;
        }
    });
    false
}

/// The forms that `op` can have, `heap` first.
pub const fn escapes_of(op: Op) -> &'static [Escape] {
    use Escape::{Heap, Local, Moved, MovedCapRead, ReadOnly};
    match op {
        Op::Append => &[Heap, Local, Moved, MovedCapRead],
        Op::StringToBytes | Op::ConcatToBytes => &[Heap, Local, ReadOnly],
        Op::StringToRunes | Op::ConstantToBytes | Op::ConstantToRunes => &[Heap, Local],
        _ => &[Heap],
    }
}
