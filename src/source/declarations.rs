//! The constants and the size array in `sizeclasses.go`, which must agree with its comment table.

use gogrow_core::SizeClass;

use super::error::excerpt;
use super::render::PAGE_LINE;
use super::{Located, TableError};

/// What a table without constants is taken to have.
const STANDARD_LARGEST: u16 = 32768;
const STANDARD_PAGE_SHIFT: u64 = 13;

const PAGE_SHIFTS: std::ops::RangeInclusive<u64> = 3..=31;

#[derive(Default)]
pub(super) struct Declarations {
    max_small_size: Option<Located<u64>>,
    class_count: Option<Located<u64>>,
    page_shift: Option<Located<u64>>,
    sizes: Option<Located<Vec<Located<u64>>>>,
}

impl Declarations {
    pub fn find(source: &str) -> Result<Self, TableError> {
        let mut found = Self::default();
        let code = source.lines().map(|text| text.split_once("//").map_or(text, |(code, _)| code));
        let mut lines = code.zip(1..);
        while let Some((text, line)) = lines.next() {
            if let Some(size) = text.trim().strip_prefix(PAGE_LINE) {
                let size = number(line, "the page size", size.trim_end_matches(" bytes."))?;
                let value = if size.value.is_power_of_two() { size.value.ilog2() } else { 0 };
                declare(&mut found.page_shift, "PageShift", Located { line, value: value.into() })?;
            }
            let Some((left, right)) = text.split_once('=') else { continue };
            let Some(name) = left.split_whitespace().find(|word| !matches!(*word, "const" | "var"))
            else {
                continue;
            };
            let slot = match name.trim_start_matches('_') {
                "MaxSmallSize" => &mut found.max_small_size,
                "NumSizeClasses" => &mut found.class_count,
                "PageShift" => &mut found.page_shift,
                "class_to_size" | "SizeClassToSize" => {
                    let value = size_array(line, right, &mut lines)?;
                    declare(&mut found.sizes, name, Located { line, value })?;
                    continue;
                }
                _ => continue,
            };
            declare(slot, name, number(line, name, right)?)?;
        }
        Ok(found)
    }

    /// Checks that everything agrees with `rows`, and gives the page size.
    pub fn check(&self, rows: &[Located<SizeClass>]) -> Result<u32, TableError> {
        let last = rows[rows.len() - 1];
        self.check_end(last)?;
        if let Some(sizes) = &self.sizes {
            check_size_array(sizes, rows)?;
        }
        let page_size = self.page_size()?;
        match rows.iter().find(|row| row.value.span % page_size != 0) {
            Some(row) => Err(TableError::at(
                row.line,
                format!(
                    "a span of {} bytes is no whole number of {page_size}-byte pages",
                    row.value.span
                ),
            )),
            None => Ok(page_size),
        }
    }

    fn check_end(&self, last: Located<SizeClass>) -> Result<(), TableError> {
        let SizeClass { class, size, .. } = last.value;
        let fail = |is_short: bool, but: String| {
            let ends = if is_short { "is cut short at" } else { "ends at" };
            Err(TableError::at(
                last.line,
                format!("the table {ends} class {class}, of {size} bytes, but {but}"),
            ))
        };
        let (size, count) = (u64::from(size), u64::from(class) + 1);
        match (self.max_small_size, self.class_count) {
            (Some(Located { line, value }), _) if value != size => {
                fail(size < value, format!("MaxSmallSize on line {line} is {value}"))
            }
            (_, Some(Located { line, value })) if value != count => fail(
                count < value,
                format!("NumSizeClasses on line {line} is {value}, with class 0"),
            ),
            (None, _) if last.value.size != STANDARD_LARGEST => fail(
                last.value.size < STANDARD_LARGEST,
                format!("without MaxSmallSize it must end at {STANDARD_LARGEST}"),
            ),
            _ => Ok(()),
        }
    }

    fn page_size(&self) -> Result<u32, TableError> {
        match (self.page_shift, self.max_small_size.or(self.class_count)) {
            (Some(shift), _) if PAGE_SHIFTS.contains(&shift.value) => Ok(1 << shift.value),
            (Some(Located { line, value }), _) => {
                Err(TableError::at(line, format!("PageShift is {value}, outside {PAGE_SHIFTS:?}")))
            }
            (None, Some(other)) => Err(TableError::at(
                other.line,
                "these constants lack PageShift; is the file cut short?",
            )),
            (None, None) => Ok(1 << STANDARD_PAGE_SHIFT),
        }
    }
}

fn declare<T>(
    slot: &mut Option<Located<T>>,
    name: &str,
    new: Located<T>,
) -> Result<(), TableError> {
    let line = new.line;
    match slot.replace(new) {
        Some(old) => Err(TableError::at(
            line,
            format!("{} is already declared on line {}", excerpt(name), old.line),
        )),
        None => Ok(()),
    }
}

fn number(line: usize, what: &str, text: &str) -> Result<Located<u64>, TableError> {
    let text = text.trim();
    match constant(text) {
        Some(value) => Ok(Located { line, value }),
        None => Err(TableError::at(
            line,
            format!("{} is `{}`, not a number", excerpt(what), excerpt(text)),
        )),
    }
}

/// The value of a Go integer, or of integers with `*` and `<<` between.
fn constant(text: &str) -> Option<u64> {
    let mut product = 1u64;
    for factor in text.split('*') {
        let mut shifts = factor.split("<<");
        product = product.checked_mul(integer(shifts.next()?)?)?;
        for shift in shifts {
            product = product.checked_mul(2u64.checked_pow(integer(shift)?.try_into().ok()?)?)?;
        }
    }
    Some(product)
}

fn integer(text: &str) -> Option<u64> {
    let digits = text.trim().replace('_', "");
    match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => u64::from_str_radix(&digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

/// Reads `[N]uint16{0, 8, ...}`, which starts in `first` and may go on in `more`.
fn size_array<'source>(
    start: usize,
    first: &'source str,
    more: &mut impl Iterator<Item = (&'source str, usize)>,
) -> Result<Vec<Located<u64>>, TableError> {
    let cut_short = || TableError::at(start, "the size array is cut short");
    let mut next = (first.split_once('{').ok_or_else(cut_short)?.1, start);
    let mut sizes = Vec::new();
    loop {
        let (text, line) = next;
        let last_entries = text.split_once('}').map(|(entries, _)| entries);
        for entry in
            last_entries.unwrap_or(text).split(',').filter(|entry| !entry.trim().is_empty())
        {
            sizes.push(number(line, "an entry of the size array", entry)?);
        }
        if last_entries.is_some() {
            return Ok(sizes);
        }
        next = more.next().ok_or_else(cut_short)?;
    }
}

fn check_size_array(
    array: &Located<Vec<Located<u64>>>,
    rows: &[Located<SizeClass>],
) -> Result<(), TableError> {
    let [Located { value: 0, .. }, sizes @ ..] = array.value.as_slice() else {
        return Err(TableError::at(
            array.line,
            "the size array does not start with class 0, of size 0",
        ));
    };
    if let Some((row, size)) =
        rows.iter().zip(sizes).find(|(row, size)| size.value != row.value.size.into())
    {
        return Err(TableError::at(
            row.line,
            format!(
                "class {} has {} bytes, but {} in the size array on line {}",
                row.value.class, row.value.size, size.value, size.line
            ),
        ));
    }
    if sizes.len() != rows.len() {
        let cause =
            format!("the size array has {} classes, but the table has {}", sizes.len(), rows.len());
        return Err(TableError::at(array.line, cause));
    }
    Ok(())
}
