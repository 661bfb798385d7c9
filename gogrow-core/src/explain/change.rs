//! Why two releases give different answers.

use crate::{Call, Rule, Runtime};

/// A difference between two runtimes that changes an answer. It displays as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A rule came in.
    Rule(Rule),
    /// The size classes differ.
    SizeClasses,
}

impl Runtime {
    /// The changes since the older runtime `before` that bear on the answer to `call`.
    #[inline]
    pub fn changes_since(self, before: Self, call: Call) -> impl Iterator<Item = Change> {
        // Each change is made alone: first the rules, in order, and then the table.
        let with_old_table =
            move |release| Self::new(release, self.arch(), before.size_classes()).call(call).ok();
        let mut answer = before.call(call).ok();
        let rules = Rule::ALL.iter().filter(move |&&rule| {
            let is_new = self.release().has(rule) && !before.release().has(rule);
            is_new && core::mem::replace(&mut answer, with_old_table(rule.since())) != answer
        });
        let table_matters = with_old_table(self.release()) != self.call(call).ok();
        rules.map(|&rule| Change::Rule(rule)).chain(table_matters.then_some(Change::SizeClasses))
    }
}

impl core::fmt::Display for Change {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Rule(rule) => rule.summary(),
            Self::SizeClasses => "the table of size classes changed",
        })
    }
}
