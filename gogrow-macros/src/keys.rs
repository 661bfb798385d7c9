//! The keys that each macro takes.

use gogrow_core::Releases;
use gogrow_core::internal::{Key, is_one_slip_apart};
use proc_macro2::Ident;

use crate::value::Written;

#[derive(Clone, Copy, PartialEq)]
pub enum Macro {
    Capacity,
    Assert,
    Growth,
    Max,
}

impl Macro {
    /// The value of `go`.
    pub fn releases(self, written: &Written) -> syn::Result<Releases> {
        let releases = written.quoted(Key::Go, "1.22", Releases::parse)?;
        let takes_a_range = matches!(self, Self::Assert | Self::Max);
        if !takes_a_range && written.string().is_some_and(|text| text.contains("..")) {
            return Err(written.error(
                "this macro answers for one release; name one, or give the range to \
                 `go_capacity_max!` or `assert_go_capacity!`",
            ));
        }
        Ok(releases)
    }

    fn takes(self, key: Key) -> bool {
        match key {
            Key::Expect => self == Self::Assert,
            Key::Upto => self == Self::Max,
            _ => true,
        }
    }

    pub fn key(self, token: &Ident) -> syn::Result<Key> {
        let name = token.to_string();
        let message = match Key::from_name(&name) {
            Some(key) if self.takes(key) => return Ok(key),
            Some(Key::Expect) => "only `assert_go_capacity!` takes `expect`".to_owned(),
            Some(_) => format!("only `go_capacity_max!` takes `{name}`"),
            None => format!("unknown key `{name}`; {}", self.advice(&name.to_ascii_lowercase())),
        };
        Err(syn::Error::new(token.span(), message))
    }

    fn advice(self, unknown: &str) -> String {
        let keys = || Key::ALL.iter().copied().filter(|&key| self.takes(key));
        let is_near =
            |key: &Key| unknown.starts_with(key.name()) || is_one_slip_apart(unknown, key.name());
        match synonym(unknown).or_else(|| keys().find(is_near)) {
            Some(key) => format!("did you mean `{key}`?"),
            None => format!("use one of {}", Vec::from_iter(keys().map(Key::name)).join(", ")),
        }
    }
}

/// Words that people try which do not look like the key they mean.
fn synonym(word: &str) -> Option<Key> {
    Some(match word {
        "cap" | "capacity" => Key::Old,
        "size" | "ty" | "type" => Key::Elem,
        "n" | "num" | "append" => Key::Add,
        "ptr" | "ptrs" => Key::Pointers,
        "version" | "release" => Key::Go,
        "goarch" | "target" => Key::Arch,
        _ => return None,
    })
}
