//! Slices that grow through the package `reflect`, which once had rules of its own.

use super::{Choice, Plan, Reason, Way};
use crate::rules::{Appends, Rule, Runtime};
use crate::terms::{Elem, Error, Limit, Slice};

/// The first capacity that `json.Unmarshal` gave before it used append.
pub(crate) const FIRST_JSON_CAPACITY: u64 = 4;

/// The next capacity that it gave.
pub(super) const fn by_half(cap: usize) -> u64 {
    max!(cap as u64 + cap as u64 / 2, FIRST_JSON_CAPACITY)
}

impl Plan {
    pub const fn reflect_append(go: Runtime, once: Appends) -> Result<Self, Error> {
        let append = tri!(Self::appends(go, once));
        let Appends { start: slice, add, .. } = once;
        if go.rules.has(Rule::ReflectAppends) {
            return Ok(append.because(Reason::ReflectAppends));
        }
        let (way, choice) = if append.len <= slice.cap {
            (Way::Kept, Choice::Fits)
        } else if slice.cap == 0 {
            (Way::Exactly(add as u64), Choice::ReflectNeed)
        } else {
            // Here the length decides, in every release.
            let doubles = (slice.len as u64) < go.policy.threshold;
            let mut cap = slice.cap as u64;
            while cap < append.len as u64 {
                let next = if doubles { 2 * cap } else { go.policy.step(cap) };
                cap = tri!(go.within(Limit::Capacity, next));
            }
            (Way::Exactly(cap), Choice::ReflectSteps { doubles })
        };
        Ok(Self { way, reason: Reason::Room(add, choice), ..append })
    }

    pub const fn json_unmarshal(go: Runtime, elem: Elem, len: usize) -> Result<Self, Error> {
        let appends = tri!(Self::appends(go, Appends::one_by_one(elem, len)));
        Ok(if go.rules.has(Rule::JsonAppends) {
            appends.because(Reason::JsonAppends)
        } else {
            Self { way: Way::Halves, ..appends }
        })
    }
}

/// # `reflect` and `encoding/json`
impl Runtime {
    /// `reflect.Append` or `reflect.AppendSlice` of `add` elements.
    ///
    /// ```
    /// # use gogrow::*;
    /// let go = runtime(Release::Go1_19, Arch::Amd64);
    /// assert_eq!(go.reflect_append(go.elem("int")?, Slice::full(40), 465)?.cap, 640);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn reflect_append(
        self,
        elem: Elem,
        slice: Slice,
        add: usize,
    ) -> Result<Slice, Error> {
        tri!(Plan::reflect_append(self, Appends::once(elem, slice, add))).slice()
    }

    /// `json.Unmarshal` of an array of `len` items into a nil slice.
    ///
    /// ```
    /// # use gogrow::*;
    /// let go = runtime(Release::Go1_17, Arch::Amd64);
    /// assert_eq!(go.json_unmarshal(go.elem("string")?, 33)?.cap, 42);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    pub const fn json_unmarshal(self, elem: Elem, len: usize) -> Result<Slice, Error> {
        tri!(Plan::json_unmarshal(self, elem, len)).slice()
    }
}
