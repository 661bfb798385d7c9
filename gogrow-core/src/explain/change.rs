//! Why two releases give different answers.

use crate::{Call, Rule, Runtime};

/// A difference between two runtimes that changes an answer. It displays as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A rule came in.
    Rule(Rule),
    /// The size classes differ.
    SizeClasses,
}

/// The changes from the older runtime `before` to `after` that bear on the answer to `call`.
pub fn changes(before: Runtime, after: Runtime, call: Call) -> impl Iterator<Item = Change> {
    // The changes are made one by one: first the rules, in order, and then the table.
    let mut go = before;
    let rules = Rule::ALL.iter().filter(move |&&rule| {
        let earlier = go;
        go = Runtime::with_rules(
            go.release,
            go.rules.adopt(rule, after.rules),
            go.arch,
            go.size_classes(),
        );
        go.call(call).ok() != earlier.call(call).ok()
    });
    let with_old_table = Runtime::new(after.release, after.arch, before.size_classes());
    let table_matters = with_old_table.call(call).ok() != after.call(call).ok();
    rules.map(|&rule| Change::Rule(rule)).chain(table_matters.then_some(Change::SizeClasses))
}

impl core::fmt::Display for Change {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Rule(rule) => rule.summary(),
            Self::SizeClasses => "the table of size classes changed",
        })
    }
}
