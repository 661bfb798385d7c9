//! The steps that explain appends.

use super::Notes;
use crate::operations::{Step, StepKind, Trace, next_capacity};
use crate::rules::{Appends, BUFFER_BYTES, Branch};
use crate::terms::{Elem, Error, Escape, Slice};

/// A long run shows this many capacities at each end.
const SHOWN_AT_EACH_END: u64 = 8;

impl Notes<'_, '_> {
    pub const fn run(&mut self, run: Appends) -> Result<(), Error> {
        let mut trace = tri!(self.go.trace(run));
        self.escape(run);
        if run.times != 1 {
            self.repeated(run, "appends", trace.end().len);
        }
        if trace.totals().steps == 0 || run.elem.size == 0 {
            return self.heap_append(run.elem, run.start, trace.end().len - run.start.len);
        }
        if run.times != 1 {
            self.capacities(run.start, tri!(self.go.trace(run)));
        }
        let mut last_growth = None;
        let mut hand_off = None;
        while let Some(step) = trace.next_step() {
            match step.kind {
                StepKind::Move => hand_off = Some(step),
                _ => last_growth = Some(step),
            }
        }
        if let Some(step) = last_growth {
            tri!(self.growth(run, step));
        }
        if let Some(step) = hand_off {
            tri!(self.hand_off(run, step));
        }
        Ok(())
    }

    pub const fn repeated(&mut self, run: Appends, calls: &str, final_len: usize) {
        say!(self.start("run"), run.times, " ", calls, " of ", run.add);
        say!(self.text, " take len ", run.start.len, " to ", final_len);
    }

    const fn escape(&mut self, run: Appends) {
        let Some(rule) = run.escape.rule() else { return };
        let buffer_len = self.go.buffer_len(run.escape, run.elem);
        say!(self.start("escape"), "`", run.escape.name(), "` ");
        if !self.go.rules.has(rule) {
            say!(self.text, "behaves as `heap` before Go ", rule.since().name());
        } else if buffer_len == 0 {
            say!(self.text, "gets no stack buffer for elements of ", run.elem.size, " bytes");
        } else {
            say!(self.text, "gets a stack buffer that holds ", BUFFER_BYTES, " / ");
            say!(self.text, run.elem.size, " = ", buffer_len);
        }
    }

    const fn capacities(&mut self, start: Slice, mut trace: Trace) {
        let count = trace.totals().resizes;
        say!(self.start("growths"), start.cap);
        let mut index = 0;
        while let Some(cap) = next_capacity(&mut trace) {
            if index < SHOWN_AT_EACH_END || count - index <= SHOWN_AT_EACH_END {
                say!(self.text, " -> ", cap);
            } else if index == SHOWN_AT_EACH_END {
                say!(self.text, " -> ...");
            }
            index += 1;
        }
        say!(self.text, "; the last growth follows");
    }

    const fn growth(&mut self, run: Appends, step: Step) -> Result<(), Error> {
        if matches!(step.kind, StepKind::Heap) {
            return self.heap_append(run.elem, step.before, run.add);
        }
        self.need(step.before, run.add);
        say!(self.start("stack"), step.len, " fits in the buffer, so nothing is allocated; ");
        if matches!(run.escape, Escape::MovedCapRead) {
            say!(self.text, "the slice shows what the heap would give ", step.len);
            return self.rounding(run.elem, step.len as u64);
        }
        say!(self.text, "the slice gets all of it");
        say!(self.start("capacity"), step.cap);
        Ok(())
    }

    const fn hand_off(&mut self, run: Appends, step: Step) -> Result<(), Error> {
        say!(self.start("move"), "the hand-off copies the slice to the heap, ");
        if matches!(run.escape, Escape::MovedCapRead) {
            say!(self.text, "and keeps the capacity ", step.cap);
            return Ok(());
        }
        say!(self.text, "into a block for its length ", step.len);
        self.rounding(run.elem, step.len as u64)
    }

    pub const fn need(&mut self, slice: Slice, add: usize) {
        let need = slice.len as u64 + add as u64;
        let verdict = if need > slice.cap as u64 { "is above" } else { "fits in" };
        say!(self.start("need"), "len ", slice.len, " + add ", add, " = ", need);
        say!(self.text, ", which ", verdict, " the old capacity ", slice.cap);
    }

    const fn heap_append(&mut self, elem: Elem, slice: Slice, add: usize) -> Result<(), Error> {
        let growth = tri!(self.go.growslice(elem, slice, add));
        self.need(slice, add);
        self.start("branch");
        self.branch(growth.branch, slice);
        if matches!(growth.branch, Branch::Fits | Branch::ZeroSize) {
            self.array(elem, growth.slice.cap);
            say!(self.start("capacity"), growth.slice.cap);
            return Ok(());
        }
        self.start("wanted");
        match growth.branch {
            Branch::Doubled => say!(self.text, "2 * ", slice.cap, " = "),
            Branch::Stepped => {
                let mut cap = slice.cap as u64;
                while cap < growth.wanted as u64 {
                    say!(self.text, cap, " -> ");
                    cap = self.go.policy.step(cap);
                }
            }
            _ => {}
        }
        say!(self.text, growth.wanted);
        self.rounding(elem, growth.wanted as u64)
    }

    const fn branch(&mut self, branch: Branch, slice: Slice) {
        let policy = self.go.policy;
        let (name, measure) =
            if policy.reads_len { ("len ", slice.len) } else { ("old ", slice.cap) };
        let text = &mut *self.text;
        match branch {
            Branch::Fits => say!(text, "no growth"),
            Branch::ZeroSize => {
                say!(text, "elements of size 0 take no memory, so Go takes the need")
            }
            Branch::Needed => {
                say!(text, "the need is above 2 * ", slice.cap, ", so Go wants the need")
            }
            Branch::Overflowed => say!(text, "growing would overflow `int`, so Go wants the need"),
            Branch::Doubled => {
                say!(text, name, measure, " is below ", policy.threshold, ", so Go doubles");
            }
            Branch::Stepped => {
                say!(text, name, measure, " is at least ", policy.threshold);
                say!(text, ", so Go adds steps of ");
                if policy.bias == 0 {
                    say!(text, "c / 4");
                } else {
                    say!(text, "(c + ", policy.bias, ") / 4");
                }
            }
        }
    }
}
