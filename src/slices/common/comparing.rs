//! Comparisons, which stop at the first difference.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use super::This;
use crate::slices::GoElem;
use crate::slices::growth::LARGE_BYTES;

/// The elements in the first part. Each later part is twice as long, up to [`LARGE_BYTES`].
const FIRST_PART: usize = 8;

/// `0..len` in parts, for elements that must be cloned to be looked at. In place, it is one part.
fn parts<T>(len: usize, is_in_place: bool) -> impl Iterator<Item = Range<usize>> {
    let longest = LARGE_BYTES.checked_div(size_of::<T>()).map_or(usize::MAX, |count| count.max(1));
    let first = if is_in_place { len } else { FIRST_PART.min(len) };
    core::iter::successors(Some(0..first), move |last| {
        let count = last.len().saturating_mul(2).min(longest).min(len - last.end);
        (count > 0).then_some(last.end..last.end + count)
    })
}

impl<T: GoElem, G> This<T, G> {
    /// The first verdict on a part that is not `equal`, within the length of the shorter slice.
    #[inline]
    #[track_caller]
    fn first_difference<R: PartialEq>(
        &self,
        other: &Self,
        equal: R,
        compare: impl Fn(&[T], &[T]) -> R,
    ) -> Option<R> {
        // Not `&&`, so that a conflict with a borrow of either is reported at the caller.
        let is_in_place = self.is_viewed_in_place() & other.is_viewed_in_place();
        for part in parts::<T>(self.len.min(other.len), is_in_place) {
            let verdict = self.view_part(part.clone(), |ours| {
                other.view_part(part, |theirs| compare(ours, theirs))
            });
            if verdict != equal {
                return Some(verdict);
            }
        }
        None
    }

    #[track_caller]
    fn equals<U>(&self, other: &[U]) -> bool
    where
        T: PartialEq<U>,
    {
        self.len == other.len()
            && parts::<T>(self.len, self.is_viewed_in_place())
                .all(|part| self.view_part(part.clone(), |ours| *ours == other[part]))
    }
}

/// Only the elements count, so nil equals empty. They are compared as Rust does: an `Rc` by what it
/// points to, where Go's `slices.Equal` compares addresses.
impl<T: GoElem + PartialEq, G> PartialEq for This<T, G> {
    #[track_caller]
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.first_difference(other, true, <[T]>::eq).is_none()
    }
}

impl<T: GoElem + Eq, G> Eq for This<T, G> {}

macro_rules! equal_to {
    ($([$($generics:tt)*] $other:ty),+) => {$(
        impl<T: GoElem + PartialEq<U>, U, G, $($generics)*> PartialEq<$other> for This<T, G> {
            #[track_caller]
            fn eq(&self, other: &$other) -> bool {
                self.equals(&other[..])
            }
        }
    )+};
}

equal_to!([] [U], [] &[U], [] Vec<U>, [const LEN: usize] [U; LEN], [const LEN: usize] &[U; LEN]);

impl<T: GoElem + PartialOrd, G> PartialOrd for This<T, G> {
    #[track_caller]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let difference = self.first_difference(other, Some(Ordering::Equal), <[T]>::partial_cmp);
        difference.unwrap_or(self.len.partial_cmp(&other.len))
    }
}

/// As `slices.Compare`.
impl<T: GoElem + Ord, G> Ord for This<T, G> {
    #[track_caller]
    fn cmp(&self, other: &Self) -> Ordering {
        let difference = self.first_difference(other, Ordering::Equal, <[T]>::cmp);
        difference.unwrap_or(self.len.cmp(&other.len))
    }
}
