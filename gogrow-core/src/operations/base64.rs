//! A `[]byte` that `encoding/json` reads from base64.

use super::{Plan, Reason, Way};
use crate::rules::{Rule, Runtime};
use crate::terms::{Elem, Error, Slice};

/// The decoder sizes its array from the text, before it has read it.
struct Encoded {
    /// With the padding and any line breaks.
    letters: u64,
    /// The `=` at the end.
    padding: u64,
}

impl Plan {
    /// For `len` bytes as `json.Marshal` writes them.
    pub const fn json_base64(go: Runtime, len: usize) -> Result<Self, Error> {
        let groups = (tri!(go.need(Slice::NIL, len as u64)) as u64).div_ceil(3);
        let text = Encoded { letters: 4 * groups, padding: 3 * groups - len as u64 };
        Ok(Self::decode(go, text, len))
    }

    const fn decode(go: Runtime, text: Encoded, len: usize) -> Self {
        if go.rules.has(Rule::Base64Rounds) {
            let unpadded = text.letters - text.padding;
            let bytes = unpadded - unpadded.div_ceil(4);
            Self::new(go, Elem::BYTE, Slice::NIL, len, Way::Block(bytes))
                .because(Reason::Base64Grows)
        } else {
            let bytes = text.letters / 4 * 3;
            Self::new(go, Elem::BYTE, Slice::NIL, len, Way::Exactly(bytes))
                .because(Reason::Base64Groups)
        }
    }
}

/// The capacity that `json.Unmarshal` gives the bytes in `text`, which may hold line breaks.
///
/// # Errors
///
/// As [`Runtime::append`].
pub fn base64_capacity(go: Runtime, text: &str) -> Result<usize, Error> {
    let padding = text.len() - text.trim_end_matches('=').len();
    let text = Encoded { letters: text.len() as u64, padding: padding as u64 };
    Ok(Plan::decode(go, text, 0).slice()?.cap)
}

/// # Bytes in JSON
impl Runtime {
    /// `json.Unmarshal` of a base64 string that holds `len` bytes, into a nil `[]byte`.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(runtime(Release::Go1_26, Arch::Amd64).json_base64(10)?.cap, 12);
    /// assert_eq!(runtime(Release::Go1_27, Arch::Amd64).json_base64(10)?.cap, 16);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn json_base64(self, len: usize) -> Result<Slice, Error> {
        tri!(Plan::json_base64(self, len)).slice()
    }
}
