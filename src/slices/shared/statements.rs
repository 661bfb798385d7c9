//! Go's statements on a slice.

use alloc::vec::Vec;
use core::mem;
use core::ops::{Bound, Range, RangeBounds};

use super::{Pointer, This};
use crate::slices::growth::{Growable, or_panic};
use crate::slices::{GoElem, GoRuntime};
use crate::{Error, Rule};

/// # Elements
impl<T, G: GoRuntime> This<T, G> {
    /// `s[index]`, as a clone. To change a part of it, use [`update`](Self::update).
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::from([4, 5]).at(1), 5);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `index` is below the length. Also inside `with_mut` of the same array.
    #[inline]
    #[track_caller]
    pub fn at(&self, index: usize) -> T
    where
        T: GoElem,
    {
        self.load(self.checked(index))
    }

    /// `s[index] = value`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::make(2, 2);
    /// s.set(1, 7);
    /// assert_eq!(s, [0, 7]);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `index` is below the length. Also inside `with`, `with_mut` or `update` of the same
    /// array.
    #[inline]
    #[track_caller]
    pub fn set(&self, index: usize, value: T)
    where
        T: GoElem,
    {
        self.store(self.checked(index), value);
    }

    /// `s[index].f = v`, or `s[index] = append(s[index], v)`.
    ///
    /// It stands for one assignment. `change` works on a clone, which then replaces the element. It may
    /// read the slice, where it finds the element as it was. If the value comes from code that may
    /// write to the slice, compute it first: `let size = visit(&s); s.update(0, |e| e.size = size)`.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let rows = GoSlice::<GoSlice<i64>>::make(2, 2);
    /// rows.update(1, |row| row.push(rows.len() as i64));
    /// assert_eq!(rows.at(1), [2]);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `index` is below the length. Also inside `with`, `with_mut` or `update` of the same
    /// array. And if `change` writes to the array, through any header, because that write could be
    /// lost.
    #[inline]
    #[track_caller]
    pub fn update<R>(&self, index: usize, change: impl FnOnce(&mut T) -> R) -> R
    where
        T: GoElem,
    {
        let place = self.start + self.checked(index);
        let array = self.array.as_ref().expect("a slice with an element has an array");

        let locked = array.items.lock_to_write(place..place + 1);
        let claim = array.items.claim(place);
        let mut element = self.load(index);
        drop(locked);

        let result = change(&mut element);

        let locked = array.items.lock();
        drop(claim);
        self.edit_within(index..index + 1, |items| mem::swap(&mut items[0], &mut element));
        drop(locked);
        result
    }

    /// `s[i], s[j] = s[j], s[i]`
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([1, 2, 3]);
    /// s.swap(0, 2);
    /// assert_eq!(s, [3, 2, 1]);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless both are below the length. Also inside `with`, `with_mut` or `update` of the same
    /// array.
    #[inline]
    #[track_caller]
    pub fn swap(&self, i: usize, j: usize)
    where
        T: GoElem,
    {
        let i = self.checked(i);
        let j = self.checked(j);
        self.exchange(self.start + i, self.start + j);
    }

    /// `clear(s)`: sets each element to its zero value.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([1, 2, 3]);
    /// s.slice(1..).go_clear();
    /// assert_eq!(s, [1, 0, 0]);
    /// ```
    ///
    /// # Panics
    ///
    /// Inside `with`, `with_mut` or `update` of the same array.
    #[track_caller]
    pub fn go_clear(&self)
    where
        T: GoElem,
    {
        // What has not been written is zero already.
        for index in 0..self.len.min(self.written()) {
            self.store(index, T::zero());
        }
    }

    /// Lends the elements as a Rust slice, which is faster in a hot loop.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::from([4, 5]).with(|items| items.iter().sum::<i64>()), 9);
    /// ```
    ///
    /// # Panics
    ///
    /// If the array is written to in `reader`, through any header.
    #[track_caller]
    pub fn with<R>(&self, reader: impl FnOnce(&[T]) -> R) -> R
    where
        T: GoElem,
    {
        self.read(|items| self.lending(|| reader(items)))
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
    #[track_caller]
    pub fn with_mut<R>(&self, editor: impl FnOnce(&mut [T]) -> R) -> R
    where
        T: GoElem,
    {
        self.edit_within(0..self.len, |items| self.lending(|| editor(items)))
    }

    /// Clones of the elements.
    ///
    /// # Panics
    ///
    /// Inside `with_mut` of the same array.
    #[track_caller]
    pub fn to_vec(&self) -> Vec<T>
    where
        T: GoElem,
    {
        self.clones(0..self.len)
    }

    #[track_caller]
    fn checked(&self, index: usize) -> usize
    where
        T: GoElem,
    {
        if index >= self.len {
            out_of_range(index, self.len);
        }
        index
    }
}

/// # Reslicing
impl<T, G: GoRuntime> This<T, G> {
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
    /// Unless `low <= high <= cap`.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Self
    where
        T: GoElem,
    {
        let Range { start, end } = self.bounds(range);
        Self { start: self.start + start, len: end - start, cap: self.cap - start, ..self.clone() }
    }

    /// `s = s[low:high]`, without a copy of the header.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoSlice::<i64>::from([1, 2, 3]);
    /// s.reslice(1..);
    /// assert_eq!((s.at(0), s.cap()), (2, 2));
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `low <= high <= cap`.
    #[inline]
    #[track_caller]
    pub fn reslice(&mut self, range: impl RangeBounds<usize>)
    where
        T: GoElem,
    {
        let Range { start, end } = self.bounds(range);
        self.start += start;
        self.len = end - start;
        self.cap -= start;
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
    #[inline]
    #[track_caller]
    pub fn slice3(&self, low: usize, high: usize, max: usize) -> Self
    where
        T: GoElem,
    {
        let cap = self.cap;
        assert!(max <= cap, "slice bounds out of range [::{max}] with capacity {cap}");
        assert!(high <= max, "slice bounds out of range [:{high}:{max}]");
        assert!(low <= high, "slice bounds out of range [{low}:{high}:]");
        Self { cap: max - low, ..self.slice(low..high) }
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
    pub fn shares_array_with(&self, other: &Self) -> bool
    where
        T: GoElem,
    {
        let arrays = self.array.as_ref().zip(other.array.as_ref());
        self.cap > 0
            && other.cap > 0
            && arrays.is_some_and(|(ours, theirs)| Pointer::ptr_eq(ours, theirs))
    }

    /// `&s[0] == &other[0]`: whether both start at the same element of one array. Go gives all
    /// elements without size on its heap one address.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([1, 1]);
    /// assert!(s.ptr_eq(&s.slice(..1)));
    /// assert!(!s.ptr_eq(&s.slice(1..)));
    /// ```
    ///
    /// # Panics
    ///
    /// If either is empty, as Go does.
    #[track_caller]
    pub fn ptr_eq(&self, other: &Self) -> bool
    where
        T: GoElem,
    {
        self.checked(0);
        other.checked(0);
        Self::ELEM.size == 0 || (self.shares_array_with(other) && self.start == other.start)
    }

    #[inline]
    #[track_caller]
    fn bounds(&self, range: impl RangeBounds<usize>) -> Range<usize>
    where
        T: GoElem,
    {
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
        if high > self.cap || low > high {
            bounds_out_of_range(low..high, self.cap);
        }
        low..high
    }
}

/// # Appending and copying
impl<T, G: GoRuntime> This<T, G> {
    /// `append(s, values...)`, which gives the new header. If they fit, they are written into the
    /// array that `s` has.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::make(0, 1);
    /// let a = s.append(&[1]);
    /// let b = s.append(&[2]);
    /// assert_eq!((a.at(0), b.at(0)), (2, 2));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[must_use = "this gives the new header; `push` changes this one"]
    #[inline]
    #[track_caller]
    pub fn append(&self, values: &[T]) -> Self
    where
        T: GoElem,
    {
        if values.len() <= self.cap - self.len {
            self.write_from_slice(self.len, values);
            return Self { len: self.len + values.len(), ..self.clone() };
        }
        let mut longer = self.clone();
        longer.extend_from_slice(values);
        // Field by field, so that the header above need not pass through memory.
        Self { array: longer.array, start: 0, len: longer.len, cap: longer.cap, ..*self }
    }

    /// [`append`](Self::append), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// assert_eq!(GoSlice::<i64>::make(300, 300).try_append(&[7])?.cap(), 608);
    /// # Ok::<(), gogrow::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`try_push`](Self::try_push).
    #[track_caller]
    pub fn try_append(&self, values: &[T]) -> Result<Self, Error>
    where
        T: GoElem,
    {
        let mut longer = self.clone();
        longer.try_extend_from_slice(values)?;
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
    #[must_use = "this gives the new header; `extend_from` changes this one"]
    #[inline]
    #[track_caller]
    pub fn append_slice(&self, other: &Self) -> Self
    where
        T: GoElem,
    {
        let mut longer = self.clone();
        longer.extend_from(other);
        longer
    }

    /// [`append_slice`](Self::append_slice), with an error in place of a panic.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([1, 2]);
    /// assert_eq!(s.try_append_slice(&s)?, [1, 2, 1, 2]);
    /// # Ok::<(), gogrow::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`try_push`](Self::try_push).
    #[track_caller]
    pub fn try_append_slice(&self, other: &Self) -> Result<Self, Error>
    where
        T: GoElem,
    {
        let mut longer = self.clone();
        longer.make_room(other.len)?;
        longer.extend_from(other);
        Ok(longer)
    }

    /// `s = append(s, other...)`. The two may overlap.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoSlice::<i64>::from([1, 2]);
    /// s.extend_from(&s.slice(1..));
    /// assert_eq!((s.to_vec(), s.cap()), (vec![1, 2, 2], 4));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`push`](Self::push).
    #[inline]
    #[track_caller]
    pub fn extend_from(&mut self, other: &Self)
    where
        T: GoElem,
    {
        or_panic(self.make_room(other.len));
        let end = self.window().end;
        match self.own_items().filter(|items| items.len() == end && size_of::<T>() > 0) {
            Some(items) => other.add_clones_to(items, 0..other.len),
            None => self.write_from(self.len, other, other.len),
        }
        self.len += other.len;
    }

    /// `copy(s, source)`, which gives the count. The two may overlap.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let s = GoSlice::<i64>::from([1, 2, 3]);
    /// assert_eq!(s.slice(1..).copy_from(&s), 2);
    /// assert_eq!(s, [1, 1, 2]);
    /// ```
    ///
    /// # Panics
    ///
    /// Inside `with`, `with_mut` or `update` of the array that it writes to.
    #[track_caller]
    pub fn copy_from(&self, source: &Self) -> usize
    where
        T: GoElem,
    {
        let count = self.len.min(source.len);
        self.write_from(0, source, count);
        count
    }

    /// `copy(s, values)`, which gives the count.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let b = GoSlice::<u8>::make(2, 2);
    /// assert_eq!(b.copy_from_slice("gopher".as_bytes()), 2);
    /// assert_eq!(b, *b"go");
    /// ```
    ///
    /// # Panics
    ///
    /// Inside `with`, `with_mut` or `update` of the array that it writes to.
    #[track_caller]
    pub fn copy_from_slice(&self, values: &[T]) -> usize
    where
        T: GoElem,
    {
        let count = self.len.min(values.len());
        self.write_from_slice(0, &values[..count]);
        count
    }

    /// `s = slices.Delete(s, low, high)`. From Go 1.22, the elements that it frees at the end are
    /// set to their zero value.
    ///
    /// ```
    /// # use gogrow::slices::*;
    /// let mut s = GoSlice::<i64>::from([1, 2, 3, 4]);
    /// s.delete(1..2);
    /// assert_eq!(s.slice(..4), [1, 3, 4, 0]);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `low <= high <= len`. Also inside `with`, `with_mut` or `update` of the same array.
    #[track_caller]
    pub fn delete(&mut self, range: impl RangeBounds<usize>)
    where
        T: GoElem,
    {
        let Range { start, end } = self.bounds(range);
        let rest = self.slice(end..);
        self.write_from(start, &rest, rest.len);
        let len = self.len - (end - start);
        if G::RUNTIME.release().has(Rule::DeleteClears) {
            self.slice(len..).go_clear();
        }
        self.len = len;
    }
}

#[cold]
#[track_caller]
fn out_of_range(index: usize, len: usize) -> ! {
    panic!("index out of range [{index}] with length {len}")
}

#[cold]
#[track_caller]
fn bounds_out_of_range(Range { start, end }: Range<usize>, cap: usize) -> ! {
    assert!(end <= cap, "slice bounds out of range [:{end}] with capacity {cap}");
    panic!("slice bounds out of range [{start}:{end}]")
}
