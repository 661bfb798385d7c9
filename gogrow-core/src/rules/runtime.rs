//! A release of Go on one architecture, and the limits that all of its answers respect.

use super::policy::Policy;
use super::rounding::Rounding;
use super::{Block, Rule, Rules, SizeClasses};
use crate::terms::{Arch, Elem, Error, Limit, Release, Slice};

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
    /// Whether the table is known to differ from the one that the release was published with.
    pub(crate) is_patched: bool,
    // The rest is worked out once, not on every append.
    pub(crate) policy: Policy,
    pub(crate) rounding: Rounding,
    word: usize,
    max_allocation: u64,
}

/// # Which Go it is
impl Runtime {
    /// The rules of `release` on `arch`, applied to any table.
    ///
    /// ```
    /// # use gogrow::*;
    /// const GO: Runtime = Runtime::new(Release::Go1_27, Arch::Amd64, &tables::GO1_9);
    /// assert_eq!(GO.append(Elem::BYTE, Slice::NIL, 17), Ok(Slice { len: 17, cap: 32 }));
    /// ```
    pub const fn new(release: Release, arch: Arch, classes: &'static SizeClasses) -> Self {
        Self::with_rules(release, Rules::of(release), arch, classes)
    }

    pub(crate) const fn with_rules(
        release: Release,
        rules: Rules,
        arch: Arch,
        classes: &'static SizeClasses,
    ) -> Self {
        let policy = Policy::of(rules, arch);
        let rounding = Rounding::of(rules, arch, classes);
        let max_allocation = arch.max_allocation_under(rules);
        Self {
            release,
            rules,
            arch,
            is_patched: false,
            policy,
            rounding,
            word: arch.word(),
            max_allocation,
        }
    }

    /// The same release and table on another architecture.
    pub const fn with_arch(self, arch: Arch) -> Self {
        Self { is_patched: self.is_patched, ..Self::new(self.release, arch, self.rounding.classes) }
    }

    /// The release whose rules apply.
    pub const fn release(self) -> Release {
        self.release
    }

    /// The architecture.
    pub const fn arch(self) -> Arch {
        self.arch
    }

    /// The sizes in which its allocator hands out memory.
    pub const fn size_classes(self) -> &'static SizeClasses {
        self.rounding.classes
    }
}

impl Runtime {
    /// Whether some Go type has this size and these pointers.
    #[inline]
    pub(crate) const fn has_elem(&self, elem: Elem) -> bool {
        !elem.pointers | (elem.size % self.word == 0)
    }

    pub(crate) const fn check_elem(&self, elem: Elem) -> Result<(), Error> {
        if !self.has_elem(elem) {
            return Err(Error::MisalignedPointers { size: elem.size, arch: self.arch });
        }
        Ok(())
    }

    /// The length of `slice` with `add` more elements, if Go has such slices.
    #[inline]
    pub(crate) const fn need(&self, slice: Slice, add: u64) -> Result<usize, Error> {
        if slice.len > slice.cap {
            return Err(Error::LenAboveCap(slice));
        }
        let need = tri!(self.within(Limit::Length, (slice.len as u64).saturating_add(add)));
        tri!(self.within(Limit::Capacity, slice.cap as u64));
        to_usize(need)
    }

    /// The block for `count` elements, if Go can allocate it.
    #[inline]
    pub(crate) const fn allocate(&self, elem: Elem, count: u64) -> Result<Block, Error> {
        let bytes = tri!(self.within(Limit::Allocation, count.saturating_mul(elem.size as u64)));
        let block =
            if bytes == 0 { Block::NONE } else { self.rounding.block(bytes, elem.pointers) };
        tri!(self.within(Limit::Allocation, block.size()));
        Ok(block)
    }

    /// The capacity of `block` for an element that has a size.
    #[inline]
    pub(crate) const fn capacity_of(&self, block: Block, elem: Elem) -> Result<usize, Error> {
        to_usize(tri!(self.within(Limit::Capacity, block.usable / elem.size as u64)))
    }

    /// The capacity of the block for `count` elements that have a size.
    pub(crate) const fn rounded(&self, elem: Elem, count: u64) -> Result<usize, Error> {
        self.capacity_of(tri!(self.allocate(elem, count)), elem)
    }

    /// `count`, if `make` can give that capacity.
    pub(crate) const fn unrounded(&self, elem: Elem, count: u64) -> Result<usize, Error> {
        tri!(self.within(Limit::Capacity, count));
        tri!(self.within(Limit::Allocation, count.saturating_mul(elem.size as u64)));
        to_usize(count)
    }

    /// `value`, unless Go panics at it.
    #[inline]
    pub(crate) const fn within(&self, limit: Limit, value: u64) -> Result<u64, Error> {
        let max = match limit {
            Limit::Length | Limit::Capacity => self.policy.max_int,
            Limit::Allocation => self.max_allocation,
        };
        if value > max { Err(Error::OutOfRange { limit, max }) } else { Ok(value) }
    }
}

impl Arch {
    /// The most bytes that Go allocates at once, on Linux or for wasm.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(Arch::Amd64.max_allocation(Release::Go1_27), 1 << 48);
    /// ```
    pub const fn max_allocation(self, release: Release) -> u64 {
        self.max_allocation_under(Rules::of(release))
    }

    const fn max_allocation_under(self, rules: Rules) -> u64 {
        match self {
            Self::I386 | Self::Arm => (1 << 32) - 1,
            Self::Mips | Self::Mipsle => (1 << 31) - 1,
            Self::Wasm => 1 << 32,
            _ if rules.has(Rule::WideHeap) => 1 << 48,
            _ => (1 << 39) - 1,
        }
    }
}

/// Whether the table of `go` is known to differ from the one that its release was published with.
pub const fn is_patched(go: &Runtime) -> bool {
    go.is_patched
}

/// `value`, if this target can hold it.
#[inline]
pub(crate) const fn to_usize(value: u64) -> Result<usize, Error> {
    if value > usize::MAX as u64 { Err(Error::ExceedsUsize(value)) } else { Ok(value as usize) }
}

impl core::fmt::Debug for Runtime {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Go {} on {} with {:?}", self.release, self.arch, self.rounding.classes)
    }
}
