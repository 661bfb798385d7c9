//! Elements as `encoding/json` writes and reads them.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use gogrow_core::internal::base64_capacity;
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::GoElem;
use super::element::Kind;
use crate::{Elem, Runtime};

/// Go ignores the unused bits of the last letter.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

/// The elements of a slice that is not nil.
pub struct Items<'slice, T>(pub &'slice [T]);

impl<T: GoElem + Serialize> Serialize for Items<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let codes = self.0.iter().map(T::code);
        match T::KIND {
            Kind::Byte if serializer.is_human_readable() => {
                let bytes = Vec::from_iter(codes.map(|code| code as u8));
                serializer.serialize_str(&BASE64.encode(bytes))
            }
            Kind::Rune if serializer.is_human_readable() => serializer.collect_seq(codes),
            _ => self.0.serialize(serializer),
        }
    }
}

/// The elements that were read, and the capacity that Go gives them.
pub struct Decoded<T> {
    pub items: Vec<T>,
    pub cap: usize,
}

/// Reads a slice, or `None` for nil.
pub struct SliceVisitor<T> {
    go: Runtime,
    elem: Elem,
    items: PhantomData<T>,
}

impl<T> SliceVisitor<T> {
    pub fn new(go: Runtime, elem: Elem) -> Self {
        Self { go, elem, items: PhantomData }
    }

    fn listed<E: de::Error>(self, items: Vec<T>) -> Result<Option<Decoded<T>>, E> {
        let cap = self.go.json_unmarshal(self.elem, items.len()).map_err(E::custom)?.cap;
        Ok(Some(Decoded { items, cap }))
    }
}

impl<'input, T: GoElem + Deserialize<'input>> Visitor<'input> for SliceVisitor<T> {
    type Value = Option<Decoded<T>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if T::KIND == Kind::Byte { "base64 or a sequence" } else { "a sequence" })
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'input>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        if T::KIND == Kind::Other || !deserializer.is_human_readable() {
            self.listed(Vec::deserialize(deserializer)?)
        } else if T::KIND == Kind::Byte {
            deserializer.deserialize_any(self)
        } else {
            deserializer.deserialize_seq(self)
        }
    }

    fn visit_seq<A: SeqAccess<'input>>(self, mut sequence: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(OrZero(item)) = sequence.next_element()? {
            items.push(item);
        }
        self.listed(items)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        if T::KIND != Kind::Byte {
            return Err(E::invalid_type(de::Unexpected::Str(text), &self));
        }
        // Go skips line breaks, but makes room for them.
        let unbroken: String = text.split(['\r', '\n']).collect();
        let bytes = BASE64
            .decode(unbroken)
            .map_err(|error| E::custom(format_args!("no base64: {error}")))?;
        let items = bytes.into_iter().map(|byte| T::deserialize(byte.into_deserializer()));
        let items = items.collect::<Result<_, E>>()?;
        Ok(Some(Decoded { items, cap: base64_capacity(self.go, text).map_err(E::custom)? }))
    }
}

/// A number, a rune or a string, for which `null` is the zero value.
///
/// It is no `Option`, because some text formats would then ask for a `Some` that was never written.
struct OrZero<T>(T);

impl<'input, T: GoElem + Deserialize<'input>> Deserialize<'input> for OrZero<T> {
    fn deserialize<D: Deserializer<'input>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemVisitor(PhantomData)).map(Self)
    }
}

struct ItemVisitor<T>(PhantomData<T>);

macro_rules! forward {
    ($($method:ident: $value:ty),+) => {$(
        fn $method<E: de::Error>(self, value: $value) -> Result<T, E> {
            T::deserialize(value.into_deserializer())
        }
    )+};
}

impl<'input, T: GoElem + Deserialize<'input>> Visitor<'input> for ItemVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a single value")
    }

    forward!(visit_bool: bool, visit_f64: f64, visit_str: &str, visit_string: String);

    fn visit_borrowed_str<E: de::Error>(self, text: &'input str) -> Result<T, E> {
        T::deserialize(BorrowedStrDeserializer::new(text))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        match u64::try_from(number) {
            Ok(number) => self.visit_u64(number),
            Err(_) => T::deserialize(number.into_deserializer()),
        }
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        if T::KIND != Kind::Rune {
            return T::deserialize(number.into_deserializer());
        }
        let rune = u32::try_from(number).ok().and_then(char::from_u32);
        let rune = rune.ok_or_else(|| {
            E::custom(format_args!("{number} is no `char`; use `i32` for such runes"))
        })?;
        T::deserialize(rune.into_deserializer())
    }

    fn visit_unit<E>(self) -> Result<T, E> {
        Ok(T::zero())
    }

    fn visit_none<E>(self) -> Result<T, E> {
        Ok(T::zero())
    }
}
