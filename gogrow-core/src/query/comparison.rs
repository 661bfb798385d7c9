//! Grouping the releases that give equal answers.

use super::{Call, arguments};
use crate::rules::Runtime;
use crate::terms::{Error, Releases};

/// What is compared.
#[derive(Clone, Copy)]
pub enum Measure {
    /// The capacity.
    Capacity,
    /// The capacity that an append wants, before rounding.
    Wanted,
}

/// The answer to `call`, or `None` where Go panics.
///
/// # Errors
///
/// For a fault in the question.
pub const fn answer(go: Runtime, call: &Call, measure: Measure) -> Result<Option<usize>, Error> {
    let result = match measure {
        Measure::Capacity => call.0.capacity(go),
        Measure::Wanted => {
            let append = tri!(arguments(&call.0, go.arch));
            go.next_slice_cap(append.slice, append.add)
        }
    };
    match result {
        Ok(cap) => Ok(Some(cap)),
        Err(Error::OutOfRange { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Consecutive releases that agree on every call.
#[derive(Clone, Copy)]
pub struct Group {
    /// The oldest of them.
    pub first: Runtime,
    /// The newest of them.
    pub last: Runtime,
}

impl Group {
    /// The releases.
    pub const fn releases(&self) -> Releases {
        Releases { first: self.first.release, last: self.last.release }
    }
}

/// Some calls on some releases. It is an iterator over the groups.
#[derive(Clone, Copy)]
pub struct Comparison<'parts> {
    /// The releases that are still to group, oldest first.
    pub runtimes: &'parts [Runtime],
    /// The calls.
    pub calls: &'parts [Call],
    /// What is compared.
    pub measure: Measure,
}

impl Comparison<'_> {
    /// [`Iterator::next`] as a `const fn`.
    ///
    /// # Errors
    ///
    /// As [`answer`].
    pub const fn next_group(&mut self) -> Result<Option<Group>, Error> {
        let [first, later @ ..] = self.runtimes else { return Ok(None) };
        let mut last = first;
        self.runtimes = later;
        while let [next, later @ ..] = self.runtimes {
            if next.release.minor() != last.release.minor() + 1 || !tri!(self.agree(last, next)) {
                break;
            }
            last = next;
            self.runtimes = later;
        }
        Ok(Some(Group { first: *first, last: *last }))
    }

    const fn agree(&self, older: &Runtime, newer: &Runtime) -> Result<bool, Error> {
        for_each!(call in self.calls => {
            let before = tri!(answer(*older, call, self.measure));
            match (before, tri!(answer(*newer, call, self.measure))) {
                (None, None) => {}
                (Some(before), Some(after)) if before == after => {}
                _ => return Ok(false),
            }
        });
        Ok(true)
    }
}

impl Iterator for Comparison<'_> {
    type Item = Result<Group, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_group().transpose()
    }
}
