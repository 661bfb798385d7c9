//! Moving a container to a larger array.

use alloc::vec::Vec;
use core::mem;

use super::array::Array;
use super::container::Origin;
use super::items::{fit, has_room_for};
use super::{Container, GoElem, GoRuntime};
use crate::{Elem, Error, Slice};

/// The array that a container moves to.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub cap: usize,
    /// How many elements come along, if so many have been written.
    pub kept: usize,
    pub origin: Origin,
}

impl Move {
    #[inline]
    pub fn to_heap(cap: usize, kept: usize) -> Self {
        Self { cap, kept, origin: Origin::Heap { cap } }
    }
}

#[inline]
#[track_caller]
pub(super) fn or_panic<R>(result: Result<R, Error>) -> R {
    #[cold]
    #[track_caller]
    fn fail(error: Error) -> ! {
        panic!("{error}")
    }
    match result {
        Ok(value) => value,
        Err(error) => fail(error),
    }
}

/// `core::hint::cold_path`, which Rust 1.85 lacks.
#[cold]
#[inline(always)]
fn rarely() {}

impl<T: GoElem, G: GoRuntime, A: Array<Item = T>> Container<T, G, A> {
    pub(super) const ELEM: Elem = match G::RUNTIME.elem_of(&T::GO_TYPE) {
        Ok(elem) => elem,
        Err(_) => {
            panic!("the element's GO_TYPE has no layout on the architecture of this GoRuntime")
        }
    };

    /// What one append gives each small full slice, worked out at compile time.
    const AFTER_FULL: &'static [usize; 32] = &{
        let (mut caps, mut len) = ([usize::MAX; 32], 0);
        while len < caps.len() {
            if let Ok(grown) = G::RUNTIME.append(Self::ELEM, Slice::full(len), 1) {
                caps[len] = grown.cap;
            }
            len += 1;
        }
        caps
    };

    /// Writes after the last element of an array that is not shared and needs no allocation, or
    /// gives the value back. The caller counts it.
    #[inline(always)]
    pub(super) fn push_in_place(&mut self, value: T) -> Result<(), T> {
        let (len, items) = (self.len, self.array.own_or_empty());
        // An empty `Vec` has no room, unless its elements have no size.
        if items.len() == items.capacity() || size_of::<T>() == 0 {
            rarely();
            return Err(value);
        }
        if items.len() != self.start + len {
            rarely();
            return Err(value);
        }
        if len == self.cap {
            rarely();
            match Self::AFTER_FULL.get(len) {
                Some(&cap) if self.start == 0 && has_room_for(items, cap) => {
                    (self.cap, self.origin) = (cap, Origin::Heap { cap });
                }
                _ => return Err(value),
            }
        }
        items.push(value);
        Ok(())
    }

    #[inline]
    pub(super) fn header(&self) -> Slice {
        Slice { len: self.len, cap: self.cap }
    }

    /// Where an append of `add` elements moves it, unless they fit.
    #[inline]
    pub(super) fn move_for(&self, add: usize) -> Result<Option<Move>, Error> {
        let Slice { cap, .. } = G::RUNTIME.append(Self::ELEM, self.header(), add)?;
        Ok((cap != self.cap).then(|| Move::to_heap(cap, self.len)))
    }

    /// Makes room as an append of `add` elements does.
    #[inline(always)]
    pub(super) fn make_room(&mut self, add: usize) -> Result<(), Error> {
        match self.move_for(add)? {
            Some(to) => self.relocate(to),
            None => Ok(()),
        }
    }

    /// Moves to a new array. If no other header has the old one, that becomes the new one.
    #[inline(always)]
    pub(super) fn relocate(&mut self, to: Move) -> Result<(), Error> {
        match self.array.own() {
            Some(items) if self.start == 0 && items.len() <= to.kept => fit(items, to.cap)?,
            _ => return self.relocate_a_window(to),
        }
        (self.cap, self.origin) = (to.cap, to.origin);
        Ok(())
    }

    #[inline(never)]
    fn relocate_a_window(&mut self, to: Move) -> Result<(), Error> {
        self.array.reclaim();
        let Some(items) = self.array.own() else {
            *self = self.relocated(to)?;
            return Ok(());
        };
        // The header is right at each point where an element's `Drop` could panic.
        items.truncate(self.start + to.kept);
        items.drain(..mem::take(&mut self.start));
        self.relocate(to)
    }

    /// A header on a new array, with clones of the elements.
    pub(super) fn relocated(&self, to: Move) -> Result<Self, Error> {
        let mut items = Vec::new();
        fit(&mut items, to.cap)?;
        self.array.read(|old| {
            items.extend_from_slice(&old[self.start..old.len().min(self.start + to.kept)])
        });
        Ok(Self { len: self.len, ..Self::on(A::new(items), to.cap, to.origin) })
    }
}
