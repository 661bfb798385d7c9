//! One Go to ask, and the limits that all of its answers respect.

use crate::policy::Policy;
use crate::rounding::Rounding;
use crate::{Arch, Block, Elem, Error, Layout, Limit, Release, SizeClasses, Slice, TypeError};

/// A Go runtime: a release, an architecture and a table of size classes.
///
/// Its methods allocate nothing and never panic. They compute in Go's `int`, whatever the Rust
/// target is.
#[derive(Clone, Copy)]
pub struct Runtime {
    release: Release,
    arch: Arch,
    classes: &'static SizeClasses,
    // The rest follows from the above. It is worked out once, not on every append.
    pub(crate) policy: Policy,
    pub(crate) rounding: Rounding,
    pub(crate) word_mask: usize,
}

impl Runtime {
    /// The rules of `release` on `arch`, applied to any table.
    #[inline]
    pub const fn new(release: Release, arch: Arch, classes: &'static SizeClasses) -> Self {
        Self {
            release,
            arch,
            classes,
            policy: Policy::of(release),
            rounding: Rounding::of(release, arch, classes),
            word_mask: arch.word() - 1,
        }
    }

    /// The same release and table on another architecture.
    #[inline]
    pub const fn with_arch(self, arch: Arch) -> Self {
        Self::new(self.release, arch, self.classes)
    }

    /// The release whose rules apply.
    #[inline]
    pub const fn release(self) -> Release {
        self.release
    }

    /// The architecture.
    #[inline]
    pub const fn arch(self) -> Arch {
        self.arch
    }

    /// The table.
    #[inline]
    pub const fn size_classes(self) -> &'static SizeClasses {
        self.classes
    }

    /// The element that a Go type makes on this architecture. See [`Layout::parse`].
    #[inline]
    pub const fn elem(self, go_type: &str) -> Result<Elem, TypeError> {
        Ok(tri!(Layout::parse(go_type, self.arch)).elem())
    }

    /// Refuses an element that no Go type has.
    #[inline]
    pub(crate) const fn check_elem(self, elem: Elem) -> Result<(), Error> {
        if elem.pointers && elem.size & self.word_mask != 0 {
            return Err(Error::MisalignedPointers { size: elem.size, arch: self.arch });
        }
        Ok(())
    }

    /// The length of `slice` with `add` more elements, if Go has such slices.
    #[inline]
    pub(crate) const fn need(self, slice: Slice, add: u64) -> Result<u64, Error> {
        if slice.len > slice.cap {
            return Err(Error::LenAboveCap(slice));
        }
        let need = tri!(self.int((slice.len as u64).saturating_add(add), Limit::Length));
        tri!(self.int(slice.cap as u64, Limit::Capacity));
        Ok(need)
    }

    /// The block for `count` elements, if Go can allocate it.
    #[inline]
    pub(crate) const fn allocate(self, elem: Elem, count: u64) -> Result<Block, Error> {
        let bytes = tri!(self.allocation(count.saturating_mul(elem.size as u64)));
        let block =
            if bytes == 0 { Block::NONE } else { self.rounding.block(bytes, elem.pointers) };
        tri!(self.allocation(block.size()));
        Ok(block)
    }

    /// The capacity of `block` for an element that has a size.
    #[inline]
    pub(crate) const fn capacity_of(self, block: Block, elem: Elem) -> Result<usize, Error> {
        to_usize(tri!(self.int(block.usable / elem.size as u64, Limit::Capacity)))
    }

    #[inline]
    pub(crate) const fn int(self, value: u64, limit: Limit) -> Result<u64, Error> {
        within(value, self.arch.max_int(), limit)
    }

    #[inline]
    pub(crate) const fn allocation(self, bytes: u64) -> Result<u64, Error> {
        within(bytes, self.arch.max_allocation(self.release), Limit::Allocation)
    }
}

#[inline]
const fn within(value: u64, max: u64, limit: Limit) -> Result<u64, Error> {
    if value > max { Err(Error::OutOfRange { limit, max }) } else { Ok(value) }
}

/// `value`, if this target can hold it.
#[inline]
pub const fn to_usize(value: u64) -> Result<usize, Error> {
    if value > usize::MAX as u64 { Err(Error::ExceedsUsize(value)) } else { Ok(value as usize) }
}

impl core::fmt::Debug for Runtime {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Go {} on {} with {:?}", self.release, self.arch, self.classes)
    }
}
