//! The shortest case in which two Go toolchains give a site different capacities.

use gogrow::{Op, Query, Release, Runtime};
use gogrow_core::internal::{Key, changes, takes};
use serde::Serialize;

use super::site::Keys;

/// Capacities are compared up to this length: every one at first, and then in steps of a sixty-fourth.
const LONGEST: usize = 1 << 17;

#[derive(Clone, Serialize)]
pub struct Difference {
    pub rules: Vec<String>,
    /// As in `after 3 appends to nil`.
    pub case: String,
    pub old: usize,
    pub new: usize,
    /// Those that give `old` and `new`.
    #[serde(skip)]
    pub releases: (Release, Release),
}

/// A way to use a site, which takes a count.
#[derive(Clone, Copy)]
enum Case {
    Run,
    Length,
    Full,
    /// From a slice that has room, but no elements. The stack buffer serves that too.
    Empty,
}

impl Case {
    fn query(self, keys: Keys, count: usize) -> Option<Query> {
        match self {
            Self::Run => Some(Query { times: Some(count), ..keys.query()? }),
            Self::Length => keys.query_for(count),
            Self::Full => Some(Query { old: Some(count), ..keys.query()? }),
            Self::Empty => Some(Query { len: Some(0), old: Some(count), ..keys.query()? }),
        }
    }

    fn in_words(self, op: Op, count: usize) -> String {
        match self {
            Self::Run if count == 1 => "after one append to nil".into(),
            Self::Run => format!("after {count} appends to nil"),
            Self::Length if takes(op, Key::Add) => format!("for {count} more in an empty slice"),
            Self::Length => format!("at length {count}"),
            Self::Full => format!("from a full slice of {count}"),
            Self::Empty => format!("from an empty slice with room for {count}"),
        }
    }
}

/// `None` if the capacities are the same. Both sets of keys must be known.
pub fn find((old_go, old): (Runtime, Keys), (new_go, new): (Runtime, Keys)) -> Option<Difference> {
    let cases: &[Case] = match (new.op, new.add) {
        (Op::Append, Some(_)) => &[Case::Run, Case::Full, Case::Empty],
        (Op::Append, None) => &[Case::Length, Case::Run, Case::Full],
        (op, None) if takes(op, Key::Old) => &[Case::Length, Case::Full],
        (op, Some(_)) if takes(op, Key::Old) => &[Case::Full],
        _ => &[Case::Length],
    };
    let differ = |case: Case, count| {
        let after = case.query(new, count)?;
        let old_cap = case.query(old, count)?.capacity(old_go).ok()?;
        let new_cap = after.capacity(new_go).ok()?;
        if old_cap == new_cap {
            return None;
        }
        let changes = changes(old_go, new_go, after.to_call().ok()?);
        let mut rules = Vec::from_iter(changes.map(|change| change.to_string()));
        // The new keys on the old Go show what the rules leave unexplained.
        if after.capacity(old_go.with_arch(new_go.arch())) != Ok(old_cap) {
            rules.push(other_cause((old_go, old), (new_go, new)));
        }
        let case = case.in_words(new.op, count);
        let releases = (old_go.release(), new_go.release());
        Some(Difference { rules, case, old: old_cap, new: new_cap, releases })
    };
    // A patched table may differ in a single class.
    let has_same_table = old_go.size_classes() == new_go.size_classes();
    let next = |&count: &usize| Some(count + 1 + if has_same_table { count / 64 } else { 0 });
    let counts = std::iter::successors(Some(0), next).take_while(|&count| count <= LONGEST);
    cases.iter().find_map(|&case| counts.clone().find_map(|count| differ(case, count)))
}

fn other_cause((old_go, old): (Runtime, Keys), (new_go, new): (Runtime, Keys)) -> String {
    if old_go.arch() != new_go.arch() {
        format!("the architecture was {}", old_go.arch())
    } else if old.elem != new.elem {
        "the element has another layout".into()
    } else if old.add != new.add {
        "the call lists another number of values".into()
    } else {
        "the compiler picks another form".into()
    }
}
