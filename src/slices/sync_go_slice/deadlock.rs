//! Turns closures that wait for each other into a panic.
//!
//! A thread holds something for long only in the closure of `with`, `with_mut` or `update`. If it must
//! wait there, it lists what it holds and what it wants. It lets go of nothing while it is listed, so
//! a circle in that list is a deadlock.

use std::cell::RefCell;
use std::thread::{self, ThreadId};

use parking_lot::Mutex;

use crate::slices::borrowing::COMPUTE_FIRST;

/// An array's lock, or the claim on one of its elements.
#[derive(Clone, Copy, PartialEq)]
pub struct Resource {
    /// Its address.
    pub array: usize,
    pub element: Option<usize>,
}

struct Waiter {
    thread: ThreadId,
    holds: Vec<Resource>,
    wants: Resource,
}

static WAITERS: Mutex<Vec<Waiter>> = Mutex::new(Vec::new());

thread_local! {
    /// From the outermost closure in.
    static HELD: RefCell<Vec<Resource>> = const { RefCell::new(Vec::new()) };
}

/// A thread that is ending may have lost its list already, and then counts as holding nothing.
fn with_held<R: Default>(use_list: impl FnOnce(&mut Vec<Resource>) -> R) -> R {
    HELD.try_with(|held| use_list(&mut held.borrow_mut())).unwrap_or_default()
}

/// This thread holds a resource until this is dropped.
pub struct Holding(());

impl Holding {
    pub fn start(resource: Resource) -> Self {
        with_held(|held| held.push(resource));
        Self(())
    }

    /// Whether this thread holds anything of the same array.
    pub fn has_part_of(resource: Resource) -> bool {
        with_held(|held| held.iter().any(|other| other.array == resource.array))
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        with_held(Vec::pop);
    }
}

/// This thread is listed as waiting until this is dropped.
pub struct Waiting(ThreadId);

impl Waiting {
    /// `None` for a thread that holds nothing, because no other can be waiting for it.
    #[track_caller]
    pub fn start(wants: Resource) -> Option<Self> {
        let holds = with_held(|held| held.clone());
        if holds.is_empty() {
            return None;
        }
        let mut waiters = WAITERS.lock();
        let mut wanted = wants;
        // The list has no circle, so this ends.
        while let Some(owner) = waiters.iter().find(|waiter| waiter.holds.contains(&wanted)) {
            wanted = owner.wants;
            if holds.contains(&wanted) {
                drop(waiters);
                panic!(
                    "this would deadlock, because closures in two threads wait for each other's \
                     `SyncGoSlice`. For `update`, {COMPUTE_FIRST}. Replace nested `with` and \
                     `with_mut` with `at` and `set`"
                );
            }
        }
        let thread = thread::current().id();
        waiters.push(Waiter { thread, holds, wants });
        Some(Self(thread))
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        WAITERS.lock().retain(|waiter| waiter.thread != self.0);
    }
}
