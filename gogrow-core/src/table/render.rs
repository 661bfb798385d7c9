//! Tables as text.

use std::format;
use std::prelude::rust_2024::*;

use super::Table;
use super::comment::COLUMNS;
use crate::SizeClass;

const CREDIT: &str = "// Size classes of the Go runtime. Figures by the Go Authors (BSD-3-Clause).";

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

    /// A comment table that [`parse`](Self::parse) reads back, with constants only if it needs them.
    pub fn to_comment(&self) -> String {
        let rows: String = self.to_text().lines().map(|line| format!("// {line}\n")).collect();
        let bare = format!("{CREDIT}\n//\n{rows}");
        if Self::parse(&bare).as_ref() == Ok(self) {
            return bare;
        }
        let (largest, shift) = (self.rows[self.rows.len() - 1].size, self.page_size.ilog2());
        format!("{bare}\nconst MaxSmallSize = {largest}\nconst PageShift = {shift}\n")
    }

    /// Rust source with a `const` array for each column. It depends on nothing.
    pub fn to_rust(&self) -> String {
        let column = |name, kind, doc, cell: fn(&SizeClass) -> Option<u32>| {
            let Some(values) = self.rows.iter().map(cell).collect::<Option<Vec<_>>>() else {
                return String::new();
            };
            format!("\n/// {doc}\npub const {name}: [{kind}; {}] = {values:?};\n", values.len())
        };
        [
            format!(
                "{CREDIT}\n\n/// The bytes in a page.\npub const PAGE_SIZE: u32 = {};\n",
                self.page_size
            ),
            column("SIZES", "u16", "The bytes in a block of each class, from class 1.", |row| {
                Some(row.size.into())
            }),
            column("SPANS", "u32", "The bytes in a span.", |row| Some(row.span)),
            column("OBJECTS", "u32", "The blocks in a span.", |row| Some(row.objects)),
            column("TAIL_WASTE", "u32", "The bytes left over in a span.", |row| {
                Some(row.tail_waste)
            }),
            column("MAX_WASTE", "u32", "The worst waste, in hundredths of a percent.", |row| {
                row.max_waste
            }),
            column("MIN_ALIGN", "u32", "The alignment of a block, in bytes.", |row| row.min_align),
        ]
        .concat()
    }
}

fn cells(row: &SizeClass) -> Vec<String> {
    let numbers = [row.class, row.size.into(), row.span, row.objects, row.tail_waste];
    let mut cells: Vec<String> = numbers.iter().map(u32::to_string).collect();
    cells.extend(row.max_waste.map(|waste| format!("{}.{:02}%", waste / 100, waste % 100)));
    cells.extend(row.min_align.map(|align| align.to_string()));
    cells
}
