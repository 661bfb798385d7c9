//! Sizes and alignments, as Go's compiler works them out.

use super::cursor::Parser;
use crate::terms::type_error::{Cause, Fault, TypeError};
use crate::terms::{Arch, Elem};

/// How a Go type lies in memory, on one architecture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// `unsafe.Sizeof`
    pub size: usize,
    /// `unsafe.Alignof`
    pub align: usize,
    /// Whether a value holds pointers.
    pub pointers: bool,
}

impl Layout {
    /// The longest text that [`parse`](Self::parse) takes.
    pub const MAX_SOURCE_BYTES: usize = 256 * 1024;

    /// The deepest nesting that [`parse`](Self::parse) takes.
    pub const MAX_DEPTH: usize = 128;

    /// Lays out a type as it stands in Go source, with or without `type Name` in front.
    ///
    /// It may name only predeclared types and `unsafe.Pointer`, except where the name cannot
    /// affect the layout, as in `*Node` or `[]time.Time`.
    ///
    /// ```
    /// # use gogrow::*;
    /// let layout = Layout::parse("struct{ ok bool; id int64; next *Node }", Arch::I386)?;
    /// assert_eq!(layout, Layout { size: 16, align: 4, pointers: true });
    /// # Ok::<(), TypeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no Go type, is too large for Go, passes a limit above, or has a name that
    /// decides the layout. `gogrow layout` asks Go's compiler about those.
    pub const fn parse(go_type: &str, arch: Arch) -> Result<Self, TypeError> {
        let source = go_type.as_bytes();
        let result = if source.len() > Self::MAX_SOURCE_BYTES {
            Err(Fault { cause: Cause::TooLong(Self::MAX_SOURCE_BYTES), start: 0, end: 0 })
        } else {
            Parser::whole_type(source, arch)
        };
        match result {
            Ok(layout) => Ok(layout),
            Err(fault) => Err(TypeError::new(fault, source)),
        }
    }

    /// The element of a slice of this type.
    pub const fn elem(self) -> Elem {
        Elem { size: self.size, pointers: self.pointers }
    }

    pub(super) const EMPTY_STRUCT: Self = Self { size: 0, align: 1, pointers: false };

    /// A pointer, or a header of several words that starts with one.
    pub(super) const fn words(count: usize, arch: Arch) -> Self {
        Self { size: count * arch.word(), align: arch.word(), pointers: true }
    }

    pub(super) const fn predeclared(name: &[u8], arch: Arch) -> Option<Self> {
        let (size, part) = match name {
            b"bool" | b"byte" | b"int8" | b"uint8" => (1, 1),
            b"int16" | b"uint16" => (2, 2),
            b"int32" | b"uint32" | b"rune" | b"float32" => (4, 4),
            b"int64" | b"uint64" | b"float64" => (8, 8),
            b"int" | b"uint" | b"uintptr" => (arch.word(), arch.word()),
            b"complex64" => (8, 4),
            b"complex128" => (16, 8),
            b"string" | b"error" | b"any" => return Some(Self::words(2, arch)),
            _ => return None,
        };
        Some(Self { size, align: min!(part, arch.word()), pointers: false })
    }

    /// `[len]Self`, unless it is too large.
    pub(super) const fn array(self, len: u64, arch: Arch) -> Option<Self> {
        let size = (self.size as u64).saturating_mul(len);
        if size > max_array_size(arch) || size > usize::MAX as u64 {
            return None;
        }
        Some(Self { size: size as usize, align: self.align, pointers: self.pointers && len > 0 })
    }

    /// The fields so far with one more, unless that is too large. The end is not padded yet.
    pub(super) const fn with_field(self, field: Self, arch: Arch) -> Option<Self> {
        let offset = (self.size as u64).next_multiple_of(field.align as u64);
        let end = offset.saturating_add(field.size as u64);
        if end > max_field_end(arch) || end > usize::MAX as u64 {
            return None;
        }
        let align = max!(field.align, self.align);
        Some(Self { size: end as usize, align, pointers: self.pointers || field.pointers })
    }

    /// The finished struct, unless it is too large.
    pub(super) const fn padded(self, last_field: Self, arch: Arch) -> Option<Self> {
        // A pointer to a last field without size must not point past the struct.
        let guard = self.size != 0 && last_field.size == 0;
        let size = (self.size as u64 + guard as u64).next_multiple_of(self.align as u64);
        if size > arch.max_int() || size > usize::MAX as u64 {
            return None;
        }
        Some(Self { size: size as usize, ..self })
    }
}

// The compiler's limits, from `cmd/compile/internal/types/size.go` and each port's `MAXWIDTH`.

pub(super) const MAX_CHANNEL_ELEMENT: u64 = (1 << 16) - 1;
pub(super) const MAX_MAP_ELEMENT: u64 = (1 << 31) - 1;

/// Whether every text has the same layout, or the same fault, on both.
pub(super) const fn lay_out_alike(a: Arch, b: Arch) -> bool {
    a.word() == b.word() && max_array_size(a) == max_array_size(b)
}

const fn max_array_size(arch: Arch) -> u64 {
    match arch {
        Arch::I386 | Arch::Arm => arch.max_int(),
        _ => max_field_end(arch),
    }
}

const fn max_field_end(arch: Arch) -> u64 {
    if arch.word() == 4 { (1 << 31) - 2 } else { (1 << 50) - 1 }
}
