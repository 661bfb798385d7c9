//! The keys that each macro takes.

use gogrow_core::Releases;
use gogrow_core::internal::Key;
use proc_macro::TokenTree;

use crate::error::{Error, Result};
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
    pub fn releases(self, written: &Written) -> Result<Releases> {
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

    pub fn key(self, token: &TokenTree) -> Result<Key> {
        let name = match token {
            TokenTree::Ident(name) => name.to_string(),
            forwarded => forwarded.to_string(),
        };
        let message = match Key::from_name(&name) {
            Some(key) if self.takes(key) => return Ok(key),
            Some(Key::Expect) => "only `assert_go_capacity!` takes `expect`".to_owned(),
            Some(_) => format!("only `go_capacity_max!` takes `{name}`"),
            None => format!("unknown key `{name}`; {}", self.advice(&name.to_ascii_lowercase())),
        };
        Err(Error::new(token.span(), &message))
    }

    fn advice(self, unknown: &str) -> String {
        let mut names = String::new();
        let mut meant = synonym(unknown).filter(|&key| self.takes(key));
        for &key in Key::ALL {
            if self.takes(key) {
                names += if names.is_empty() { "" } else { ", " };
                names += key.name();
                if is_near(unknown.as_bytes(), key.name().as_bytes()) {
                    meant = meant.or(Some(key));
                }
            }
        }
        match meant {
            Some(key) => format!("did you mean `{}`?", key.name()),
            None => format!("use one of {names}"),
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

/// Whether `typed` is `name` with a longer ending, or with one slip of the hand.
fn is_near(typed: &[u8], name: &[u8]) -> bool {
    match (typed, name) {
        ([a, typed @ ..], [b, name @ ..]) if a == b => is_near(typed, name),
        (_, []) => true,
        ([a, b, typed @ ..], [c, d, name @ ..]) if (a, b) == (d, c) => typed == name,
        ([_, after_slip @ ..], [_, rest @ ..]) => {
            after_slip == rest || after_slip == name || typed == rest
        }
        ([], [_, rest @ ..]) => rest.is_empty(),
    }
}
