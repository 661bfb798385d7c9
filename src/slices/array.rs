//! Where a container keeps its elements.
//!
//! An array is a `Vec` with room for Go's capacity. It holds the elements that any header has seen
//! so far, and the rest count as zero values. A header owns its array until it is first cloned, so
//! that a slice which is never shared costs what a `Vec` does.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::{OnceCell, RefCell};
#[cfg(feature = "std")]
use std::sync::{Arc, OnceLock};

#[cfg(feature = "std")]
use parking_lot::ReentrantMutex;

pub trait Array: Sized {
    type Item;

    const EMPTY: Self;

    /// The elements, unless they are behind a shared pointer.
    fn own(&mut self) -> Option<&mut Vec<Self::Item>>;

    /// [`own`](Self::own) without its check. Once the array is shared, this is a new, empty `Vec`.
    fn own_or_empty(&mut self) -> &mut Vec<Self::Item>;

    /// Takes the elements back from behind a pointer that no other header has.
    fn reclaim(&mut self) {}

    fn read<R>(&self, reader: impl FnOnce(&[Self::Item]) -> R) -> R;

    /// No element's `Clone` or `Drop` may run in `editor`, because they may use the array.
    fn edit<R>(&mut self, editor: impl FnOnce(&mut Vec<Self::Item>) -> R) -> R;

    fn read_both<R>(
        &self,
        other: &Self,
        reader: impl FnOnce(&[Self::Item], &[Self::Item]) -> R,
    ) -> R {
        self.read(|ours| other.read(|theirs| reader(ours, theirs)))
    }

    #[inline]
    fn new(items: Vec<Self::Item>) -> Self {
        let mut array = Self::EMPTY;
        array.edit(|empty| *empty = items);
        array
    }
}

pub trait Shared: Array {
    /// Another handle on the same elements.
    fn share(&self) -> Self;

    /// What tells this array from all others, once it is shared.
    fn address(&self) -> Option<usize>;

    /// [`edit`](Array::edit) without sole access.
    fn write<R>(&self, editor: impl FnOnce(&mut Vec<Self::Item>) -> R) -> R;
}

pub struct Owned<T>(pub(super) Vec<T>);

impl<T> Array for Owned<T> {
    type Item = T;

    const EMPTY: Self = Self(Vec::new());

    #[inline]
    fn own(&mut self) -> Option<&mut Vec<T>> {
        Some(&mut self.0)
    }

    #[inline]
    fn own_or_empty(&mut self) -> &mut Vec<T> {
        &mut self.0
    }

    #[inline]
    fn read<R>(&self, reader: impl FnOnce(&[T]) -> R) -> R {
        reader(&self.0)
    }

    #[inline]
    fn edit<R>(&mut self, editor: impl FnOnce(&mut Vec<T>) -> R) -> R {
        editor(&mut self.0)
    }
}

type Cell<T> = RefCell<Vec<T>>;

#[inline]
fn reading<T, R>(cell: &Cell<T>, reader: impl FnOnce(&[T]) -> R) -> R {
    reader(&cell.try_borrow().unwrap_or_else(|_| in_use()))
}

#[inline]
fn writing<T, R>(cell: &Cell<T>, editor: impl FnOnce(&mut Vec<T>) -> R) -> R {
    editor(&mut cell.try_borrow_mut().unwrap_or_else(|_| in_use()))
}

#[cold]
fn in_use() -> ! {
    panic!("the slice's array is borrowed, by `with`, `with_mut` or an element's `Clone`")
}

pub struct OneThread<T> {
    own: Cell<T>,
    shared: OnceCell<Rc<Cell<T>>>,
}

impl<T> OneThread<T> {
    #[cold]
    fn start_sharing(&self) -> &Rc<Cell<T>> {
        self.shared.get_or_init(|| Rc::new(writing(&self.own, core::mem::take).into()))
    }

    #[inline]
    fn cell(&self) -> &Cell<T> {
        self.shared.get().map_or(&self.own, |shared| shared)
    }
}

impl<T> Array for OneThread<T> {
    type Item = T;

    #[allow(clippy::declare_interior_mutable_const, reason = "each use is a new array")]
    const EMPTY: Self = Self { own: RefCell::new(Vec::new()), shared: OnceCell::new() };

    #[inline]
    fn own(&mut self) -> Option<&mut Vec<T>> {
        self.shared.get().is_none().then(|| self.own.get_mut())
    }

    #[inline]
    fn own_or_empty(&mut self) -> &mut Vec<T> {
        self.own.get_mut()
    }

    #[inline]
    fn reclaim(&mut self) {
        if let Some(sole) = self.shared.get_mut().and_then(Rc::get_mut) {
            *self = Self::new(sole.take());
        }
    }

    #[inline]
    fn read<R>(&self, reader: impl FnOnce(&[T]) -> R) -> R {
        reading(self.cell(), reader)
    }

    #[inline]
    fn edit<R>(&mut self, editor: impl FnOnce(&mut Vec<T>) -> R) -> R {
        self.write(editor)
    }
}

impl<T> Shared for OneThread<T> {
    #[inline]
    fn share(&self) -> Self {
        let shared = self.shared.get().unwrap_or_else(|| self.start_sharing());
        Self { own: Cell::default(), shared: Rc::clone(shared).into() }
    }

    #[inline]
    fn address(&self) -> Option<usize> {
        Some(Rc::as_ptr(self.shared.get()?).addr())
    }

    #[inline]
    fn write<R>(&self, editor: impl FnOnce(&mut Vec<T>) -> R) -> R {
        writing(self.cell(), editor)
    }
}

/// The lock lets its own thread in again, so a re-entrant call meets the `RefCell` and never hangs.
#[cfg(feature = "std")]
pub struct AnyThread<T> {
    own: ReentrantMutex<Cell<T>>,
    shared: OnceLock<Arc<ReentrantMutex<Cell<T>>>>,
}

#[cfg(feature = "std")]
impl<T> AnyThread<T> {
    #[cold]
    fn start_sharing(&self) -> &Arc<ReentrantMutex<Cell<T>>> {
        let own = self.own.lock();
        self.shared
            .get_or_init(|| Arc::new(ReentrantMutex::new(writing(&own, core::mem::take).into())))
    }

    #[inline]
    fn locked<R>(&self, user: impl FnOnce(&Cell<T>) -> R) -> R {
        loop {
            if let Some(shared) = self.shared.get() {
                return user(&shared.lock());
            }
            // Another thread may share the array before this one has the lock.
            let own = self.own.lock();
            if self.shared.get().is_none() {
                return user(&own);
            }
        }
    }
}

#[cfg(feature = "std")]
impl<T> Array for AnyThread<T> {
    type Item = T;

    #[allow(clippy::declare_interior_mutable_const, reason = "each use is a new array")]
    const EMPTY: Self =
        Self { own: ReentrantMutex::new(RefCell::new(Vec::new())), shared: OnceLock::new() };

    #[inline]
    fn own(&mut self) -> Option<&mut Vec<T>> {
        self.shared.get_mut().is_none().then(|| self.own.get_mut().get_mut())
    }

    #[inline]
    fn own_or_empty(&mut self) -> &mut Vec<T> {
        self.own.get_mut().get_mut()
    }

    #[inline]
    fn reclaim(&mut self) {
        if let Some(sole) = self.shared.get_mut().and_then(Arc::get_mut) {
            *self = Self::new(sole.get_mut().take());
        }
    }

    #[inline]
    fn read<R>(&self, reader: impl FnOnce(&[T]) -> R) -> R {
        self.locked(|cell| reading(cell, reader))
    }

    #[inline]
    fn edit<R>(&mut self, editor: impl FnOnce(&mut Vec<T>) -> R) -> R {
        match self.own() {
            Some(items) => editor(items),
            None => self.write(editor),
        }
    }

    /// Every thread takes two locks in the same order.
    fn read_both<R>(&self, other: &Self, reader: impl FnOnce(&[T], &[T]) -> R) -> R {
        let (ours, theirs) = (self.share(), other.share());
        let first = if ours.address() < theirs.address() { &ours } else { &theirs };
        first.locked(|_| ours.read(|ours| theirs.read(|theirs| reader(ours, theirs))))
    }
}

#[cfg(feature = "std")]
impl<T> Shared for AnyThread<T> {
    #[inline]
    fn share(&self) -> Self {
        let shared = self.shared.get().unwrap_or_else(|| self.start_sharing());
        Self { own: ReentrantMutex::default(), shared: Arc::clone(shared).into() }
    }

    #[inline]
    fn address(&self) -> Option<usize> {
        Some(Arc::as_ptr(self.shared.get()?).addr())
    }

    #[inline]
    fn write<R>(&self, editor: impl FnOnce(&mut Vec<T>) -> R) -> R {
        self.locked(|cell| writing(cell, editor))
    }
}
