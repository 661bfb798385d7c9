//! One append on the heap, and its parts under the names that Go gives them.

use super::history::Rules;
use super::policy::Wanted;
use super::runtime::to_usize;
use crate::{Arch, Block, Branch, Contents, Elem, Error, Release, Runtime, SizeClasses, Slice};

/// Sizes and counts below this overflow no `int` as they grow, and no `u64` as they multiply.
const MODEST_COUNT: u64 = 1 << 29;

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
    ///
    /// ```
    /// # use gogrow::*;
    /// let grown = DEFAULT.append(DEFAULT.elem("string")?, Slice::full(300), 1)?;
    /// assert_eq!(grown, Slice { len: 301, cap: 591 });
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - [`Error::OutOfRange`] where Go panics.
    /// - [`Error::LenAboveCap`] and [`Error::MisalignedPointers`] for a slice or an element that
    ///   no Go has.
    /// - [`Error::ExceedsUsize`] if the answer is too large for this Rust target.
    #[inline(always)]
    pub const fn append(self, elem: Elem, slice: Slice, add: usize) -> Result<Slice, Error> {
        // Everyday input cannot fail, so it skips the checks in `growslice`.
        let misalignment = ((elem.size & self.word_mask) * elem.pointers as usize) as u64;
        if slice.len <= slice.cap
            && elem.size != 0
            && ((slice.cap | add | elem.size) as u64 | (misalignment * MODEST_COUNT)) < MODEST_COUNT
        {
            let len = slice.len + add;
            if len <= slice.cap {
                return Ok(Slice { len, cap: slice.cap });
            }
            // Nearly all growths in real programs are this small. They get no header and no page,
            // and no release wants less than double for a capacity of up to 256.
            let doubled = max!(2 * slice.cap as u64, len as u64) * elem.size as u64;
            if doubled <= self.rounding.plain_up_to {
                let cap = (self.rounding.class_for(doubled) as u32 / elem.size as u32) as usize;
                return Ok(Slice { len, cap });
            }
            let bytes = self.policy.wanted(slice, len as u64).cap * elem.size as u64;
            let usable = self.rounding.block(bytes, elem.pointers).usable;
            if usable < MODEST_BLOCK {
                return Ok(Slice { len, cap: (usable as u32 / elem.size as u32) as usize });
            }
        }
        append_checked(self.release, self.rules, self.arch, self.classes, elem, slice, add)
    }

    /// [`append`](Self::append), with the steps that Go's `growslice` takes. If the elements fit,
    /// Go never calls it, and the branch is [`Branch::Fits`].
    ///
    /// ```
    /// # use gogrow::*;
    /// let growth = DEFAULT.growslice(DEFAULT.elem("int")?, Slice::full(300), 1)?;
    /// assert_eq!((growth.branch, growth.wanted, growth.block.size()), (Branch::Stepped, 567, 4864));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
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
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.next_slice_cap(Slice::full(300), 1), Ok(567));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append), for the slice and the new length.
    #[inline]
    pub const fn next_slice_cap(self, slice: Slice, add: usize) -> Result<usize, Error> {
        to_usize(self.wanted(slice, tri!(self.need(slice, add as u64))).cap)
    }

    /// The usable bytes of the block that Go allocates for `bytes`: its `roundupsize`.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.round_up_size(567 * 8, Contents::NoPointers), Ok(608 * 8));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] above Go's largest allocation, or [`Error::ExceedsUsize`].
    #[inline]
    pub const fn round_up_size(self, bytes: usize, contents: Contents) -> Result<usize, Error> {
        let whole = Elem { size: bytes, pointers: matches!(contents, Contents::Pointers) };
        to_usize(tri!(self.allocate(whole, 1)).usable)
    }

    /// The bytes that `make([]T, len, cap)` takes from Go's allocator: the whole block, with its
    /// header and the room that the capacity does not show.
    ///
    /// Go packs requests below 16 bytes that hold no pointers together, into blocks of 16. For
    /// those this gives the size class, 8 or 16, which is the most that they cost on average.
    /// A slice that the compiler keeps on the stack takes nothing from the allocator.
    ///
    /// ```
    /// # use gogrow::*;
    /// let go = runtime(Release::Go1_22, Arch::Amd64);
    /// assert_eq!(go.make_bytes(go.elem("*int")?, Slice { len: 0, cap: 128 })?, 1152);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`append`](Self::append).
    #[inline]
    pub const fn make_bytes(self, elem: Elem, slice: Slice) -> Result<u64, Error> {
        tri!(self.check_elem(elem));
        tri!(self.need(slice, 0));
        Ok(tri!(self.allocate(elem, slice.cap as u64)).size())
    }

    #[inline]
    pub(super) const fn wanted(&self, slice: Slice, need: u64) -> Wanted {
        if need <= slice.cap as u64 {
            return Wanted { cap: slice.cap as u64, branch: Branch::Fits };
        }
        self.policy.wanted_within(slice, need, self.max_int)
    }
}

/// It takes a runtime in parts, because a whole one would be copied on the fast path too.
#[cold]
#[inline(never)]
const fn append_checked(
    release: Release,
    rules: Rules,
    arch: Arch,
    classes: &'static SizeClasses,
    elem: Elem,
    slice: Slice,
    add: usize,
) -> Result<Slice, Error> {
    Ok(tri!(Runtime::with_rules(release, rules, arch, classes).growslice(elem, slice, add)).slice)
}
