//! Why two releases give different answers.

use crate::query::Call;
use crate::rules::{Rule, Rules, Runtime};

/// A difference between two runtimes that changes an answer. It displays as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A rule came in.
    Rule(Rule),
    /// The size classes differ.
    SizeClasses,
}

/// The changes from `before` to `after` that bear on the answer to `call`.
pub fn changes(before: Runtime, after: Runtime, call: Call) -> impl Iterator<Item = Change> {
    // The changes are made one by one: first the rules, and then the table.
    let with_rules = move |count| {
        Runtime::with_rules(before.release, Rules(count), after.arch, before.size_classes())
    };
    let Rules(from) = before.rules;
    let Rules(to) = after.rules;
    let rules = (from.min(to)..from.max(to)).filter(move |&count| {
        with_rules(count).call(call).ok() != with_rules(count + 1).call(call).ok()
    });
    let with_old_table = Runtime::new(after.release, after.arch, before.size_classes());
    let table_matters = with_old_table.call(call).ok() != after.call(call).ok();
    rules
        .map(|index| Change::Rule(Rule::ALL[index]))
        .chain(table_matters.then_some(Change::SizeClasses))
}

impl core::fmt::Display for Change {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Rule(rule) => rule.summary(),
            Self::SizeClasses => "the table of size classes changed",
        })
    }
}
