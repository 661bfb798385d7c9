//! The capacity that Go wants, before it rounds up to a block.

use crate::{Release, Rule, Slice};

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

/// Takes one step. A macro, because a call is slow in const evaluation.
macro_rules! step {
    ($cap:ident, $bias:ident) => {
        $cap += ($cap + $bias) >> 2
    };
}

impl Policy {
    /// Steps of a quarter pass double after this many, and Go does not step beyond double.
    pub const MAX_STEPS: u32 = 4;

    #[inline]
    pub const fn of(release: Release) -> Self {
        let (threshold, bias) =
            if release.has(Rule::SmoothGrowth) { (256, 768) } else { (1024, 0) };
        Self { threshold, reads_len: !release.has(Rule::ThresholdOnCapacity), bias }
    }

    #[inline]
    pub const fn step(self, mut cap: u64) -> u64 {
        let bias = self.bias;
        step!(cap, bias);
        cap
    }

    /// The choice for a slice that must grow to `need`, as if `int` had no limit. The capacity
    /// must be below 2^62.
    #[inline(always)]
    pub const fn wanted(self, slice: Slice, need: u64) -> Wanted {
        // The first three steps are written out and taken whatever the branch, so they compile to
        // conditional moves, which cannot mispredict. The fourth is rare. It stays a loop because
        // LLVM turns conditional moves back into branches only in an innermost loop.
        let (old, bias) = (slice.cap as u64, self.bias);
        let (mut cap, mut branch) = (old, Branch::Stepped);
        step!(cap, bias);
        if cap < need {
            step!(cap, bias);
        }
        if cap < need {
            step!(cap, bias);
        }
        let doubled = old << 1;
        if if self.reads_len { slice.len as u64 } else { old } < self.threshold {
            cap = doubled;
            branch = Branch::Doubled;
        }
        if need > doubled {
            cap = need;
            branch = Branch::Needed;
        }
        while cap < need {
            step!(cap, bias);
        }
        Wanted { cap, branch }
    }

    /// The choice in an `int` that ends at `max_int`.
    #[inline]
    pub const fn wanted_within(self, slice: Slice, need: u64, max_int: u64) -> Wanted {
        if slice.cap as u64 <= max_int / 2 {
            let wanted = self.wanted(slice, need);
            if wanted.cap <= max_int {
                return wanted;
            }
        }
        Wanted { cap: need, branch: Branch::Overflowed }
    }
}
