//! The operations that pick a capacity.
//!
//! Each is one row in the table below. The row names the method of [`Work`] that holds its rule,
//! and the macros, the command, the bounds and the explanations all follow from those two.

mod buffers;
mod conversions;
pub(crate) mod growths;
mod reading;
mod reflection;
mod slices;
mod work;

pub(crate) use work::Work;

use crate::query::key::{Key, Keys};
use crate::{Appends, Error, Escape, Release, Runtime, Slice};

macro_rules! operations {
    ($(
        $(#[$meta:meta])*
        $op:ident = $name:literal from $since:ident
        takes [$($key:ident)+] $(as [$($escape:ident)+])? $(and $loops:ident)? => $rule:ident;
    )+) => {
        named_enum! {
            /// A Go operation that picks a capacity.
            #[derive(Default)]
            pub enum Op {
                $($(#[$meta])* $op = $name,)+
            } else UnknownOp
        }

        const ROWS: &[Row] = &[$(Row {
            since: Release::$since,
            keys: &[$(Key::$key),+],
            key_set: Keys(0 $(| 1 << Key::$key as u32)+),
            escapes: &[Escape::Heap $($(, Escape::$escape)+)?],
            loops: !concat!($(stringify!($loops))?).is_empty(),
        }),+];

        impl Work<'_, '_> {
            const fn follow_rule(&mut self, op: Op, call: Appends) -> Result<Slice, Error> {
                match op {
                    $(Op::$op => self.$rule(call),)+
                }
            }
        }
    };
}

// Where a row lacks `Old`, the call makes a new slice, and its rule gets `len` as `add`.
operations! {
    #[default]
    Append = "append" from Go1_9
        takes [Elem Pointers Len Old Add Times Escape Upto]
        as [Local Moved MovedCapRead] and loops => run;
    SlicesGrow = "slices.Grow" from Go1_21 takes [Elem Pointers Len Old Add] => slices_grow;
    SlicesClone = "slices.Clone" from Go1_21 takes [Elem Pointers Len] => copy;
    StringToBytes = "[]byte(string)" from Go1_9
        takes [Len Escape] as [Local ReadOnly] => string_to_bytes;
    StringToRunes = "[]rune(string)" from Go1_9 takes [Len Escape] as [Local] => string_to_runes;
    BuilderGrow = "strings.Builder.Grow" from Go1_10 takes [Len Old Add] => builder_grow;
    BufferGrow = "bytes.Buffer.Grow" from Go1_9 takes [Len Old Add] => buffer_grow;
    BufferWrite = "bytes.Buffer.Write" from Go1_9 takes [Len Old Add Times] and loops => buffer_write;
    BufferReadFrom = "bytes.Buffer.ReadFrom" from Go1_9
        takes [Len Old Add] and loops => buffer_read_from;
    ReadAll = "io.ReadAll" from Go1_9 takes [Len Upto] and loops => read_all;
    BytesClone = "bytes.Clone" from Go1_20 takes [Len] => copy;
    JsonUnmarshal = "json.Unmarshal" from Go1_9
        takes [Elem Pointers Len Upto] and loops => json_unmarshal;
    ReflectAppend = "reflect.Append" from Go1_9 takes [Elem Pointers Len Old Add] => reflect_append;
    SlicesInsert = "slices.Insert" from Go1_21 takes [Elem Pointers Len Old Add] => slices_insert;
    SlicesConcat = "slices.Concat" from Go1_22 takes [Elem Pointers Len] => copy;
    ConcatToBytes = "[]byte(a + b)" from Go1_9
        takes [Len Escape] as [Local ReadOnly] => concat_to_bytes;
    ConstantToBytes = "[]byte(constant)" from Go1_9 takes [Len Escape] as [Local] => constant_to_bytes;
    ConstantToRunes = "[]rune(constant)" from Go1_9 takes [Len Escape] as [Local] => constant_to_runes;
}

struct Row {
    since: Release,
    keys: &'static [Key],
    key_set: Keys,
    escapes: &'static [Escape],
    /// Whether it can grow more than once, and so has a trace.
    loops: bool,
}

impl Op {
    /// The first release that gogrow knows to have it.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(Op::SlicesGrow.since(), Release::Go1_21);
    /// ```
    pub const fn since(self) -> Release {
        ROWS[self as usize].since
    }

    /// Whether `release` has it.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert!(!Op::SlicesGrow.exists_in(Release::Go1_20));
    /// ```
    pub const fn exists_in(self, release: Release) -> bool {
        !release.is_before(self.since())
    }

    pub(crate) const fn loops(self) -> bool {
        ROWS[self as usize].loops
    }

    pub(crate) const fn key_set(self) -> Keys {
        ROWS[self as usize].key_set
    }
}

/// The keys that describe the arguments of `op`.
pub const fn keys_of(op: Op) -> &'static [Key] {
    ROWS[op as usize].keys
}

/// The forms that `op` can have, `heap` first.
pub const fn escapes_of(op: Op) -> &'static [Escape] {
    ROWS[op as usize].escapes
}

impl Work<'_, '_> {
    /// The slice that `op` leaves.
    pub const fn perform(&mut self, op: Op, call: Appends) -> Result<Slice, Error> {
        if !op.exists_in(self.go.release) {
            return Err(Error::Unavailable { op, release: self.go.release });
        }
        let mut escapes = escapes_of(op);
        while let [escape, others @ ..] = escapes {
            if *escape as u8 == call.escape as u8 {
                tri!(self.go.check_elem(call.elem));
                return self.follow_rule(op, call);
            }
            escapes = others;
        }
        Err(if let Op::Append = op {
            Error::ReadOnlyAppend
        } else {
            Error::ConversionEscape(call.escape)
        })
    }
}

impl Runtime {
    pub(crate) const fn perform(self, op: Op, call: Appends) -> Result<Slice, Error> {
        Work::new(self, None).perform(op, call)
    }
}
