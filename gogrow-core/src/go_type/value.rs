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
    pub const fn new(layouts: &[(Arch, Layout)]) -> Self {
        let mut known = Self { layouts: [None; Arch::ALL.len()] };
        for_each!(&(arch, layout) in layouts => {
            assert!(
                layout.align.is_power_of_two()
                    && layout.size % layout.align == 0
                    && layout.size as u64 <= arch.max_int()
                    && (!layout.pointers || (layout.size != 0 && layout.align >= arch.word())),
                "no Go type has this layout; the alignment must be a power of two that divides the \
                 size, and at least a word if there are pointers"
            );
            known.layouts[arch as usize] = Some(layout);
        });
        known
    }

    /// The layout on `arch`.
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
        for_each!(&arch in Arch::ALL => {
            self.layouts[arch as usize] = match self.layouts[arch as usize] {
                Some(element) if len as u64 <= arch.max_int() => element.array(len as u64, arch),
                _ => None,
            };
        });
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
        let mut whole = Self::new(&[]);
        for_each!(&arch in Arch::ALL => { whole.layouts[arch as usize] = struct_layout(fields, arch) });
        whole
    }
}

const fn struct_layout(fields: &[GoType], arch: Arch) -> Option<Layout> {
    let mut layout = Layout::EMPTY_STRUCT;
    let mut last = Layout::EMPTY_STRUCT;
    for_each!(field in fields => {
        let Some(field) = field.layouts[arch as usize] else { return None };
        let Some(longer) = layout.with_field(field, arch) else { return None };
        layout = longer;
        last = field;
    });
    layout.padded(last, arch)
}

/// The type that `text` spells.
///
/// # Errors
///
/// If it has no layout on amd64, whose limits are the widest.
pub const fn parse_go_type(text: &str) -> Result<GoType, TypeError> {
    let mut parsed = GoType::new(&[]);
    for_each!(&arch in Arch::ALL => {
        let mut twin = 0;
        while !lay_out_alike(Arch::ALL[twin], arch) {
            twin += 1;
        }
        parsed.layouts[arch as usize] = match arch {
            _ if twin < arch as usize => parsed.layouts[twin],
            Arch::Amd64 => Some(tri!(Layout::parse(text, arch))),
            _ => if let Ok(layout) = Layout::parse(text, arch) { Some(layout) } else { None },
        };
    });
    Ok(parsed)
}

/// A type from its size and alignment on each architecture, as `go_type!` spells it. An alignment
/// of 0 marks a missing layout.
pub const fn go_type(sizes: [usize; Arch::ALL.len()], aligns: &[u8], pointers: bool) -> GoType {
    let mut whole = GoType::new(&[]);
    for_each!(&arch in Arch::ALL => {
        let size = sizes[arch as usize];
        let align = aligns[arch as usize] as usize;
        if align != 0 {
            whole.layouts[arch as usize] = Some(Layout { size, align, pointers });
        }
    });
    whole
}

impl core::fmt::Debug for GoType {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let known = Arch::ALL.iter().filter_map(|&arch| Some((arch, self.layout(arch).ok()?)));
        f.debug_map().entries(known).finish()
    }
}
