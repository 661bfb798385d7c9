//! What only the containers that share their array do.

use core::mem;
use core::ops::{Bound, RangeBounds};

use super::array::Shared;
use super::growth::{Move, or_panic};
use super::items::{fill, store};
use super::put::Direction;
use super::{Container, GoElem, GoRuntime};
use crate::Error;

/// For [`GoSlice`](super::GoSlice) and `SyncGoSlice`.
impl<T: GoElem, G: GoRuntime, A: Shared<Item = T>> Container<T, G, A> {
    /// `s[index]`, as a clone. For a loop, [`with`](Self::with) is faster.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::from([4, 5]).at(1), 5);
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is not below the length.
    #[inline]
    #[track_caller]
    pub fn at(&self, index: usize) -> T {
        let index = self.in_array(index);
        self.array.read(|items| items[index].clone())
    }

    /// `s[index] = value`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([4, 5]);
    /// s.set(1, 6);
    /// assert_eq!(s, [4, 6]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is not below the length.
    #[inline]
    #[track_caller]
    pub fn set(&self, index: usize, value: T) {
        let index = self.in_array(index);
        drop(self.array.write(|items| mem::replace(&mut items[index], value)));
    }

    /// Lends the elements as a Rust slice.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::from([4, 5]).with(|items| items.iter().sum::<i64>()), 9);
    /// ```
    ///
    /// # Panics
    ///
    /// If the array is written to in `reader`, through any header.
    #[inline]
    pub fn with<R>(&self, reader: impl FnOnce(&[T]) -> R) -> R {
        // On an array that is shared already, `reader` can clone and reslice this header.
        self.clone().read(reader)
    }

    /// Lends the elements as a mutable Rust slice.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([5, 4]);
    /// s.with_mut(|items| items.sort());
    /// assert_eq!(s, [4, 5]);
    /// ```
    ///
    /// # Panics
    ///
    /// If the array is read or written in `editor`, through any header.
    #[inline]
    pub fn with_mut<R>(&self, editor: impl FnOnce(&mut [T]) -> R) -> R {
        let shared = self.clone();
        shared.array.write(|items| editor(&mut items[shared.window()]))
    }

    /// `s[low:high]`. It reaches up to the capacity, and shows what is there.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([1, 2, 3]);
    /// assert_eq!(s.slice(..1).slice(1..3), [2, 3]);
    /// ```
    ///
    /// # Panics
    ///
    /// If the range ends above the capacity, or starts above its end.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Self {
        let (low, high) = self.reveal(range);
        let whole = self.clone();
        Self { start: whole.start + low, len: high - low, cap: whole.cap - low, ..whole }
    }

    /// `s = s[low:high]`, without a copy of the header.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut queue = GoSlice::<i64>::from([1, 2, 3]);
    /// queue.reslice(1..);
    /// assert_eq!((queue.at(0), queue.cap()), (2, 2));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`slice`](Self::slice).
    #[inline]
    #[track_caller]
    pub fn reslice(&mut self, range: impl RangeBounds<usize>) {
        let (low, high) = self.reveal(range);
        (self.start, self.len, self.cap) = (self.start + low, high - low, self.cap - low);
    }

    /// `s[low:high:max]`, whose capacity is `max - low`.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::make(0, 9).slice3(1, 2, 4).cap(), 3);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `low <= high <= max <= cap`.
    #[must_use]
    #[track_caller]
    pub fn slice3(&self, low: usize, high: usize, max: usize) -> Self {
        let cap = self.cap;
        assert!(max <= cap, "slice bounds out of range [::{max}] with capacity {cap}");
        assert!(high <= max, "slice bounds out of range [:{high}:{max}]");
        assert!(low <= high, "slice bounds out of range [{low}:{high}:]");
        Self { cap: max - low, ..self.slice(low..high) }
    }

    /// `append(s, values...)`, which gives the new header. If they fit, they are written into the
    /// array that `s` has.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::make(0, 1);
    /// let (a, b) = (s.append(&[1]), s.append(&[2]));
    /// assert_eq!((a.at(0), b.at(0)), (2, 2));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[must_use = "this gives the new header; `push` changes this one"]
    #[inline]
    #[track_caller]
    pub fn append(&self, values: &[T]) -> Self {
        // The usual case keeps the header out of a `Result`, which would have to be copied.
        match values {
            [only] if self.len < self.cap => {
                let (index, value) = (self.window().end, only.clone());
                drop(self.array.write(|items| store(items, index, value)));
                Self { len: self.len + 1, ..self.clone() }
            }
            _ => or_panic(self.try_append(values)),
        }
    }

    /// [`append`](Self::append), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert!(GoSlice::<i64>::nil().try_append(&[1]).is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// Where [`append`](Self::append) panics.
    #[inline]
    pub fn try_append(&self, values: &[T]) -> Result<Self, Error> {
        let mut longer = self.after(self.move_for(values.len())?)?;
        longer.put_all(values);
        Ok(longer)
    }

    /// `append(s, other...)`. The two may overlap.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([1, 2, 3]);
    /// assert_eq!(s.slice(..1).append_slice(&s.slice(2..)), [1, 3]);
    /// assert_eq!(s, [1, 3, 3]);
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[must_use = "this gives the new header"]
    #[inline]
    #[track_caller]
    pub fn append_slice(&self, other: &Self) -> Self {
        or_panic(self.try_append_slice(other))
    }

    /// [`append_slice`](Self::append_slice), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let huge = GoSlice::<()>::make(0, isize::MAX as usize).slice(..isize::MAX as usize);
    /// assert!(huge.try_append_slice(&huge).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Where [`append_slice`](Self::append_slice) panics.
    #[inline]
    pub fn try_append_slice(&self, other: &Self) -> Result<Self, Error> {
        let mut longer = self.after(self.move_for(other.len)?)?;
        longer.put_part_of(other, other.len);
        Ok(longer)
    }

    /// `copy(s, source)`, which gives the count. The two may overlap.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([1, 2, 3]);
    /// assert_eq!(s.slice(1..).copy_from(&s), 2);
    /// assert_eq!(s, [1, 1, 2]);
    /// ```
    pub fn copy_from(&self, source: &Self) -> usize {
        let count = self.len.min(source.len);
        self.slice(..0).put_part_of(source, count);
        count
    }

    /// Whether both are windows onto one array, even if they do not overlap. A slice with no
    /// capacity shares nothing.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([1, 2]);
    /// assert!(s.shares_array_with(&s.slice(1..)));
    /// assert!(!s.shares_array_with(&s.append(&[3])));
    /// ```
    pub fn shares_array_with(&self, other: &Self) -> bool {
        let is_same =
            self.array.address().is_some_and(|address| other.array.address() == Some(address));
        (is_same || core::ptr::eq(self, other)) && self.cap > 0 && other.cap > 0
    }

    /// Checks a range, and writes the zero values that it shows for the first time.
    #[inline]
    #[track_caller]
    fn reveal(&self, range: impl RangeBounds<usize>) -> (usize, usize) {
        // No capacity is as large as `usize::MAX`, so a bound that saturates is out of range.
        let low = match range.start_bound() {
            Bound::Included(&low) => low,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let high = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&high) => high,
            Bound::Unbounded => self.len,
        };
        let cap = self.cap;
        assert!(high <= cap, "slice bounds out of range [:{high}] with capacity {cap}");
        assert!(low <= high, "slice bounds out of range [{low}:{high}]");
        let end = self.start + high;
        if high > self.len && self.array.read(<[T]>::len) < end {
            self.array.write(|items| fill(items, end));
        }
        (low, high)
    }

    /// A new header, after the move if there is one.
    #[inline]
    pub(super) fn after(&self, to: Option<Move>) -> Result<Self, Error> {
        to.map_or_else(|| Ok(self.clone()), |to| self.relocated(to))
    }

    /// Adds the first `count` elements of `source`, which fit.
    fn put_part_of(&mut self, source: &Self, count: usize) {
        let is_ahead = self.shares_array_with(source) && self.window().end > source.start;
        let direction = if is_ahead { Direction::Down } else { Direction::Up };
        self.put_from(count, direction, |part, into| {
            source.read(|items| into.extend_from_slice(&items[part]))
        });
    }

    #[inline]
    #[track_caller]
    fn in_array(&self, index: usize) -> usize {
        let len = self.len;
        assert!(index < len, "index out of range [{index}] with length {len}");
        self.start + index
    }
}

/// Copies the header. The copy shares the array.
impl<T, G, A: Shared<Item = T>> Clone for Container<T, G, A> {
    #[inline]
    fn clone(&self) -> Self {
        match self.cap {
            0 => Self::on(A::EMPTY, 0, self.origin),
            _ => self.with_array(self.array.share()),
        }
    }
}
