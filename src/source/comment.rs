//! The comment table at the top of `sizeclasses.go`.

use gogrow_core::SizeClass;

use super::error::excerpt;
use super::{Located, TableError};

pub(super) const COLUMNS: [&str; 7] =
    ["class", "bytes/obj", "bytes/span", "objects", "tail waste", "max waste", "min align"];

/// The rows, each checked against itself and the one before. There is at least one.
pub(super) fn rows(source: &str) -> Result<Vec<Located<SizeClass>>, TableError> {
    let mut header: Option<Located<usize>> = None;
    let mut in_alignment_table = false;
    let mut rows: Vec<Located<SizeClass>> = Vec::new();
    for (text, line) in source.lines().zip(1..) {
        let fail = |cause: String| TableError::at(line, cause);
        let text = text.trim();
        if matches!(text.get(..7), Some("<<<<<<<" | "|||||||" | "=======" | ">>>>>>>")) {
            return Err(fail("a merge-conflict marker; resolve the conflict first".into()));
        }
        if text.contains("\r//") {
            return Err(fail("lines end in a lone CR; save the file with LF or CRLF".into()));
        }
        let fields: Vec<&str> = text.trim_start_matches('/').split_whitespace().collect();
        match (header, fields.as_slice()) {
            (None, ["class", "bytes/obj", ..]) => {
                header = Some(Located { line, value: column_count(&fields).map_err(fail)? });
            }
            (Some(Located { line, .. }), ["class", "bytes/obj", ..]) => {
                return Err(fail(format!("a second table; the first starts on line {line}")));
            }
            (None, _) => {}
            (Some(_), ["alignment", "bits", ..]) => in_alignment_table = true,
            (Some(_), fields) if in_alignment_table && fields.len() <= 3 => {}
            (Some(_), fields) if stands_for_rows(fields) => {
                return Err(fail("rows are left out here (`...`); use the whole table".into()));
            }
            (Some(header), fields) if looks_like_row(fields) => {
                let previous = rows.last().map(|row| &row.value);
                let value = row(fields, header.value, previous).map_err(fail)?;
                rows.push(Located { line, value });
            }
            (Some(_), _) => {}
        }
    }
    match header {
        None => Err(TableError::new(
            "no size-class table: no line starts with `// class  bytes/obj`; is this Go's sizeclasses.go?",
        )),
        Some(head) if rows.is_empty() => {
            head.fail("the table is cut short: its header has no rows")
        }
        Some(_) => Ok(rows),
    }
}

fn column_count(header: &[&str]) -> Result<usize, String> {
    // Go 1.9 has another name for the fifth column.
    let header = header.join(" ").replace("waste bytes", COLUMNS[4]);
    (5..=COLUMNS.len())
        .find(|&count| COLUMNS[..count].join(" ") == header)
        .ok_or_else(|| format!("unknown columns in the header; expected `{}`", COLUMNS.join("  ")))
}

/// Whether the line is an ellipsis, alone or among figures.
fn stands_for_rows(fields: &[&str]) -> bool {
    fields.iter().any(|field| is_ellipsis(field))
        && !fields.iter().any(|field| field.contains(char::is_alphabetic))
}

fn is_ellipsis(field: &str) -> bool {
    let field = field.trim_matches(['[', ']', '(', ')']);
    !field.is_empty() && field != "." && field.chars().all(|c| matches!(c, '.' | '…' | '⋮'))
}

fn is_number(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether most fields are figures. So a damaged row is reported, and prose is skipped. A row that
/// is skipped all the same leaves a gap in the classes, which is reported too.
fn looks_like_row(fields: &[&str]) -> bool {
    let is_figure = |field: &&&str| is_number(field) || hundredths(field).is_some();
    let figures = fields.iter().filter(is_figure).count();
    figures >= 3 && 3 * figures >= 2 * fields.len()
}

fn row(fields: &[&str], columns: usize, previous: Option<&SizeClass>) -> Result<SizeClass, String> {
    if fields.len() != columns {
        return Err(format!("damaged row: {} columns, but the header has {columns}", fields.len()));
    }
    let malformed = |column: usize, what| {
        format!("damaged row: {} is `{}`, not {what}", COLUMNS[column], excerpt(fields[column]))
    };
    let number = |column: usize| {
        whole_number(fields[column]).ok_or_else(|| malformed(column, "a whole number below 2^32"))
    };
    let class = number(0)?;
    let size = number(1)?;
    let span = number(2)?;
    let objects = number(3)?;
    let tail_waste = number(4)?;
    let percentage =
        |field: &&str| hundredths(field).ok_or(malformed(5, "a percentage such as 12.50%"));
    let max_waste = fields.get(5).map(percentage).transpose()?;
    let min_align = fields.get(6).map(|_| number(6)).transpose()?;

    let (due, previous_size) = previous.map_or((1, 0), |row| (row.class + 1, row.size.into()));
    if class != due {
        return Err(format!("class {class} where {due} is due; rows are left out or out of order"));
    }
    let Some(block @ 1..) = u16::try_from(size).ok().filter(|&size| size % 8 == 0) else {
        return Err(format!(
            "size {size} cannot be a class; it must be a multiple of 8 from 8 to 65528"
        ));
    };
    // Go's generator can write one size twice.
    if size < previous_size {
        return Err(format!("size {size} falls below the {previous_size} before it"));
    }
    if span < size {
        return Err(format!("a span of {span} bytes holds no object of {size}"));
    }
    let count = span / size;
    let rest = span % size;
    if (objects, tail_waste) != (count, rest) {
        let holds = format!("holds {count} objects of {size} with a tail waste of {rest}");
        return Err(format!(
            "a span of {span} {holds}, but the row says {objects} and {tail_waste}"
        ));
    }
    Ok(SizeClass { class, size: block, span, objects, tail_waste, max_waste, min_align })
}

fn whole_number(field: &str) -> Option<u32> {
    if is_number(field) { field.parse().ok() } else { None }
}

fn hundredths(percentage: &str) -> Option<u32> {
    let number = percentage.strip_suffix('%')?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
    if !is_number(whole) || !is_number(fraction) {
        return None;
    }
    whole_number(&format!("{whole}{fraction:0<2.2}"))
}
