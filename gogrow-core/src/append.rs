//! One append on the heap, and its parts under the names that Go gives them.

use crate::policy::Wanted;
use crate::runtime::to_usize;
use crate::{Arch, Block, Branch, Contents, Elem, Error, Release, Runtime, SizeClasses, Slice};

/// Sizes and counts below this overflow no `int` as they grow, and no `u64` as they multiply.
const MODEST_COUNT: usize = 1 << 29;

/// Blocks below this are within the limits of every architecture and of a 32-bit `usize`.
const MODEST_BLOCK: u64 = 1 << 31;

/// One append, with the figures that lead to its capacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// The slice afterwards.
    pub slice: Slice,
    /// How Go chose `wanted`.
    pub branch: Branch,
    /// The capacity before rounding.
    pub wanted: usize,
    /// The new backing array, or [`Block::NONE`].
    pub block: Block,
}

impl Runtime {
    /// The slice after Go appends `add` elements to it on the heap.
    #[inline(always)]
    pub const fn append(self, elem: Elem, slice: Slice, add: usize) -> Result<Slice, Error> {
        // Everyday input cannot fail, so it skips the checks in `growslice`.
        let misalignment = (elem.size & self.word_mask) * elem.pointers as usize;
        if slice.len <= slice.cap
            && elem.size != 0
            && (slice.cap | add | elem.size | (misalignment * MODEST_COUNT)) < MODEST_COUNT
        {
            let len = slice.len + add;
            if len <= slice.cap {
                return Ok(Slice { len, cap: slice.cap });
            }
            let bytes = self.policy.wanted(slice, len as u64).cap * elem.size as u64;
            let usable = self.rounding.block(bytes, elem.pointers).usable;
            if usable < MODEST_BLOCK {
                return Ok(Slice { len, cap: (usable as u32 / elem.size as u32) as usize });
            }
        }
        append_checked(self.release(), self.arch(), self.size_classes(), elem, slice, add)
    }

    /// [`append`](Self::append), with the steps that Go's `growslice` takes. If the elements fit,
    /// Go never calls it, and the branch is [`Branch::Fits`].
    #[inline]
    pub const fn growslice(self, elem: Elem, slice: Slice, add: usize) -> Result<Growth, Error> {
        tri!(self.check_elem(elem));
        let need = tri!(self.need(slice, add as u64));
        let len = tri!(to_usize(need));
        let Wanted { cap: wanted, branch } = if elem.size == 0 && len > slice.cap {
            Wanted { cap: need, branch: Branch::ZeroSize }
        } else {
            self.wanted(slice, need)
        };
        let (block, cap) = if matches!(branch, Branch::Fits | Branch::ZeroSize) {
            (Block::NONE, wanted as usize)
        } else {
            let block = tri!(self.allocate(elem, wanted));
            (block, tri!(self.capacity_of(block, elem)))
        };
        Ok(Growth { slice: Slice { len, cap }, branch, wanted: wanted as usize, block })
    }

    /// The capacity that Go wants for `add` more elements, before rounding: its `nextslicecap`.
    /// If they fit, that is the old capacity.
    #[inline]
    pub const fn next_slice_cap(self, slice: Slice, add: usize) -> Result<usize, Error> {
        to_usize(self.wanted(slice, tri!(self.need(slice, add as u64))).cap)
    }

    /// The usable bytes of the block that Go allocates for `bytes`: its `roundupsize`.
    #[inline]
    pub const fn round_up_size(self, bytes: usize, contents: Contents) -> Result<usize, Error> {
        let whole = Elem { size: bytes, pointers: matches!(contents, Contents::Pointers) };
        to_usize(tri!(self.allocate(whole, 1)).usable)
    }

    #[inline]
    const fn wanted(self, slice: Slice, need: u64) -> Wanted {
        if need <= slice.cap as u64 {
            return Wanted { cap: slice.cap as u64, branch: Branch::Fits };
        }
        self.policy.wanted_within(slice, need, self.arch().max_int())
    }
}

/// It takes a runtime in parts, because a whole one would be copied on the fast path too.
#[cold]
#[inline(never)]
const fn append_checked(
    release: Release,
    arch: Arch,
    classes: &'static SizeClasses,
    elem: Elem,
    slice: Slice,
    add: usize,
) -> Result<Slice, Error> {
    Ok(tri!(Runtime::new(release, arch, classes).growslice(elem, slice, add)).slice)
}
