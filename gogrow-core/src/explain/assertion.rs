//! An expected capacity, and what to say if Go gives another.

use crate::query::{Call, Catalog, Comparison, Measure, answer};
use crate::rules::Runtime;
use crate::terms::{Arch, Error, Release, Releases};
use crate::text::Text;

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

impl Assertion<'_> {
    /// Whether every release gives the expected capacity. A panic in Go fails the assertion.
    ///
    /// # Errors
    ///
    /// For a fault in the question.
    pub const fn holds(&self) -> Result<bool, Error> {
        let mut holds = true;
        let mut index = 0;
        while let Some(go) = self.runtime(index) {
            holds &= self.is_expected(tri!(answer(go, &self.call, Measure::Capacity)));
            index += 1;
        }
        Ok(holds)
    }

    /// Adds what each release gives, and how those that differ arrive there.
    pub const fn describe_failure<'buffer>(&self, mut text: Text<'buffer>) -> Text<'buffer> {
        let mut runtimes = [self.catalog.named_or_project(None, self.arch); Release::ALL.len()];
        let mut count = 0;
        while let Some(go) = self.runtime(count) {
            runtimes[count] = go;
            count += 1;
        }
        let runtimes = runtimes.split_at(count).0;
        let calls = &[self.call];
        let mut comparison = Comparison { runtimes, calls, measure: Measure::Capacity };

        say!(&mut text, "expected capacity ", self.expect, ", but on ", self.arch.name());
        while let Ok(Some(group)) = comparison.next_group() {
            let Ok(answer) = answer(group.last, &self.call, Measure::Capacity) else { break };
            let first = group.first.release.name();
            let last = group.last.release.name();
            let size = group.releases().as_slice().len();
            say!(&mut text, if size == count { " Go " } else { "\nGo " }, first);
            if size > 1 {
                say!(&mut text, " to ", last);
            }
            if group.last.is_patched {
                say!(&mut text, " with a patched table");
            }
            let verb_ending = if size > 1 { "" } else { "s" };
            match answer {
                Some(cap) => say!(&mut text, " give", verb_ending, " ", cap),
                None => say!(&mut text, " panic", verb_ending),
            }
            if self.is_expected(answer) {
                say!(&mut text, ", as expected");
                continue;
            }
            if size > 1 {
                say!(&mut text, "; in ", last, ":");
            }
            group.last.explain(self.call).write(&mut text, "  ");
        }
        text
    }

    const fn is_expected(&self, answer: Option<usize>) -> bool {
        matches!(answer, Some(cap) if cap == self.expect)
    }

    /// The Go at `index` among those to check.
    const fn runtime(&self, index: usize) -> Option<Runtime> {
        match self.releases {
            None if index == 0 => Some(self.catalog.named_or_project(None, self.arch)),
            Some(named) if index < named.as_slice().len() => {
                Some(self.catalog.runtime(named.as_slice()[index], self.arch))
            }
            _ => None,
        }
    }
}
