//! Real Go's answers, from every `.tsv` file in `tests/cases`.

use std::fs;

use gogrow::{Arch, Element, Escape, Layout, Op, Query, Release};

/// One line of a file, as `(column, cell)` without the cells that hold `-`.
pub struct Row(pub Vec<(String, String)>);

fn rows() -> Vec<Row> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "tsv"));
    files.sort();
    let mut rows = Vec::new();
    for file in files {
        let text = fs::read_to_string(file).unwrap();
        let header: Vec<&str> = text.lines().next().unwrap().split('\t').collect();
        for line in text.lines().skip(1) {
            let cells = header.iter().zip(line.split('\t')).filter(|(_, cell)| *cell != "-");
            rows.push(Row(cells
                .map(|(column, cell)| (column.to_string(), cell.to_owned()))
                .collect()));
        }
    }
    rows
}

pub fn capacity_rows() -> Vec<Row> {
    rows().into_iter().filter(|row| row.cell("type").is_none()).collect()
}

pub fn layout_rows() -> Vec<Row> {
    rows().into_iter().filter(|row| row.cell("type").is_some()).collect()
}

impl Row {
    pub fn cell(&self, column: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == column).map(|(_, cell)| cell.as_str())
    }

    fn number(&self, column: &str) -> Option<usize> {
        self.cell(column).map(|cell| cell.parse().unwrap())
    }

    pub fn arch(&self) -> Arch {
        Arch::parse(self.cell("arch").unwrap()).unwrap()
    }

    pub fn query(&self) -> Query {
        Query {
            op: self.cell("op").map_or(Op::Append, |op| Op::parse(op).unwrap()),
            elem: self.number("elem").map(Element::Bytes),
            pointers: self.cell("pointers").map(|cell| cell == "true"),
            old: self.number("old"),
            len: self.number("len"),
            add: self.number("add"),
            times: self.number("times"),
            escape: self.cell("escape").map(|escape| Escape::parse(escape).unwrap()),
            upto: None,
        }
    }

    /// The capacity in each release that was measured, or `None` where Go panicked.
    pub fn answers(&self) -> Vec<(Release, Option<usize>)> {
        let answer = |cell: &str| (cell != "panic").then(|| cell.parse().unwrap());
        self.0
            .iter()
            .filter_map(|(column, cell)| Some((Release::from_name(column)?, answer(cell))))
            .collect()
    }

    pub fn layout(&self) -> Layout {
        let size = self.number("size").unwrap();
        let align = self.number("align").unwrap();
        Layout { size, align, pointers: self.cell("pointers") == Some("true") }
    }
}
