//! The steps that operations are built from. Each computes, and explains itself if asked to.

use super::growths::Tally;
use crate::explain::Notes;
use crate::explain::backing::Backing;
use crate::{Appends, Elem, Error, Escape, Runtime, Slice};

/// One call in progress.
pub(crate) struct Work<'notes, 'buffer> {
    pub go: Runtime,
    /// Where the explanation goes, if one is wanted.
    pub notes: Option<&'notes mut Notes<'buffer>>,
    /// Where the growths are counted, if a trace is wanted.
    pub tally: Option<Tally>,
    /// Where a conversion has put its result, if that is not the heap.
    pub backing: Option<Backing>,
}

impl<'notes, 'buffer> Work<'notes, 'buffer> {
    pub const fn new(go: Runtime, notes: Option<&'notes mut Notes<'buffer>>) -> Self {
        Self { go, notes, tally: None, backing: None }
    }

    /// One append on the heap.
    pub(super) const fn append(
        &mut self,
        elem: Elem,
        slice: Slice,
        add: usize,
    ) -> Result<Slice, Error> {
        if let Some(notes) = &mut self.notes {
            tri!(notes.heap_append(elem, slice, add));
        }
        self.go.append(elem, slice, add)
    }

    /// A loop of appends.
    pub(super) const fn run(&mut self, run: Appends) -> Result<Slice, Error> {
        if let Some(notes) = &mut self.notes {
            tri!(notes.run(run));
        }
        tri!(self.grew_in(run));
        match run {
            Appends { times: 1, escape: Escape::Heap, .. } => {
                self.go.append(run.elem, run.start, run.add)
            }
            _ => self.go.append_run(run),
        }
    }

    /// The length of `slice` with `add` more elements.
    pub(super) const fn need(&mut self, slice: Slice, add: usize) -> Result<usize, Error> {
        let need = tri!(self.go.need(slice, add as u64));
        if let Some(notes) = &mut self.notes {
            notes.need(slice, add);
        }
        Ok(need)
    }

    /// The capacity of a block for `count` elements.
    pub(super) const fn rounded(&mut self, elem: Elem, count: u64) -> Result<usize, Error> {
        if let Some(notes) = &mut self.notes {
            tri!(notes.rounding(elem, count));
        }
        self.go.rounded(elem, count)
    }

    /// A capacity of just `count`, as from `make`.
    pub(super) const fn exactly(&mut self, elem: Elem, count: u64) -> Result<usize, Error> {
        note!(self, "capacity", count);
        self.go.unrounded(elem, count)
    }

    /// The capacity of a slice that does not grow.
    pub(super) const fn kept(&mut self, slice: Slice) -> usize {
        note!(self, "wanted", "no growth");
        note!(self, "capacity", slice.cap);
        slice.cap
    }

    /// The same Go, for the steps that an explanation leaves out.
    pub(super) const fn quietly(&self) -> Self {
        Self::new(self.go, None)
    }
}
