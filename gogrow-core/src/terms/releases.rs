//! A range of releases.

use super::{Error, Release};

/// One or more consecutive releases. It displays as `1.18..=1.27`, which
/// [`parse`](Self::parse) accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Releases {
    pub(crate) first: Release,
    pub(crate) last: Release,
}

impl Releases {
    /// Every release that gogrow knows.
    pub const ALL: Self = Self::since(Release::OLDEST);

    /// Just `release`.
    ///
    /// ```
    /// # use gogrow::*;
    /// let one = Releases::only(Release::Go1_22);
    /// assert_eq!((one.first(), one.last()), (Release::Go1_22, Release::Go1_22));
    /// ```
    pub const fn only(release: Release) -> Self {
        Self { first: release, last: release }
    }

    /// `first` and every later release that gogrow knows.
    pub const fn since(first: Release) -> Self {
        Self { first, last: Release::NEWEST }
    }

    /// `first..=last`
    ///
    /// # Errors
    ///
    /// [`Error::ReversedRange`] if `last` is the older one.
    pub const fn between(first: Release, last: Release) -> Result<Self, Error> {
        if last.is_before(first) {
            return Err(Error::ReversedRange);
        }
        Ok(Self { first, last })
    }

    /// Reads `1.18..=1.27`, `1.18..` or a single release.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(Releases::parse("1.18.."), Ok(Releases::since(Release::Go1_18)));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::MalformedRange`], [`Error::ReversedRange`] or [`Error::UnknownRelease`].
    pub const fn parse(text: &str) -> Result<Self, Error> {
        let bytes = text.as_bytes();
        let mut dots = 0;
        while dots < bytes.len() && !matches!(bytes.split_at(dots).1, [b'.', b'.', ..]) {
            dots += 1;
        }
        match bytes.split_at(dots) {
            (only, []) => Ok(Self::only(tri!(Release::parse_bytes(only)))),
            ([], _) => Err(Error::MalformedRange),
            (first, b"..") => Ok(Self::since(tri!(Release::parse_bytes(first)))),
            (first, [b'.', b'.', b'=', last @ ..]) => {
                Self::between(tri!(Release::parse_bytes(first)), tri!(Release::parse_bytes(last)))
            }
            _ => Err(Error::MalformedRange),
        }
    }

    /// The oldest release in the range.
    pub const fn first(self) -> Release {
        self.first
    }

    /// The newest release in the range.
    pub const fn last(self) -> Release {
        self.last
    }

    /// The releases, oldest first.
    pub const fn as_slice(self) -> &'static [Release] {
        Release::ALL.split_at(self.last as usize + 1).0.split_at(self.first as usize).1
    }
}

impl core::fmt::Display for Releases {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        if self.first == self.last {
            write!(f, "{}", self.first)
        } else {
            write!(f, "{}..={}", self.first, self.last)
        }
    }
}
