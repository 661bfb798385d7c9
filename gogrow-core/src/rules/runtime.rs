//! A release of Go on one architecture, and the limits that all of its answers respect.

use super::history::Rules;
use super::policy::Policy;
use super::rounding::Rounding;
use crate::{
    Arch, Block, Elem, Error, GoType, Layout, Limit, Release, SizeClasses, Slice, TypeError,
};

/// `$value`, or else leaves with an error. A macro, because a call is slow in const evaluation.
macro_rules! within {
    ($value:expr, $max:expr, $limit:expr) => {
        match $value {
            value if value <= $max => value,
            _ => return Err(Error::OutOfRange { limit: $limit, max: $max }),
        }
    };
}

/// A release of Go on one architecture. Each of gogrow's functions is a method of it.
///
/// Get one from `gogrow::DEFAULT` or `gogrow::runtime`, and keep it in a `const`, so that its
/// rules fold into your code. The methods allocate nothing and never panic. They compute in Go's
/// `int`, whatever the Rust target is.
///
/// ```
/// use gogrow::{Elem, Slice};
///
/// let int = Elem { size: 8, pointers: false };
/// let full = Slice { len: 300, cap: 300 };
/// assert_eq!(gogrow::DEFAULT.append(int, full, 1), Ok(Slice { len: 301, cap: 608 }));
/// ```
#[derive(Clone, Copy)]
pub struct Runtime {
    pub(crate) release: Release,
    pub(crate) rules: Rules,
    pub(crate) arch: Arch,
    pub(super) classes: &'static SizeClasses,
    // The rest follows from the above. It is worked out once, not on every append.
    pub(crate) policy: Policy,
    pub(crate) rounding: Rounding,
    pub(crate) word_mask: usize,
    pub(crate) max_int: u64,
    max_allocation: u64,
}

impl Runtime {
    /// The rules of `release` on `arch`, applied to any table.
    ///
    /// ```
    /// # use gogrow::*;
    /// const GO: Runtime = Runtime::new(Release::Go1_27, Arch::Amd64, &tables::GO1_9);
    /// assert_eq!(GO.append(Elem::BYTE, Slice::NIL, 17), Ok(Slice { len: 17, cap: 32 }));
    /// ```
    #[inline]
    pub const fn new(release: Release, arch: Arch, classes: &'static SizeClasses) -> Self {
        Self::with_rules(release, Rules::of(release), arch, classes)
    }

    /// With other rules than the release's, this shows what a single rule changes.
    #[inline]
    pub(crate) const fn with_rules(
        release: Release,
        rules: Rules,
        arch: Arch,
        classes: &'static SizeClasses,
    ) -> Self {
        let word = arch.word();
        Self {
            release,
            rules,
            arch,
            classes,
            policy: Policy::of(rules),
            rounding: Rounding::of(rules, word, classes),
            word_mask: word - 1,
            max_int: arch.max_int(),
            max_allocation: arch.max_allocation_under(rules),
        }
    }

    /// The same release and table on another architecture.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.with_arch(Arch::Arm).arch(), Arch::Arm);
    /// ```
    #[inline]
    pub const fn with_arch(self, arch: Arch) -> Self {
        Self::new(self.release, arch, self.classes)
    }

    /// The release whose rules apply.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(runtime(Release::Go1_22, Arch::Arm).release(), Release::Go1_22);
    /// ```
    #[inline]
    pub const fn release(self) -> Release {
        self.release
    }

    /// The architecture.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.arch(), Arch::Amd64);
    /// ```
    #[inline]
    pub const fn arch(self) -> Arch {
        self.arch
    }

    /// The sizes in which its allocator hands out memory.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.size_classes().page_size(), 8192);
    /// ```
    #[inline]
    pub const fn size_classes(self) -> &'static SizeClasses {
        self.classes
    }

    /// The element for the text of a Go type, on this architecture.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.elem("string"), Ok(Elem { size: 16, pointers: true }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Layout::parse`].
    #[inline]
    pub const fn elem(self, go_type: &str) -> Result<Elem, TypeError> {
        Ok(tri!(Layout::parse(go_type, self.arch)).elem())
    }

    /// The element for a [`GoType`], on this architecture.
    ///
    /// ```
    /// # use gogrow::*;
    /// let on_arm = DEFAULT.with_arch(Arch::Arm).elem_of(&go_type!("string"));
    /// assert_eq!(on_arm, Ok(Elem { size: 8, pointers: true }));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`GoType::layout`].
    #[inline]
    pub const fn elem_of(self, go_type: &GoType) -> Result<Elem, Error> {
        Ok(tri!(go_type.layout(self.arch)).elem())
    }

    /// Refuses an element that no Go type has.
    #[inline]
    pub(crate) const fn check_elem(&self, elem: Elem) -> Result<(), Error> {
        if elem.pointers && elem.size & self.word_mask != 0 {
            return Err(Error::MisalignedPointers { size: elem.size, arch: self.arch });
        }
        Ok(())
    }

    /// The length of `slice` with `add` more elements, if Go has such slices.
    #[inline]
    pub(crate) const fn need(&self, slice: Slice, add: u64) -> Result<u64, Error> {
        if slice.len > slice.cap {
            return Err(Error::LenAboveCap(slice));
        }
        let need = within!((slice.len as u64).saturating_add(add), self.max_int, Limit::Length);
        within!(slice.cap as u64, self.max_int, Limit::Capacity);
        Ok(need)
    }

    /// The block for `count` elements, if Go can allocate it.
    #[inline]
    pub(crate) const fn allocate(&self, elem: Elem, count: u64) -> Result<Block, Error> {
        let bytes =
            within!(count.saturating_mul(elem.size as u64), self.max_allocation, Limit::Allocation);
        let block =
            if bytes == 0 { Block::NONE } else { self.rounding.block(bytes, elem.pointers) };
        within!(block.usable + block.header, self.max_allocation, Limit::Allocation);
        Ok(block)
    }

    /// The capacity of `block` for an element that has a size.
    #[inline]
    pub(crate) const fn capacity_of(&self, block: Block, elem: Elem) -> Result<usize, Error> {
        to_usize(within!(block.usable / elem.size as u64, self.max_int, Limit::Capacity))
    }

    /// The capacity of the block for `count` elements that have a size.
    #[inline]
    pub(crate) const fn rounded(&self, elem: Elem, count: u64) -> Result<usize, Error> {
        self.capacity_of(tri!(self.allocate(elem, count)), elem)
    }

    /// `count`, if `make` can give that capacity.
    #[inline]
    pub(crate) const fn unrounded(&self, elem: Elem, count: u64) -> Result<usize, Error> {
        tri!(self.int(count, Limit::Capacity));
        within!(count.saturating_mul(elem.size as u64), self.max_allocation, Limit::Allocation);
        to_usize(count)
    }

    #[inline]
    pub(crate) const fn int(&self, value: u64, limit: Limit) -> Result<u64, Error> {
        Ok(within!(value, self.max_int, limit))
    }
}

/// `value`, if this target can hold it.
#[inline]
pub(crate) const fn to_usize(value: u64) -> Result<usize, Error> {
    if value > usize::MAX as u64 { Err(Error::ExceedsUsize(value)) } else { Ok(value as usize) }
}

impl core::fmt::Debug for Runtime {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Go {} on {} with {:?}", self.release, self.arch, self.classes)
    }
}
