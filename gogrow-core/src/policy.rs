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

impl Policy {
    /// Steps of a quarter pass double after this many, and Go does not step beyond double.
    pub const MAX_STEPS: u32 = 4;

    #[inline]
    pub const fn of(release: Release) -> Self {
        let (threshold, bias) =
            if release.has(Rule::SmoothGrowth) { (256, 768) } else { (1024, 0) };
        Self { threshold, reads_len: !release.has(Rule::ThresholdOnCapacity), bias }
    }

    #[inline(always)]
    pub const fn step(self, cap: u64) -> u64 {
        cap + (cap + self.bias) / 4
    }

    /// The choice for a slice that must grow to `need`, as if `int` had no limit. The capacity
    /// must be below 2^62.
    #[inline(always)]
    pub const fn wanted(self, slice: Slice, need: u64) -> Wanted {
        // A bisection of the MAX_STEPS steps, because a loop's exit is a branch that mispredicts.
        let cap = slice.cap as u64;
        let after_two = self.step(self.step(cap));
        let after_odd = self.step(if after_two < need { after_two } else { cap });
        let after_even = self.step(after_odd);
        let stepped = if after_odd < need { after_even } else { after_odd };

        let doubled = 2 * cap;
        let measure = if self.reads_len { slice.len as u64 } else { cap };
        let mut wanted = Wanted { cap: stepped, branch: Branch::Stepped };
        if measure < self.threshold {
            wanted = Wanted { cap: doubled, branch: Branch::Doubled };
        }
        if need > doubled {
            wanted = Wanted { cap: need, branch: Branch::Needed };
        }
        wanted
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
