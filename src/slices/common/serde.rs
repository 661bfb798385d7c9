//! A slice as `encoding/json` sees it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::This;
use crate::Slice;
use crate::slices::growth::Growable;
use crate::slices::json::{Decoded, Items, SliceVisitor};
use crate::slices::{GoElem, GoRuntime};

/// Nil is `null`. In a text format, bytes are base64 and runes are numbers, as in Go. In a binary
/// one, every slice is an optional sequence of its elements.
impl<T: GoElem + Serialize, G> Serialize for This<T, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_nil() {
            return serializer.serialize_none();
        }
        self.view(|items| serializer.serialize_some(&Items(items)))
    }
}

/// `null` is nil, and among numbers or strings it is the zero value. The capacity is the one that
/// `json.Unmarshal` gives a nil slice. Bytes may also be a list of numbers, and runes a list of
/// one-letter strings.
impl<'input, T: GoElem + Deserialize<'input>, G: GoRuntime> Deserialize<'input> for This<T, G> {
    fn deserialize<D: Deserializer<'input>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = SliceVisitor::new(G::RUNTIME, Self::ELEM);
        let Some(Decoded { items, cap }) = deserializer.deserialize_option(visitor)? else {
            return Ok(Self::nil());
        };
        let len = items.len();
        Ok(Self::holding(items, Slice { len, cap }, cap))
    }
}
