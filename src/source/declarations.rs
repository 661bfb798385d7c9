//! The constants and the size array in `sizeclasses.go`, which must agree with its comment table.

use gogrow_core::SizeClass;

use super::error::excerpt;
use super::render::PAGE_LINE;
use super::{Located, TableError};

/// What a table without constants is taken to have.
const LARGEST: u64 = 32768;
const PAGE_SIZE: u32 = 8192;

const SHIFTS: std::ops::RangeInclusive<u64> = 3..=31;

type Slot<T> = Option<Located<T>>;
type Sizes = Vec<Located<u64>>;

#[derive(Default)]
pub(super) struct Declarations {
    max_small_size: Slot<u64>,
    class_count: Slot<u64>,
    page_shift: Slot<u64>,
    sizes: Slot<Sizes>,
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
            let mut words = left.split_whitespace();
            let name = words.find(|word| !matches!(*word, "const" | "var")).unwrap_or_default();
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
        let Some(row) = rows.iter().find(|row| row.value.span % page_size != 0) else {
            return Ok(page_size);
        };
        let span = row.value.span;
        row.fail(format!("a span of {span} bytes is no whole number of {page_size}-byte pages"))
    }

    fn check_end(&self, last: Located<SizeClass>) -> Result<(), TableError> {
        let SizeClass { class, size, .. } = last.value;
        let size = u64::from(size);
        let count = u64::from(class) + 1;
        let (is_short, but) = match (self.max_small_size, self.class_count) {
            (Some(Located { line, value }), _) if value != size => {
                (size < value, format!("MaxSmallSize on line {line} is {value}"))
            }
            (_, Some(Located { line, value })) if value != count => {
                (count < value, format!("NumSizeClasses on line {line} is {value}, with class 0"))
            }
            (None, _) if size != LARGEST => {
                (size < LARGEST, format!("without MaxSmallSize it must end at {LARGEST}"))
            }
            _ => return Ok(()),
        };
        let ends = if is_short { "is cut short at" } else { "ends at" };
        last.fail(format!("the table {ends} class {class}, of {size} bytes, but {but}"))
    }

    fn page_size(&self) -> Result<u32, TableError> {
        match (self.page_shift, self.max_small_size.or(self.class_count)) {
            (Some(shift), _) if SHIFTS.contains(&shift.value) => Ok(1 << shift.value),
            (Some(bad), _) => bad.fail(format!("PageShift is {}, outside {SHIFTS:?}", bad.value)),
            (_, Some(one)) => one.fail("these constants lack PageShift; is the file cut short?"),
            (None, None) => Ok(PAGE_SIZE),
        }
    }
}

fn declare<T>(slot: &mut Slot<T>, name: &str, new: Located<T>) -> Result<(), TableError> {
    if let Some(old) = slot {
        return new.fail(format!("{} is already declared on line {}", excerpt(name), old.line));
    }
    *slot = Some(new);
    Ok(())
}

fn number(line: usize, what: &str, text: &str) -> Result<Located<u64>, TableError> {
    let cause = || format!("{} is `{}`, not a number", excerpt(what), excerpt(text.trim()));
    Ok(Located { line, value: constant(text).ok_or_else(|| TableError::at(line, cause()))? })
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
) -> Result<Sizes, TableError> {
    let cut_short = || TableError::at(start, "the size array is cut short");
    let mut text = first.split_once('{').ok_or_else(cut_short)?.1;
    let mut line = start;
    let mut sizes = Vec::new();
    loop {
        let entries = text.split('}').next().unwrap_or_default().split(',');
        for entry in entries.filter(|entry| !entry.trim().is_empty()) {
            sizes.push(number(line, "an entry of the size array", entry)?);
        }
        if text.contains('}') {
            return Ok(sizes);
        }
        (text, line) = more.next().ok_or_else(cut_short)?;
    }
}

fn check_size_array(array: &Located<Sizes>, rows: &[Located<SizeClass>]) -> Result<(), TableError> {
    let [Located { value: 0, .. }, sizes @ ..] = array.value.as_slice() else {
        return array.fail("the size array does not start with class 0, of size 0");
    };
    for (row, &Located { line, value }) in rows.iter().zip(sizes) {
        let SizeClass { class, size, .. } = row.value;
        if value != size.into() {
            let but = format!("but {value} in the size array on line {line}");
            return row.fail(format!("class {class} has {size} bytes, {but}"));
        }
    }
    match (sizes.len(), rows.len()) {
        (listed, count) if listed == count => Ok(()),
        (listed, count) => {
            array.fail(format!("the size array has {listed} classes, but the table has {count}"))
        }
    }
}
