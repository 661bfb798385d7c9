//! The keys that each macro takes.

use gogrow_core::Key;
use proc_macro2::Ident;
use syn::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Macro {
    Capacity,
    Assert,
    Growth,
    Max,
}

impl Macro {
    pub fn takes_a_range(self) -> bool {
        matches!(self, Self::Assert | Self::Max)
    }

    fn takes(self, key: Key) -> bool {
        match key {
            Key::Expect => self == Self::Assert,
            Key::Upto => self == Self::Max,
            _ => true,
        }
    }

    pub fn key(self, ident: &Ident) -> Result<Key> {
        let name = ident.to_string();
        let message = match Key::from_name(&name) {
            Some(key) if self.takes(key) => return Ok(key),
            Some(Key::Expect) => "only `assert_go_capacity!` takes `expect`".to_owned(),
            Some(_) => format!("only `go_capacity_max!` takes `{name}`"),
            None => format!("unknown key `{name}`; {}", self.advice(&name.to_lowercase())),
        };
        Err(Error::new(ident.span(), message))
    }

    fn advice(self, unknown: &str) -> String {
        let keys = || Key::ALL.iter().copied().filter(|&key| self.takes(key));
        let nearest = keys().min_by_key(|key| edit_distance(unknown, key.name())).filter(|key| {
            edit_distance(unknown, key.name()) <= 1 + key.name().len() / 4
                || unknown.starts_with(key.name())
        });
        match synonym(unknown).filter(|&key| self.takes(key)).or(nearest) {
            Some(key) => format!("did you mean `{key}`?"),
            None => format!("use one of {}", keys().map(Key::name).collect::<Vec<_>>().join(", ")),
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

/// The insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
fn edit_distance(a: &str, b: &str) -> usize {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            table[i][j] = if i == 0 || j == 0 {
                i + j
            } else if a[i - 1] == b[j - 1] {
                table[i - 1][j - 1]
            } else {
                let swapped = i > 1 && j > 1 && (a[i - 1], a[i - 2]) == (b[j - 2], b[j - 1]);
                let diagonal = if swapped { table[i - 2][j - 2] } else { table[i - 1][j - 1] };
                1 + diagonal.min(table[i - 1][j]).min(table[i][j - 1])
            };
        }
    }
    table[a.len()][b.len()]
}
