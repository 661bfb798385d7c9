//! The lock on an array that threads share.
//!
//! The closure of `update` runs without it, so that any thread can go on reading. Its element is
//! *claimed* for that time, and only a write to that element waits.

use core::cell::RefCell;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Condvar, Mutex, ReentrantMutex, ReentrantMutexGuard};

use super::deadlock::{Holding, Resource, Waiting};
use crate::slices::borrowing::conflict;

type Guard<'lock, T> = ReentrantMutexGuard<'lock, RefCell<Vec<T>>>;

pub struct Lock<T> {
    /// It lets its own thread in again, so a call that conflicts with a borrow panics, and never hangs.
    items: ReentrantMutex<RefCell<Vec<T>>>,
    /// The claimed indices. One is added only while `items` is locked.
    claims: Mutex<Vec<usize>>,
    /// Spares most writes a look at `claims`. The lock on `items` orders its reads.
    has_claims: AtomicBool,
    released: Condvar,
}

pub struct Claim<'lock, T> {
    lock: &'lock Lock<T>,
    index: usize,
    _holding: Holding,
}

impl<T> Lock<T> {
    pub fn new(items: Vec<T>) -> Self {
        Self {
            items: ReentrantMutex::new(items.into()),
            claims: Mutex::default(),
            has_claims: AtomicBool::new(false),
            released: Condvar::new(),
        }
    }

    pub fn get_mut(&mut self) -> &mut Vec<T> {
        self.items.get_mut().get_mut()
    }

    #[inline]
    #[track_caller]
    pub fn lock(&self) -> Guard<'_, T> {
        match self.items.try_lock() {
            Some(items) => items,
            None => self.wait_for_lock(),
        }
    }

    /// Locks the array once no element of `range` is claimed.
    #[inline]
    #[track_caller]
    pub fn lock_to_write(&self, range: Range<usize>) -> Guard<'_, T> {
        let items = self.lock();
        if self.has_claims.load(Ordering::Relaxed) {
            self.wait_for_claims(items, range)
        } else {
            items
        }
    }

    /// Call it inside [`lock_to_write`](Self::lock_to_write) for that element.
    pub fn claim(&self, index: usize) -> Claim<'_, T> {
        let mut claims = self.claims.lock();
        claims.push(index);
        self.has_claims.store(true, Ordering::Relaxed);
        Claim { lock: self, index, _holding: Holding::start(self.resource(Some(index))) }
    }

    /// Notes that the user's code runs while this thread has the lock.
    pub fn lend(&self) -> Holding {
        Holding::start(self.resource(None))
    }

    #[cold]
    #[track_caller]
    fn wait_for_lock(&self) -> Guard<'_, T> {
        let _waiting = Waiting::start(self.resource(None));
        self.items.lock()
    }

    #[cold]
    #[track_caller]
    fn wait_for_claims<'lock>(
        &'lock self,
        mut items: Guard<'lock, T>,
        range: Range<usize>,
    ) -> Guard<'lock, T> {
        // As on one thread, no closure may write to its own array.
        if Holding::has_part_of(self.resource(None)) {
            conflict();
        }
        loop {
            let mut claims = self.claims.lock();
            let Some(&index) = claims.iter().find(|index| range.contains(index)) else {
                return items;
            };
            drop(items);
            let waiting = Waiting::start(self.resource(Some(index)));
            self.released.wait(&mut claims);
            drop(waiting);
            drop(claims);
            items = self.lock();
        }
    }

    fn resource(&self, element: Option<usize>) -> Resource {
        Resource { array: core::ptr::from_ref(self).addr(), element }
    }
}

impl<T> Drop for Claim<'_, T> {
    fn drop(&mut self) {
        let mut claims = self.lock.claims.lock();
        claims.retain(|&index| index != self.index);
        self.lock.has_claims.store(!claims.is_empty(), Ordering::Relaxed);
        self.lock.released.notify_all();
    }
}
