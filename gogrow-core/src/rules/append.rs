//! One append on the heap, and its parts under the names that Go gives them.

use super::policy::Wanted;
use super::runtime::to_usize;
use super::{Block, Branch, Contents, Runtime};
use crate::terms::{Elem, Error, Slice};

/// Sizes and counts below this overflow no `int` as they grow, and no `u64` as they multiply.
const EVERYDAY_COUNT: usize = 1 << 29;

/// Blocks below this are within the limits of every architecture and of a 32-bit `usize`.
const EVERYDAY_BYTES: u64 = 1 << 31;

/// Up to this many bytes, every release doubles a slice, or takes a step that comes to the same.
const SMALL_BYTES: u64 = 512;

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

/// # One append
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
        match self.everyday_capacity(elem, slice, add) {
            Some(cap) => Ok(Slice { len: slice.len + add, cap }),
            None => Ok(tri!(self.growslice(elem, slice, add)).slice),
        }
    }

    /// The capacity, for input that is too far from every limit to need the checks of `growslice`.
    #[inline(always)]
    const fn everyday_capacity(&self, elem: Elem, slice: Slice, add: usize) -> Option<usize> {
        let is_everyday = slice.len <= slice.cap
            && (slice.cap | add | elem.size) < EVERYDAY_COUNT
            && elem.size != 0
            && self.has_elem(elem);
        if !is_everyday {
            return None;
        }
        let old = slice.cap as u64;
        let need = (slice.len + add) as u64;
        let size = elem.size as u64;
        if need <= old {
            return Some(slice.cap);
        }
        // A shortcut for nearly all growths of real programs. A test ties each to `growslice`.
        let doubled = max!(2 * old, need) * size;
        if doubled <= SMALL_BYTES && self.rounding.is_plain(doubled) {
            return Some(self.rounding.classes.class_for(doubled) as usize / elem.size);
        }
        let block = self.rounding.block(self.policy.wanted(slice, need).cap * size, elem.pointers);
        if block.usable < EVERYDAY_BYTES { Some((block.usable / size) as usize) } else { None }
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
    pub const fn growslice(self, elem: Elem, slice: Slice, add: usize) -> Result<Growth, Error> {
        tri!(self.check_elem(elem));
        let len = tri!(self.need(slice, add as u64));
        let Wanted { cap: wanted, branch } = self.policy.wanted(slice, len as u64);
        let (branch, wanted, block, cap) = match branch {
            Branch::Fits => (branch, slice.cap, Block::NONE, slice.cap),
            _ if elem.size == 0 => (Branch::ZeroSize, len, Block::NONE, len),
            _ => {
                let block = tri!(self.allocate(elem, wanted));
                (branch, wanted as usize, block, tri!(self.capacity_of(block, elem)))
            }
        };
        Ok(Growth { slice: Slice { len, cap }, branch, wanted, block })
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
    /// [`Error::OutOfRange`] if the length overflows `int`, [`Error::LenAboveCap`], and
    /// [`Error::ExceedsUsize`].
    pub const fn next_slice_cap(self, slice: Slice, add: usize) -> Result<usize, Error> {
        let need = tri!(self.need(slice, add as u64));
        to_usize(self.policy.wanted(slice, need as u64).cap)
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
    /// [`Error::OutOfRange`] above the largest allocation, and [`Error::ExceedsUsize`].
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
}
