//! Slices that grow through the package `reflect`, which once had rules of its own.

use super::Work;
use crate::{Appends, Elem, Error, Limit, Op, Rule, Runtime, Slice};

/// The first capacity that `json.Unmarshal` gave before it used append.
const FIRST_JSON_CAPACITY: u64 = 4;

impl Work<'_, '_> {
    pub(super) const fn reflect_append(&mut self, call: Appends) -> Result<Slice, Error> {
        let Appends { elem, start, add, .. } = call;
        if self.go.rules.has(Rule::ReflectAppends) {
            note!(self, "call", "reflect grows a slice as append does");
            return self.append(elem, start, add);
        }
        let len = tri!(self.need(start, add));
        if len <= start.cap {
            return Ok(Slice { len, cap: self.kept(start) });
        }
        let policy = self.go.policy;
        // Here the length decides, in every release.
        let doubles = (start.len as u64) < policy.threshold;
        let mut cap = if start.cap == 0 { add } else { start.cap } as u64;
        while cap < len as u64 {
            let next = if doubles { 2 * cap } else { policy.step(cap) };
            cap = tri!(self.go.within(Limit::Capacity, next));
        }
        if start.cap == 0 {
            note!(self, "wanted", "reflect gives an empty slice just the need, and does not round");
        } else {
            let (side, how) =
                if doubles { ("below ", "doubles") } else { ("at least ", "adds steps to") };
            note! {
                self, "wanted", "len ", start.len, " is ", side, policy.threshold, ", so reflect ",
                how, " the capacity until the need fits, and does not round"
            }
        }
        Ok(Slice { len, cap: tri!(self.exactly(elem, cap)) })
    }

    pub(super) const fn json_unmarshal(&mut self, call: Appends) -> Result<Slice, Error> {
        let Appends { elem, add: len, .. } = call;
        if self.go.rules.has(Rule::JsonAppends) {
            note!(self, "call", "the decoder appends the items one by one");
            return self.run(Appends::one_by_one(elem, len));
        }
        let mut cap = 0;
        while cap < len as u64 {
            let full = Slice::full(cap as usize);
            cap = tri!(self.go.unrounded(elem, max!(cap + cap / 2, FIRST_JSON_CAPACITY))) as u64;
            tri!(self.grew(elem, full, Slice { len: full.len + 1, cap: cap as usize }));
        }
        note! {
            self, "call", "at the first item the decoder makes room for ", FIRST_JSON_CAPACITY,
            ", then adds half until all ", len, " fit, and does not round"
        }
        Ok(Slice { len, cap: tri!(self.exactly(elem, cap)) })
    }
}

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
        self.perform(Op::ReflectAppend, Appends::once(elem, slice, add))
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
        self.perform(Op::JsonUnmarshal, Appends::once(elem, Slice::NIL, len))
    }
}
