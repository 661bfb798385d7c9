//! An expected capacity, and what to say if Go gives another.

use crate::text::Text;
use crate::{Arch, Call, Catalog, Error, Release, Releases, Runtime};

/// The arguments of `assert_go_capacity!`.
pub struct Assertion<'catalog> {
    /// The tables.
    pub catalog: &'catalog Catalog,
    /// The call to check.
    pub call: Call,
    /// The releases to check it on, or `None` for the project's own Go.
    pub releases: Option<Releases>,
    /// The architecture.
    pub arch: Arch,
    /// The expected capacity.
    pub expect: usize,
}

/// Consecutive releases with one answer, which is `None` where Go panics.
#[derive(Clone, Copy)]
struct Group {
    first: Release,
    last: Release,
    answer: Option<usize>,
    /// The index of the next group's first release.
    end: usize,
}

impl Assertion<'_> {
    /// Whether every release gives the expected capacity. A panic in Go fails the assertion, and
    /// any other error is a fault in the question.
    pub const fn holds(&self) -> Result<bool, Error> {
        let (mut holds, mut index) = (true, 0);
        while let Some(group) = tri!(self.group_at(index)) {
            holds &= self.is_expected(group);
            index = group.end;
        }
        Ok(holds)
    }

    /// What each release gives, and how those that differ arrive there.
    pub const fn describe_failure(&self, text: &mut Text) {
        say!(text, "expected capacity ", self.expect, ", but on ", self.arch.name());
        let mut index = 0;
        while let Ok(Some(group)) = self.group_at(index) {
            let is_only_group = index == 0 && group.end == self.releases().len();
            let is_one_release = group.end - index == 1;
            say!(text, if is_only_group { " Go " } else { "\nGo " }, group.first.name());
            if !is_one_release {
                say!(text, " to ", group.last.name());
            }
            let verb_ending = if is_one_release { "s" } else { "" };
            match group.answer {
                Some(cap) => say!(text, " give", verb_ending, " ", cap),
                None => say!(text, " panic", verb_ending),
            }
            if self.is_expected(group) {
                say!(text, ", as expected");
            } else {
                if !is_one_release {
                    say!(text, "; in ", group.last.name(), ":");
                }
                self.runtime(group.last).explain(self.call).describe("  ", text);
            }
            index = group.end;
        }
    }

    const fn is_expected(&self, group: Group) -> bool {
        matches!(group.answer, Some(cap) if cap == self.expect)
    }

    const fn releases(&self) -> &'static [Release] {
        match self.releases {
            Some(named) => named.as_slice(),
            None => Releases::only(self.catalog.project.release()).as_slice(),
        }
    }

    const fn runtime(&self, release: Release) -> Runtime {
        let named = if self.releases.is_some() { Some(release) } else { None };
        self.catalog.named_or_project(named, self.arch)
    }

    const fn group_at(&self, index: usize) -> Result<Option<Group>, Error> {
        let releases = self.releases();
        if index == releases.len() {
            return Ok(None);
        }
        let answer = tri!(self.runtime(releases[index]).answer(self.call));
        let mut end = index + 1;
        while end < releases.len() {
            match (answer, tri!(self.runtime(releases[end]).answer(self.call))) {
                (None, None) => end += 1,
                (Some(cap), Some(next)) if cap == next => end += 1,
                _ => break,
            }
        }
        Ok(Some(Group { first: releases[index], last: releases[end - 1], answer, end }))
    }
}
