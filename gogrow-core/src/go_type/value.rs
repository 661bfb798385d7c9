//! A Go type as a constant.

use super::layout::{Layout, lay_out_alike};
use crate::terms::{Arch, Error, TypeError};

/// A Go type, as its layout on each architecture for which that is known.
///
/// `go_type!` makes one from text, and `gogrow layout --format rust` from the named types in your
/// Go code. The key `elem` takes one, and so does [`Runtime::elem_of`](crate::Runtime::elem_of).
///
/// ```
/// use gogrow::{GoType, go_capacity, go_type};
///
/// const ENTRY: GoType = go_type!("struct{ name string; id int }");
/// assert_eq!(go_capacity!(elem = ENTRY, add = 32), 37);
/// assert_eq!(go_capacity!(elem = ENTRY, add = 32, arch = "arm"), 34);
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GoType {
    /// In the order of [`Arch::ALL`].
    layouts: [Option<Layout>; Arch::ALL.len()],
}

impl GoType {
    /// A type with these layouts, which knows no other architecture.
    ///
    /// ```
    /// # use gogrow::*;
    /// const TIME: GoType = GoType::new(&[(Arch::Amd64, Layout { size: 24, align: 8, pointers: true })]);
    /// assert_eq!(TIME.layout(Arch::Arm), Err(Error::UnknownLayout(Arch::Arm)));
    /// ```
    ///
    /// # Panics
    ///
    /// If no Go type has one of the layouts. In a `const`, that is a compile error.
    #[track_caller]
    pub const fn new(mut layouts: &[(Arch, Layout)]) -> Self {
        let mut known = Self { layouts: [None; Arch::ALL.len()] };
        while let [(arch, layout), others @ ..] = layouts {
            assert!(
                layout.align.is_power_of_two()
                    && layout.size % layout.align == 0
                    && layout.size as u64 <= arch.max_int()
                    && (!layout.pointers || (layout.size != 0 && layout.align >= arch.word())),
                "no Go type has this layout; the alignment must be a power of two that divides the \
                 size, and at least a word if there are pointers"
            );
            known.layouts[*arch as usize] = Some(*layout);
            layouts = others;
        }
        known
    }

    /// The layout on `arch`.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(go_type!("int64").layout(Arch::Arm), Ok(Layout { size: 8, align: 4, pointers: false }));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLayout`] if the type was not made for `arch`, or is too large for it.
    pub const fn layout(&self, arch: Arch) -> Result<Layout, Error> {
        match self.layouts[arch as usize] {
            Some(layout) => Ok(layout),
            None => Err(Error::UnknownLayout(arch)),
        }
    }

    /// `[len]T`, where this is `T`. It has no layout where it is too large for Go.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(go_type!("string").array(3), go_type!("[3]string"));
    /// ```
    #[must_use]
    pub const fn array(mut self, len: usize) -> Self {
        let mut index = 0;
        while index < self.layouts.len() {
            let arch = Arch::ALL[index];
            self.layouts[index] = match self.layouts[index] {
                Some(element) if len as u64 <= arch.max_int() => element.array(len as u64, arch),
                _ => None,
            };
            index += 1;
        }
        self
    }

    /// A struct with fields of these types. It has a layout where they all have one, unless it is
    /// too large for Go there.
    ///
    /// ```
    /// # use gogrow::*;
    /// let pair = GoType::struct_of(&[go_type!("bool"), go_type!("int64")]);
    /// assert_eq!(pair, go_type!("struct{ ok bool; id int64 }"));
    /// ```
    pub const fn struct_of(fields: &[Self]) -> Self {
        let (mut whole, mut index) = (Self::new(&[]), 0);
        while index < whole.layouts.len() {
            whole.layouts[index] = struct_layout(fields, Arch::ALL[index]);
            index += 1;
        }
        whole
    }
}

const fn struct_layout(mut fields: &[GoType], arch: Arch) -> Option<Layout> {
    let (mut layout, mut last) = (Layout::EMPTY_STRUCT, Layout::EMPTY_STRUCT);
    while let [field, later @ ..] = fields {
        let Some(field) = field.layouts[arch as usize] else { return None };
        let Some(longer) = layout.with_field(field, arch) else { return None };
        (layout, last, fields) = (longer, field, later);
    }
    layout.padded(last, arch)
}

/// The type that `text` spells. It is an error if it has no layout on amd64, whose limits are the
/// widest.
pub const fn parse_go_type(text: &str) -> Result<GoType, TypeError> {
    let (mut parsed, mut index) = (GoType::new(&[]), 0);
    while index < parsed.layouts.len() {
        let (arch, mut twin) = (Arch::ALL[index], 0);
        while !lay_out_alike(Arch::ALL[twin], arch) {
            twin += 1;
        }
        parsed.layouts[index] = if twin < index {
            parsed.layouts[twin]
        } else {
            match (Layout::parse(text, arch), arch) {
                (Ok(layout), _) => Some(layout),
                (Err(error), Arch::Amd64) => return Err(error),
                (Err(_), _) => None,
            }
        };
        index += 1;
    }
    Ok(parsed)
}

/// A type from its size and alignment on each architecture, as `go_type!` spells it. An alignment
/// of 0 marks a missing layout.
pub const fn go_type(sizes: [usize; Arch::ALL.len()], aligns: &[u8], pointers: bool) -> GoType {
    let (mut whole, mut index) = (GoType::new(&[]), 0);
    while index < sizes.len() {
        if aligns[index] != 0 {
            let (size, align) = (sizes[index], aligns[index] as usize);
            whole.layouts[index] = Some(Layout { size, align, pointers });
        }
        index += 1;
    }
    whole
}

impl core::fmt::Debug for GoType {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let known = Arch::ALL.iter().filter_map(|&arch| Some((arch, self.layout(arch).ok()?)));
        f.debug_map().entries(known).finish()
    }
}
