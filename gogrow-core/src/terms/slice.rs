//! What Go's runtime knows about a slice and its elements.

/// A slice's element type, as far as it affects capacities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Elem {
    /// `unsafe.Sizeof` in Go, which is often not the size of the matching Rust type.
    pub size: usize,
    /// Whether the type holds a pointer. Strings, slices, maps, channels, functions and
    /// interfaces all do.
    pub pointers: bool,
}

impl Elem {
    /// Go's `byte`.
    pub const BYTE: Self = Self { size: 1, pointers: false };

    /// Go's `rune`.
    pub const RUNE: Self = Self { size: 4, pointers: false };
}

/// A slice's length and capacity, in elements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slice {
    /// `len(s)`
    pub len: usize,
    /// `cap(s)`
    pub cap: usize,
}

impl Slice {
    /// A nil slice.
    pub const NIL: Self = Self::full(0);

    /// A slice with no room to spare, as from `make([]T, len)`.
    pub const fn full(len: usize) -> Self {
        Self { len, cap: len }
    }
}
