//! Stand-ins for what `const fn` cannot use: `?`, `write!` and traits.

/// `?`
macro_rules! tri {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// Appends strings and numbers to a `&mut Text`.
macro_rules! say {
    ($text:expr, $($piece:expr),+ $(,)?) => {{
        $($crate::text::Piece($piece).say($text);)+
    }};
}

/// Declares an enum whose variants users spell as text, with `ALL` and `name`.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $enum:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $(#[doc = concat!("`", $name, "`")] $(#[$variant_meta])* $variant,)+
        }

        impl $enum {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The spelling that the macros and the command use.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The variant with exactly this [`name`](Self::name).
            pub const fn from_name(name: &str) -> Option<Self> {
                match name.as_bytes() {
                    $(bytes if $crate::text::same(bytes, $name) => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl core::fmt::Display for $enum {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
