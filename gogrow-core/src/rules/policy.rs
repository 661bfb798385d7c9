//! The capacity that Go wants, before it rounds up to a block.

use super::{Rule, Rules};
use crate::terms::{Arch, Slice};

/// The way in which an append arrives at the capacity it wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Branch {
    /// The elements fit, so nothing grows.
    Fits,
    /// Elements without size need no memory, so Go wants just the new length.
    ZeroSize,
    /// Doubling would not be enough, so Go wants just the new length.
    Needed,
    /// The slice is below the threshold, so Go doubles it.
    Doubled,
    /// Go adds steps of about a quarter until the new length fits.
    Stepped,
    /// Doubling or stepping overflows `int`, so Go wants just the new length.
    Overflowed,
}

#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub cap: u64,
    pub branch: Branch,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    /// Slices below this double.
    pub threshold: u64,
    /// Whether the length is held against the threshold, not the capacity.
    pub reads_len: bool,
    /// A step from `c` adds `(c + bias) / 4`.
    pub bias: u64,
    /// Where Go's `int` ends.
    pub max_int: u64,
}

impl Policy {
    /// Steps of a quarter pass double after this many, and Go does not step beyond double.
    pub const MAX_STEPS: u32 = 4;

    pub const fn of(rules: Rules, arch: Arch) -> Self {
        let (threshold, bias) = if rules.has(Rule::SmoothGrowth) { (256, 768) } else { (1024, 0) };
        let reads_len = !rules.has(Rule::ThresholdOnCapacity);
        Self { threshold, reads_len, bias, max_int: arch.max_int() }
    }

    #[inline]
    pub const fn step(&self, cap: u64) -> u64 {
        cap + (cap + self.bias) / 4
    }

    /// Go's `nextslicecap`, for a slice that must hold `need` elements.
    #[inline]
    pub const fn wanted(&self, slice: Slice, need: u64) -> Wanted {
        let len = slice.len as u64;
        let old = slice.cap as u64;
        if need <= old {
            return Wanted { cap: old, branch: Branch::Fits };
        }
        let mut cap = self.step(old);
        let mut branch = Branch::Stepped;
        let measure = if self.reads_len { len } else { old };
        if measure < self.threshold {
            cap = 2 * old;
            branch = Branch::Doubled;
        }
        if need > 2 * old {
            cap = need;
            branch = Branch::Needed;
        }
        while cap < need {
            cap = self.step(cap);
        }
        if 2 * old > self.max_int || cap > self.max_int {
            return Wanted { cap: need, branch: Branch::Overflowed };
        }
        Wanted { cap, branch }
    }
}
