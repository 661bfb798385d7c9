//! A slice as `encoding/json` sees it.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::This;
use crate::slices::growth::Growable;
use crate::slices::{GoElem, GoRuntime};

/// Nil is `null`. Bytes are a list of numbers, where Go would write base64.
impl<T: GoElem + Serialize, G> Serialize for This<T, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view(|items| (!self.is_nil()).then_some(items).serialize(serializer))
    }
}

/// `null` is nil. Any other gets the capacity that `json.Unmarshal` gives a nil slice.
impl<'input, T: GoElem + Deserialize<'input>, G: GoRuntime> Deserialize<'input> for This<T, G> {
    fn deserialize<D: Deserializer<'input>>(deserializer: D) -> Result<Self, D::Error> {
        let Some(items) = Option::<Vec<T>>::deserialize(deserializer)? else {
            return Ok(Self::nil());
        };
        let header =
            G::RUNTIME.json_unmarshal(Self::ELEM, items.len()).map_err(de::Error::custom)?;
        Ok(Self::holding(items, header, header.cap))
    }
}
