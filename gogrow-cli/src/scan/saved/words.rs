//! Keys as a few words, such as `append, 16 bytes, pointers, add 1, heap`.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use gogrow::Elem;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::scan::record::Named;
use crate::scan::site::{Keys, in_bytes};

const IN_INTERFACE: &str = "in an interface";

/// Stands where a known copy has its form.
const UNKNOWN: &str = "unknown";

pub struct InWords(pub Elem);

impl fmt::Display for InWords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&in_bytes(self.0))
    }
}

impl FromStr for InWords {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.strip_suffix(", pointers");
        let bytes = plain.unwrap_or(text).trim_end_matches('s').strip_suffix(" byte");
        let size = bytes.and_then(|number| number.parse().ok());
        let size = size.with_context(|| format!("`{text}` is no element's size"))?;
        Ok(Self(Elem { size, pointers: plain.is_some() }))
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.op)?;
        if let Some(elem) = self.elem {
            write!(f, ", {}", InWords(elem))?;
        }
        if let Some(add) = self.add {
            write!(f, ", add {add}")?;
        }
        if self.is_in_interface {
            write!(f, ", {IN_INTERFACE}")?;
        }
        write!(f, ", {}", self.escape.map_or(UNKNOWN, |escape| escape.name()))
    }
}

impl FromStr for Keys {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut words = Vec::from_iter(text.split(", "));
        let form = words.pop().filter(|&form| form != UNKNOWN);
        let (op, mut rest) =
            words.split_first().with_context(|| format!("`{text}` has too few keys"))?;
        let mut keys =
            Self { op: op.parse()?, escape: form.map(str::parse).transpose()?, ..Self::default() };
        if let [before @ .., IN_INTERFACE] = rest {
            keys.is_in_interface = true;
            rest = before;
        }
        if let Some(add) = rest.last().and_then(|word| word.strip_prefix("add ")) {
            keys.add = Some(add.parse()?);
            rest = &rest[..rest.len() - 1];
        }
        if !rest.is_empty() {
            keys.elem = Some(rest.join(", ").parse::<InWords>()?.0);
        }
        Ok(keys)
    }
}

impl Serialize for Keys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Named(self).serialize(serializer)
    }
}

impl<'json> Deserialize<'json> for Keys {
    fn deserialize<D: Deserializer<'json>>(deserializer: D) -> Result<Self, D::Error> {
        Named::deserialize(deserializer).map(|Named(keys)| keys)
    }
}
