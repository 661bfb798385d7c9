//! Stand-ins for what `const fn` cannot use: `?`, `for`, `write!` and traits.

/// `?`
macro_rules! tri {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// `Option::unwrap_or`
macro_rules! or {
    ($option:expr, $default:expr) => {
        if let Some(value) = $option { value } else { $default }
    };
}

/// `for`, over a slice.
macro_rules! for_each {
    ($item:pat in $items:expr => $body:block) => {{
        let mut remaining: &[_] = $items;
        while let [item, rest @ ..] = remaining {
            remaining = rest;
            let $item = item;
            $body
        }
    }};
}

/// `Ord::max`
macro_rules! max {
    ($a:expr, $b:expr) => {{
        let a = $a;
        let b = $b;
        if a > b { a } else { b }
    }};
}

/// `Ord::min`
macro_rules! min {
    ($a:expr, $b:expr) => {{
        let a = $a;
        let b = $b;
        if a < b { a } else { b }
    }};
}

/// Appends strings and numbers to a `&mut Text`.
macro_rules! say {
    ($text:expr, $($piece:expr),+ $(,)?) => {{
        let text = &mut *$text;
        $($crate::text::Piece($piece).say(text);)+
    }};
}

/// Appends `$lead`, and then the names in a slice of variants, with commas between.
macro_rules! say_names {
    ($text:expr, $lead:expr, $all:expr) => {{
        let mut before = $lead;
        for_each!(item in $all => {
            say!($text, before, item.name());
            before = ", ";
        });
    }};
}

/// Declares an enum whose variants users spell as text. `else` adds a `parse` that gives this error
/// for other text.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $enum:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
        } $(else $unknown:ident)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $enum {
            $(#[doc = concat!("`", $name, "`")] $(#[$variant_meta])* $variant,)+
        }

        impl $enum {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The spelling that the macros and the command use, and that it displays as.
            pub const fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }

            /// The variant with exactly this [`name`](Self::name), if there is one.
            pub const fn from_name(name: &str) -> Option<Self> {
                for_each!(&variant in Self::ALL => {
                    if $crate::text::same(name.as_bytes(), variant.name()) {
                        return Some(variant);
                    }
                });
                None
            }

            $(
                /// Reads a [`name`](Self::name).
                ///
                /// # Errors
                ///
                #[doc = concat!("[`Error::", stringify!($unknown), "`] for any other text.")]
                pub const fn parse(text: &str) -> Result<Self, Error> {
                    match Self::from_name(text) {
                        Some(variant) => Ok(variant),
                        None => Err(Error::$unknown),
                    }
                }
            )?
        }

        impl core::fmt::Display for $enum {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl $crate::terms::Variant for $enum {
            fn path(self) -> [&'static str; 2] {
                [stringify!($enum), [$(stringify!($variant)),+][self as usize]]
            }
        }
    };
}
