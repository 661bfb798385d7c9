//! Tables as text.

use gogrow_core::SizeClass;

use super::Table;
use super::comment::COLUMNS;

const CREDIT: &str = "// Size classes of the Go runtime. Figures by the Go Authors (BSD-3-Clause).";

/// Starts the line under [`Table::to_text`] in which the command gives the page size.
pub const PAGE_LINE: &str = "Above the largest class: pages of ";

const VALUES_IN_A_LINE: usize = 12;

impl Table {
    /// The header and the rows, in aligned columns.
    pub fn to_text(&self) -> String {
        let rows: Vec<Vec<String>> = self.rows.iter().map(cells).collect();
        let mut text = COLUMNS[..rows[0].len()].join("  ");
        for row in rows {
            let aligned =
                row.iter().zip(COLUMNS).map(|(cell, column)| format!("{cell:>0$}", column.len()));
            text += &format!("\n{}", aligned.collect::<Vec<_>>().join("  "));
        }
        text + "\n"
    }

    /// A comment table that [`parse`](Self::parse) accepts, with constants only if it needs them.
    pub fn to_comment(&self) -> String {
        let rows: String = self.to_text().lines().map(|line| format!("// {line}\n")).collect();
        let bare = format!("{CREDIT}\n//\n{rows}");
        if Self::parse(&bare).as_ref() == Ok(self) {
            return bare;
        }
        let largest = self.rows[self.rows.len() - 1].size;
        let shift = self.page_size.ilog2();
        format!("{bare}\nconst MaxSmallSize = {largest}\nconst PageShift = {shift}\n")
    }

    /// Rust source with a `const` array for each column. It depends on nothing, and
    /// [`size_classes!`](crate::size_classes) turns it into a table for a `Runtime`.
    pub fn to_rust(&self) -> String {
        type Cell = fn(&SizeClass) -> Option<u32>;
        let size: Cell = |row| Some(row.size.into());
        let waste: Cell = |row| row.max_waste;
        let columns: [(&str, &str, &str, Cell); 6] = [
            ("SIZES", "u16", "The bytes in a block of each class, from class 1.", size),
            ("SPANS", "u32", "The bytes in a span.", |row| Some(row.span)),
            ("OBJECTS", "u32", "The blocks in a span.", |row| Some(row.objects)),
            ("TAIL_WASTE", "u32", "The bytes left over in a span.", |row| Some(row.tail_waste)),
            ("MAX_WASTE", "u32", "The worst waste, in hundredths of a percent.", waste),
            ("MIN_ALIGN", "u32", "The alignment of a block, in bytes.", |row| row.min_align),
        ];
        let count = self.rows.len();
        let page_size = self.page_size;
        let mut source = format!(
            "{CREDIT}\n\n/// The bytes in a page.\npub const PAGE_SIZE: u32 = {page_size};\n"
        );
        for (name, kind, doc, cell) in columns {
            let mut values = String::new();
            for (index, value) in self.rows.iter().filter_map(cell).enumerate() {
                let space = if index % VALUES_IN_A_LINE == 0 { "\n    " } else { " " };
                values += &format!("{space}{value},");
            }
            if !values.is_empty() {
                source += &format!(
                    "\n/// {doc}\n#[rustfmt::skip]\npub const {name}: [{kind}; {count}] = [{values}\n];\n"
                );
            }
        }
        source
    }
}

impl std::fmt::Display for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.to_comment())
    }
}

fn cells(row: &SizeClass) -> Vec<String> {
    let numbers = [row.class, row.size.into(), row.span, row.objects, row.tail_waste];
    let mut cells: Vec<String> = numbers.iter().map(u32::to_string).collect();
    if let Some(waste) = row.max_waste {
        cells.push(format!("{}.{:02}%", waste / 100, waste % 100));
    }
    if let Some(align) = row.min_align {
        cells.push(align.to_string());
    }
    cells
}
