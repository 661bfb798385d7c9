//! Upper bounds, for static buffers.

use crate::policy::Policy;
use crate::{Arch, Catalog, Elem, Error, Escape, Limit, Op, Query, Releases, Rule, Runtime, Slice};

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

impl Catalog {
    /// The largest answer over `releases`, or else over the project's own Go and every release
    /// that has the operation.
    pub const fn max_capacity(
        &self,
        query: &Query,
        releases: Option<Releases>,
        arch: Arch,
    ) -> Result<usize, Error> {
        let mut largest = 0;
        let releases = match releases {
            Some(named) => named.as_slice(),
            None => {
                if query.op.exists_in(self.project.release()) {
                    largest = tri!(query.max_capacity(self.project.with_arch(arch)));
                }
                Releases::since(query.op.since()).as_slice()
            }
        };
        let mut index = 0;
        while index < releases.len() {
            if index == 0 || self.differs_from_previous(releases[index]) {
                largest =
                    max(largest, tri!(query.max_capacity(self.runtime(releases[index], arch))));
            }
            index += 1;
        }
        Ok(largest)
    }
}

impl Query {
    /// The largest capacity on `go`, over each value of `pointers` and `escape` that is left open
    /// and could apply. This is where `upto` is allowed.
    pub const fn max_capacity(&self, go: Runtime) -> Result<usize, Error> {
        tri!(self.check_keys());
        let mut largest = tri!(self.bound(go));
        if go.release().has(Rule::PointerHeader) && self.leaves_pointers_open(go) {
            largest = max(largest, tri!(Self { pointers: Some(true), ..*self }.max_capacity(go)));
        }
        let mut escapes = self.open_escapes();
        while let [escape, others @ ..] = escapes {
            if escape.can_apply(go.release()) || !matches!(self.op, Op::Append) {
                largest = max(largest, tri!(Self { escape: Some(*escape), ..*self }.bound(go)));
            }
            escapes = others;
        }
        Ok(largest)
    }

    const fn bound(&self, go: Runtime) -> Result<usize, Error> {
        match (self.upto, self.escape) {
            (Some(upto), Some(escape)) => go.max_capacity_upto(self.element(), upto, escape),
            (Some(upto), None) => go.max_capacity_upto(self.element(), upto, Escape::Heap),
            (None, _) => self.capacity(go),
        }
    }
}

impl Runtime {
    /// The largest capacity that append can give a slice of at most `upto` elements, from any
    /// start and in any batches. It is an error if Go panics on any such append.
    pub const fn max_capacity_upto(
        self,
        elem: Elem,
        upto: usize,
        escape: Escape,
    ) -> Result<usize, Error> {
        tri!(self.check_elem(elem));
        tri!(self.int(upto as u64, Limit::Length));
        if upto == 0 || elem.size == 0 {
            return Ok(upto);
        }
        // A larger request never gets a smaller block, save at the header. So it is enough to try
        // the append that wants most in each branch of the policy, and the last without a header.
        let mut search = Search { go: self, elem, upto, escape, largest: 0 };
        let last = upto - 1;
        let doubling_limit = (self.arch().max_int() / 2) as usize;
        tri!(search.try_growth(Slice::NIL, upto));
        tri!(search.try_doubling(self.policy.threshold as usize - 1));
        tri!(search.try_growth(Slice::full(last), upto));
        if self.policy.reads_len {
            tri!(search.try_growth(Slice { len: 0, cap: min(last, doubling_limit) }, upto));
        }
        if elem.pointers && self.rounding.header_above != i64::MAX {
            let without_header = self.rounding.header_above as usize / elem.size;
            tri!(search.try_growth(Slice::NIL, min(upto, without_header)));
            tri!(search.try_doubling(without_header / 2));
        }
        if last > doubling_limit {
            tri!(search.try_steps_from_below(doubling_limit));
        }
        Ok(search.largest)
    }
}

/// The best of the appends tried so far.
struct Search {
    go: Runtime,
    elem: Elem,
    upto: usize,
    escape: Escape,
    largest: usize,
}

impl Search {
    const fn try_growth(&mut self, slice: Slice, need: usize) -> Result<(), Error> {
        if need > slice.cap {
            let cap = match tri!(self.go.buffered_capacity(self.elem, slice, need, self.escape)) {
                Some(cap) => cap,
                None => tri!(self.go.append(self.elem, slice, need - slice.len)).cap,
            };
            self.largest = max(self.largest, cap);
        }
        Ok(())
    }

    /// Doubles the largest slice of at most `cap` that can still grow.
    const fn try_doubling(&mut self, cap: usize) -> Result<(), Error> {
        let cap = min(cap, self.upto - 1);
        self.try_growth(Slice::full(cap), min(2 * cap, self.upto))
    }

    /// Past `limit` doubling overflows, and a slice gets only what it needs. One that starts below
    /// still takes steps, so for each number of steps this tries the highest start.
    const fn try_steps_from_below(&mut self, limit: usize) -> Result<(), Error> {
        let mut earlier_steps = 0;
        while earlier_steps < Policy::MAX_STEPS {
            let (mut low, mut high) = (0, limit);
            while low < high {
                let middle = high - (high - low) / 2;
                let before_last = self.after_steps(middle, earlier_steps);
                let in_int = self.go.policy.step(before_last) <= self.go.arch().max_int();
                if before_last < self.upto as u64 && in_int {
                    low = middle;
                } else {
                    high = middle - 1;
                }
            }
            tri!(
                self.try_growth(
                    Slice::full(low),
                    self.after_steps(low, earlier_steps) as usize + 1
                )
            );
            earlier_steps += 1;
        }
        Ok(())
    }

    const fn after_steps(&self, start: usize, steps: u32) -> u64 {
        if steps == 0 {
            start as u64
        } else {
            self.go.policy.step(self.after_steps(start, steps - 1))
        }
    }
}
