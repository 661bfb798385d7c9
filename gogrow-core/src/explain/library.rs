//! The steps that explain a plan.

use super::Notes;
use crate::operations::{Choice, FIRST_JSON_CAPACITY, MIN_READ, Plan, Reason, Way, kept_up_to};
use crate::terms::{Error, Slice};

impl Notes<'_, '_> {
    pub const fn plan(&mut self, plan: Plan) -> Result<(), Error> {
        self.reason(&plan);
        match plan.way {
            Way::Kept => self.array(plan.elem, plan.start.cap),
            Way::Exactly(_) => {}
            Way::Block(count) => return self.rounding(plan.elem, count),
            Way::Appends(run) => return self.run(run),
            Way::Writes(run) => {
                if run.times != 1 {
                    self.repeated(run, "writes", plan.len);
                }
                return match tri!(last_growth(plan)) {
                    Some(before) => self.buffer_grow(before, run.add),
                    None => self.buffer_grow(plan.start, plan.len - plan.start.len),
                };
            }
            Way::Reads => {
                say!(self.start("call"), "before each read, even the one that finds the end, the ");
                say!(self.text, "Buffer makes room for ", MIN_READ, " bytes");
                say!(self.text, "; the last growth follows");
                let end = Slice { len: plan.len, cap: plan.start.cap };
                return self.buffer_grow(or!(tri!(last_growth(plan)), end), MIN_READ);
            }
            Way::Halves => {
                say!(self.start("call"), "at the first item the decoder makes room for ");
                say!(self.text, FIRST_JSON_CAPACITY, ", then adds half until all ", plan.len);
                say!(self.text, " fit, and does not round");
            }
            Way::Pieces => {
                say!(self.start("call"), "Go reads in pieces, and copies them into a block ");
                say!(self.text, "for the length ", plan.len);
                return self.rounding(plan.elem, plan.len as u64);
            }
        }
        say!(self.start("capacity"), tri!(plan.slice()).cap);
        Ok(())
    }

    const fn buffer_grow(&mut self, buffer: Slice, add: usize) -> Result<(), Error> {
        self.plan(tri!(Plan::buffer_grow(self.go, buffer, add)))
    }

    const fn reason(&mut self, plan: &Plan) {
        let Plan { start, len, .. } = *plan;
        let text = match plan.reason {
            Reason::None => return,
            Reason::Room(add, choice) => return self.room(plan, add, choice),
            Reason::ConvertsOnHeap { lacks_buffer: true } => {
                say!(self.start("escape"), "Go ", plan.go.release.name());
                say!(self.text, " gives these joined bytes no stack buffer");
                self.start("call")
            }
            _ => self.start("call"),
        };
        let missing = if let Way::Appends(run) = plan.way { run.add } else { 0 };
        match plan.reason {
            Reason::GrowAppends => {
                say!(text, "Go appends the missing ", missing, " to a full slice of ", start.cap)
            }
            Reason::InsertAppends => {
                say!(text, "wherever the elements go, Go makes room as an append does")
            }
            Reason::CopyAppends => say!(text, "Go appends all ", len, " to an empty slice"),
            Reason::ReflectAppends => say!(text, "reflect grows a slice as append does"),
            Reason::JsonAppends => say!(text, "the decoder appends the items one by one"),
            Reason::Base64Groups => {
                say!(text, "the decoder makes room for 3 bytes for each 4 letters of base64, ");
                say!(text, "and does not round");
            }
            Reason::Base64Grows => {
                say!(text, "the decoder allocates a block for the ", len, " bytes")
            }
            Reason::ReadsIntoBuffer => {
                say!(text, "Go reads into a bytes.Buffer of ", start.cap, " bytes")
            }
            Reason::ReadAllAppends => {
                say!(text, "Go starts with ", start.cap, " bytes and appends one whenever they ");
                say!(text, "are full, so it needs room for ", len, " + 1");
            }
            Reason::ReadAllKeepsFirst => {
                say!(text, "Go keeps its first array for up to ", kept_up_to(start.cap), " bytes")
            }
            Reason::ReadFileAddsOne => {
                say!(text, "Go makes room for the file's ", len, " bytes and one more, ");
                say!(text, "or for ", MIN_READ, " if that is more, and does not round");
            }
            Reason::SharesString => {
                say!(text, "the bytes are never written, so Go copies nothing")
            }
            Reason::Constant { .. } => {
                say!(text, "the compiler makes an array of the constant's length")
            }
            Reason::ConvertsOnStack => {
                say!(text, "a local conversion of length ", len, " gets all of a stack buffer")
            }
            Reason::ConvertsOnHeap { .. } => {
                say!(text, "the conversion allocates a block for its length ", len)
            }
            Reason::None | Reason::Room(..) => {}
        }
    }

    const fn room(&mut self, plan: &Plan, add: usize, choice: Choice) {
        let Slice { len, cap: old } = plan.start;
        self.need(plan.start, add);
        let text = self.start("wanted");
        let count = if let Way::Block(count) | Way::Exactly(count) = plan.way { count } else { 0 };
        match choice {
            Choice::Fits => say!(text, "no growth"),
            Choice::ZeroBuffer => say!(text, "a zero Buffer starts with ", count, " bytes"),
            Choice::TwiceOldPlusAdd => {
                say!(text, "2 * old ", old, " + add ", add, " = ", count);
                if let Way::Exactly(_) = plan.way {
                    say!(text, ", which this release does not round");
                }
            }
            Choice::NeedOrTwiceOld => {
                say!(text, "the larger of the need and 2 * old ", old, ", which is ", count)
            }
            Choice::ReflectNeed => {
                say!(text, "reflect gives an empty slice just the need, and does not round")
            }
            Choice::ReflectSteps { doubles } => {
                let (side, how) =
                    if doubles { ("below ", "doubles") } else { ("at least ", "adds steps to") };
                say!(text, "len ", len, " is ", side, plan.go.policy.threshold, ", so reflect ");
                say!(text, how, " the capacity until the need fits, and does not round");
            }
        }
    }
}

/// The slice before it last outgrows an array, if it does.
const fn last_growth(plan: Plan) -> Result<Option<Slice>, Error> {
    let mut trace = tri!(Plan { makes_start: false, ..plan }.trace());
    let mut before = None;
    while let Some(step) = trace.next_step() {
        before = Some(step.before);
    }
    Ok(before)
}
