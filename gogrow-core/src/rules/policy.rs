//! The capacity that Go wants, before it rounds up to a block.

use super::history::Rules;
use crate::{Rule, Slice};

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
}

/// Takes one step on a capacity plus the bias. A macro, because a call is slow in const evaluation.
macro_rules! step {
    ($biased:ident) => {
        $biased += $biased >> 2
    };
}

impl Policy {
    /// Steps of a quarter pass double after this many, and Go does not step beyond double.
    pub const MAX_STEPS: u32 = 4;

    #[inline]
    pub const fn of(rules: Rules) -> Self {
        let (threshold, bias) = if rules.has(Rule::SmoothGrowth) { (256, 768) } else { (1024, 0) };
        Self { threshold, reads_len: !rules.has(Rule::ThresholdOnCapacity), bias }
    }

    #[inline(always)]
    pub const fn step(&self, cap: u64) -> u64 {
        let mut biased = cap + self.bias;
        step!(biased);
        biased - self.bias
    }

    /// The choice for a slice that must grow to `need`, as if `int` had no limit. The capacity
    /// must be below 2^62.
    #[inline(always)]
    pub const fn wanted(&self, slice: Slice, need: u64) -> Wanted {
        // The first three steps are written out and taken whatever the branch, so they compile to
        // conditional moves, which cannot mispredict. The fourth is rare. It stays a loop because
        // LLVM turns conditional moves back into branches only in an innermost loop.
        let old = slice.cap as u64;
        let mut biased = old + self.bias;
        let goal = need + self.bias;
        step!(biased);
        if biased < goal {
            step!(biased);
        }
        if biased < goal {
            step!(biased);
        }
        let mut cap = biased - self.bias;
        let mut branch = Branch::Stepped;
        let doubled = old << 1;
        let measure = if self.reads_len { slice.len as u64 } else { old };
        if measure < self.threshold {
            cap = doubled;
            branch = Branch::Doubled;
        }
        if need > doubled {
            cap = need;
            branch = Branch::Needed;
        }
        while cap < need {
            cap = self.step(cap);
        }
        Wanted { cap, branch }
    }

    /// The choice in an `int` that ends at `max_int`.
    #[inline]
    pub const fn wanted_within(&self, slice: Slice, need: u64, max_int: u64) -> Wanted {
        if slice.cap as u64 <= max_int / 2 {
            let wanted = self.wanted(slice, need);
            if wanted.cap <= max_int {
                return wanted;
            }
        }
        Wanted { cap: need, branch: Branch::Overflowed }
    }
}
