//! The functions of the standard library whose capacities a release was seen to change.
//!
//! `tests/survey` writes the table. It can only show a change, never that there is none.

use std::sync::LazyLock;

use gogrow::Release;

use super::difference::Difference;

struct Row {
    /// As in `encoding/csv.Reader.Read`.
    function: &'static str,
    /// The first release with the new capacity.
    release: Release,
    case: &'static str,
    before: usize,
    after: usize,
}

static TABLE: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let lines = include_str!("survey.tsv").lines().skip(1);
    lines.map(|line| Row::parse(line).expect("the survey has written the row")).collect()
});

impl Row {
    fn parse(line: &'static str) -> Option<Self> {
        let mut cells = line.split('\t');
        Some(Self {
            function: cells.next()?,
            release: cells.next()?.parse().ok()?,
            case: cells.next()?,
            before: cells.next()?.parse().ok()?,
            after: cells.next()?.parse().ok()?,
        })
    }
}

pub fn functions() -> impl Iterator<Item = &'static str> {
    TABLE.iter().map(|row| row.function)
}

/// The earliest change of `function` between two releases, of which either may be the older.
pub fn change(function: &str, old: Release, new: Release) -> Option<Difference> {
    let is_between = |release| old.min(new) < release && release <= old.max(new);
    let row = TABLE.iter().find(|row| row.function == function && is_between(row.release))?;
    let before = (Release::from_minor(row.release.minor() - 1).ok()?, row.before);
    let after = (row.release, row.after);
    let (from, to) = if old < new { (before, after) } else { (after, before) };
    Some(Difference {
        rules: vec![format!(
            "functions of the standard library give other capacities from Go {}",
            row.release
        )],
        case: row.case.into(),
        releases: (from.0, to.0),
        old: from.1,
        new: to.1,
    })
}
