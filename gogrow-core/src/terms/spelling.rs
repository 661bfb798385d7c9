//! The name that someone probably meant.

use crate::text::same;

const PREDECLARED: [&str; 21] = [
    "int64",
    "int32",
    "int16",
    "int8",
    "int",
    "uint64",
    "uint32",
    "uint16",
    "uint8",
    "uint",
    "uintptr",
    "float64",
    "float32",
    "complex128",
    "complex64",
    "bool",
    "byte",
    "rune",
    "string",
    "error",
    "any",
];

/// Go's name for a type of Rust.
pub const fn go_name_of_rust_type(name: &str) -> Option<&'static str> {
    Some(match name.as_bytes() {
        b"i8" => "int8",
        b"i16" => "int16",
        b"i32" => "int32",
        b"i64" => "int64",
        b"isize" => "int",
        b"u8" => "uint8",
        b"u16" => "uint16",
        b"u32" => "uint32",
        b"u64" => "uint64",
        b"usize" => "uint",
        b"f32" => "float32",
        b"f64" => "float64",
        b"char" => "rune",
        b"String" | b"str" | b"&str" => "string",
        _ => return None,
    })
}

/// The type of Go's own that `name` may be a typo for.
pub(super) const fn misspelt_type(name: &str) -> Option<&'static str> {
    // `Pool` is more likely a type of the user's than a slip for `bool`.
    let is_exported = matches!(name.as_bytes(), [b'A'..=b'Z', ..]);
    for_each!(&known in &PREDECLARED => {
        if differ_only_in_case(name, known) || (!is_exported && is_one_slip_apart(name, known)) {
            return Some(known);
        }
    });
    if same(name.as_bytes(), "float") { Some("float64") } else { None }
}

/// Whether at most one letter is added, lost, replaced or swapped with its neighbour.
pub const fn is_one_slip_apart(typed: &str, meant: &str) -> bool {
    let mut typed = typed.as_bytes();
    let mut meant = meant.as_bytes();
    loop {
        match (typed, meant) {
            ([a, typed_rest @ ..], [b, meant_rest @ ..])
            | ([typed_rest @ .., a], [meant_rest @ .., b])
                if *a == *b =>
            {
                typed = typed_rest;
                meant = meant_rest;
            }
            ([a, b], [c, d]) => return *a == *d && *b == *c,
            _ => return typed.len() <= 1 && meant.len() <= 1,
        }
    }
}

const fn differ_only_in_case(typed: &str, meant: &str) -> bool {
    let mut typed = typed.as_bytes();
    for_each!(letter in meant.as_bytes() => {
        match typed {
            [first, rest @ ..] if first.eq_ignore_ascii_case(letter) => typed = rest,
            _ => return false,
        }
    });
    typed.is_empty()
}
