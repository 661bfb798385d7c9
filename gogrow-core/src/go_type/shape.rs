//! What the text of a type tells about its layout.

use super::Layout;
use crate::terms::Arch;
use crate::terms::type_error::{Cause, Fault};

/// A name in it is no error yet, as a pointer to it or another field may make up for it.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Known(Layout),
    /// The size is known, but whether there are pointers depends on this C name.
    PointersUnknown(Layout, Fault),
    /// This name hides the layout.
    Hidden(Fault),
}

impl Shape {
    /// A pointer to `self`, or a slice header, of so many words.
    pub const fn behind(self, words: usize, arch: Arch) -> Self {
        let layout = Layout::words(words, arch);
        match self {
            Self::Hidden(name @ Fault { cause: Cause::CName, .. }) => {
                Self::PointersUnknown(Layout { pointers: false, ..layout }, name)
            }
            _ => Self::Known(layout),
        }
    }

    /// The layout, counting only the pointers that are certain.
    pub const fn layout(self) -> Option<Layout> {
        match self {
            Self::Known(layout) | Self::PointersUnknown(layout, _) => Some(layout),
            Self::Hidden(_) => None,
        }
    }

    /// The shape of a type with this `layout` that contains `self` and `other`.
    pub const fn beside(self, other: Self, layout: Layout) -> Self {
        match (self, other) {
            // An incomplete C type makes all that contains it one, so a C name goes first.
            (_, Self::Hidden(Fault { cause: Cause::CName, .. })) => other,
            (Self::Hidden(name), _) | (_, Self::Hidden(name)) => Self::Hidden(name),
            (Self::PointersUnknown(_, name), _) | (_, Self::PointersUnknown(_, name))
                if !layout.pointers && layout.size != 0 =>
            {
                Self::PointersUnknown(layout, name)
            }
            _ => Self::Known(layout),
        }
    }
}

/// Whether `C.name` is a number, and so never incomplete.
pub(super) const fn is_c_number(name: &[u8]) -> bool {
    let ([b'u', signed @ ..] | signed) = name;
    matches!(signed, b"char" | b"short" | b"int" | b"long" | b"longlong")
        || matches!(name, b"schar" | b"float" | b"double" | b"size_t")
}
