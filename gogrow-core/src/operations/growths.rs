//! The growths within a library call that loops, for its [`Trace`].

use super::Work;
use crate::rules::trace::Source;
use crate::{Appends, Elem, Error, Op, Runtime, Slice, Step, StepKind, Totals, Trace};

/// Sums up a call's growths, and keeps one of them.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    totals: Totals,
    wanted: u64,
    found: Option<Step>,
}

impl Work<'_, '_> {
    /// Counts a new array that takes over the elements of `before`.
    pub(super) const fn grew(
        &mut self,
        elem: Elem,
        before: Slice,
        after: Slice,
    ) -> Result<(), Error> {
        let Some(tally) = &mut self.tally else { return Ok(()) };
        let block = tri!(self.go.allocate(elem, after.cap as u64));
        let (Slice { len, cap }, copied) = (after, before.len as u64 * elem.size as u64);
        let step = Step { kind: StepKind::Heap, before, len, cap, block, copied };
        if tally.totals.steps == tally.wanted {
            tally.found = Some(step);
        }
        tally.totals.add(Totals::of(&step));
        Ok(())
    }

    /// Counts the growths of a run.
    pub(super) const fn grew_in(&mut self, run: Appends) -> Result<(), Error> {
        let Some(tally) = &mut self.tally else { return Ok(()) };
        let mut trace = tri!(self.go.trace(run));
        let mut index = tally.totals.steps;
        tally.totals.add(trace.totals());
        while index <= tally.wanted && tally.wanted < tally.totals.steps {
            (tally.found, index) = (trace.next_step(), index + 1);
        }
        Ok(())
    }
}

/// A place among a call's growths. With nowhere to store them, it repeats the call for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Replay {
    go: Runtime,
    op: Op,
    call: Appends,
    index: u64,
}

impl Replay {
    pub const fn trace(go: Runtime, op: Op, call: Appends) -> Result<Trace, Error> {
        let replay = Self { go, op, call, index: 0 };
        let (end, tally) = tri!(replay.tally());
        Ok(Trace { source: Source::Call(replay), end, totals: tally.totals })
    }

    pub const fn advance(&mut self) -> Result<Option<Step>, Error> {
        let found = tri!(self.tally()).1.found;
        self.index += 1;
        Ok(found)
    }

    const fn tally(&self) -> Result<(Slice, Tally), Error> {
        let empty = Tally { totals: Totals::NONE, wanted: self.index, found: None };
        let mut work = Work { tally: Some(empty), ..Work::new(self.go, None) };
        let end = tri!(work.perform(self.op, self.call));
        Ok((end, or!(work.tally, empty)))
    }
}
