//! The keys of the macros, which are also the command's flags, and their fields in a [`Query`].

use crate::text::same;
use crate::{Element, Escape, Op, Query};

/// Declares [`Key`]. Each of the `fields` is the optional field of [`Query`] with its name.
macro_rules! keys {
    (
        fields { $($key:ident $name:ident: $kind:ident,)+ }
        others { $($other:ident $other_name:ident,)+ }
    ) => {
        /// A key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            $(#[doc = stringify!($name)] $key,)+
            $(#[doc = stringify!($other_name)] $other,)+
        }

        impl Key {
            /// Every key.
            pub const ALL: &'static [Self] = &[$(Self::$key,)+ $(Self::$other),+];

            /// Its spelling.
            pub const fn name(self) -> &'static str {
                [$(stringify!($name),)+ $(stringify!($other_name)),+][self as usize]
            }
        }

        /// The value that `query` gives `key`, unless it leaves it out.
        pub fn get(query: &Query, key: Key) -> Option<Value> {
            match key {
                $(Key::$key => query.$name.map(Value::$kind),)+
                Key::Op if query.op != Op::Append => Some(Value::Op(query.op)),
                _ => None,
            }
        }

        /// Gives `key` a value, if that is a field of `query` and of this kind.
        pub fn set(query: &mut Query, key: Key, value: Value) {
            match (key, value) {
                $((Key::$key, Value::$kind(value)) => query.$name = Some(value),)+
                (Key::Op, Value::Op(op)) => query.op = op,
                _ => {}
            }
        }

        impl Keys {
            /// The keys that `query` gives, apart from `op`.
            pub const fn given(query: &Query) -> Self {
                Self($((if let Some(_) = query.$name { 1 << Key::$key as u32 } else { 0 }))|+)
            }
        }
    };
}

keys! {
    fields {
        Elem elem: Element,
        Pointers pointers: Bool,
        Len len: Number,
        Old old: Number,
        Add add: Number,
        Times times: Number,
        Escape escape: Escape,
        Upto upto: Number,
    }
    others {
        Op op,
        Go go,
        Arch arch,
        Expect expect,
    }
}

impl Key {
    /// The key with this spelling.
    pub const fn from_name(name: &str) -> Option<Self> {
        let mut remaining = Self::ALL;
        while let [key, rest @ ..] = remaining {
            if same(name.as_bytes(), key.name()) {
                return Some(*key);
            }
            remaining = rest;
        }
        None
    }
}

/// The value of a key.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "a `const fn` cannot box")]
pub enum Value {
    /// Of `op`.
    Op(Op),
    /// Of `elem`.
    Element(Element),
    /// Of `pointers`.
    Bool(bool),
    /// Of the counts.
    Number(usize),
    /// Of `escape`.
    Escape(Escape),
}

/// A set of keys, one bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Keys(pub u32);

impl Keys {
    pub const fn first_name(self) -> &'static str {
        Key::ALL[self.0.trailing_zeros() as usize].name()
    }
}
