//! Reading `sizeclasses.go`.

use fastrand::Rng;
use gogrow::Table;
use gogrow::{Arch, Elem, Release, Runtime, Slice, tables};

use crate::support::go_source::{TABLE_1_9, TABLE_1_16, patched_file, whole_file};
use crate::support::random;

#[test]
fn the_built_in_tables_are_the_files_in_data() {
    for (text, generated) in [(TABLE_1_9, &tables::GO1_9), (TABLE_1_16, &tables::GO1_16)] {
        let table = Table::parse(text).unwrap();
        assert_eq!(table, Table::from(generated));
        assert_eq!(table.to_comment(), text.replace("\r\n", "\n"));
    }
    let row = tables::GO1_16_ROWS[44];
    assert_eq!(
        (row.class, row.size, row.span, row.objects, row.tail_waste),
        (45, 4864, 24576, 5, 256)
    );
    assert_eq!((row.max_waste, row.min_align), (Some(1665), Some(256)));
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let file = whole_file(TABLE_1_16);
    let header_first = &TABLE_1_16[TABLE_1_16.find("// class").unwrap()..];
    for variant in [
        file.clone(),
        file.replace('\n', "\r\n"),
        file.replace('\n', "  \n\n"),
        file.replace("  ", "\t"),
        file.replace(", ", ",\n\t"),
        file.replace("class_to_size", "SizeClassToSize").replace('_', ""),
        file.replace("= 32768", "= 32 << 10 // bytes"),
        file.replace("= 32768", "= 0x20 * 1_024"),
        file.replace("29.24%", "29.24000%"),
        format!("\u{feff}{header_first}"),
        header_first.replace("//", ""),
    ] {
        assert_eq!(Table::parse(&variant), Table::parse(TABLE_1_16), "{variant}");
    }
}

#[test]
fn the_file_decides_the_largest_class_and_the_page_size() {
    let every_class: Vec<u32> = (8..65536).step_by(8).collect();
    let table = Table::parse(&random::table_text(&every_class, 16)).unwrap();
    assert_eq!((table.rows().len(), table.page_size()), (8191, 65536));
    assert_eq!(Table::parse(&table.to_comment()), Ok(table));
    assert_eq!(Table::parse(&patched_file()).unwrap().rows()[44].size, 5120);
}

#[test]
fn a_size_may_stand_twice() {
    mod columns {
        pub const PAGE_SIZE: u32 = 8192;
        pub const SIZES: [u16; 4] = [8, 768, 768, 1024];
        pub const SPANS: [u32; 4] = [8192; 4];
        pub const OBJECTS: [u32; 4] = [1024, 10, 10, 8];
        pub const TAIL_WASTE: [u32; 4] = [0, 512, 512, 0];
    }
    let parsed = Table::parse(&random::table_text(&[8, 768, 768, 1024], 13)).unwrap().leak();
    assert_eq!(parsed, &gogrow::size_classes!(columns));
    let go = Runtime::new(Release::Go1_21, Arch::Arm, parsed);
    let caps = [9, 768, 769].map(|add| go.append(Elem::BYTE, Slice::NIL, add).unwrap().cap);
    assert_eq!(caps, [768, 768, 1024]);
}

#[test]
fn each_fault_names_its_line_and_cause() {
    let file = whole_file(TABLE_1_16);
    let lines: Vec<&str> = file.lines().collect();
    let with_line = |number: usize, text: &str| {
        [&lines[..number - 1], &[text], &lines[number..]].concat().join("\n")
    };
    for (text, expected) in [
        (with_line(20, "// ..."), "line 20: rows are left out"),
        (with_line(20, "…"), "line 20: rows are left out"),
        (with_line(20, ""), "line 21: class 16 where 15 is due"),
        (with_line(20, "<<<<<<< HEAD"), "line 20: a merge-conflict marker"),
        (with_line(20, "// 15 208 8192 39 80"), "line 20: damaged row: 5 columns"),
        (
            with_line(20, "// 15 2O8 8192 39 80 8.12% 16"),
            "line 20: damaged row: bytes/obj is `2O8`",
        ),
        (with_line(20, "// 15 208 8192 39 80 8.12 16"), "line 20: damaged row: max waste"),
        (with_line(20, "// 15 208 8192 38 80 8.12% 16"), "line 20: a span of 8192 holds 39"),
        (with_line(20, "// 15 204 8192 40 32 8.12% 16"), "line 20: size 204 cannot be a class"),
        (with_line(20, "// 15 176 8192 46 96 8.12% 16"), "line 20: size 176 falls below"),
        (
            with_line(20, "// 15 200 8192 40 192 8.12% 16"),
            "line 20: class 15 has 200 bytes, but 208",
        ),
        (
            with_line(20, "// 15 208 8000 38 96 8.12% 16"),
            "line 20: a span of 8000 bytes is no whole number",
        ),
        (with_line(72, "// 67 65536 65536 1 0 1.00% 8"), "line 72: size 65536 cannot be a class"),
        (with_line(72, ""), "line 71: the table is cut short at class 66"),
        (with_line(5, "// class bytes/obj objects"), "line 5: unknown columns"),
        (lines[..40].join("\n"), "line 40: the table is cut short at class 35"),
        (lines[..5].join("\n"), "line 5: the table is cut short"),
        (lines[..79].join("\n"), "line 78: these constants lack PageShift"),
        (
            file.replace("= 68", "= 69"),
            "line 72: the table is cut short at class 67, of 32768 bytes, but NumSizeClasses",
        ),
        (file.replace("= 13", "= 99"), "line 80: PageShift is 99"),
        (file.replace("= 13", "= shift"), "line 80: _PageShift is `shift`, not a number"),
        (file.replace(", 32768}", ","), "line 83: the size array is cut short"),
        (file.replace(", 32768}", "}"), "line 83: the size array has 66 classes"),
        (file.replace('\n', "\r"), "line 1: lines end in a lone CR"),
        (file.repeat(2), "line 88: a second table"),
        ("package main\n".into(), "no size-class table"),
        (" ".repeat(Table::MAX_FILE_BYTES + 1), "larger than the limit of 2 MiB"),
    ] {
        let message = Table::parse(&text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message:?} is not {expected:?}");
    }
}

fn mutate(rng: &mut Rng, text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let at = rng.usize(..lines.len());
    let other = rng.usize(..lines.len());
    match rng.u8(..6) {
        0 => drop(lines.remove(at)),
        1 => lines.swap(at, other),
        2 => lines.insert(at, lines[other].clone()),
        3 => return text[..rng.usize(..text.len())].to_owned(),
        _ => {
            let mut bytes = text.as_bytes().to_vec();
            bytes[rng.usize(..text.len())] = random::pick(rng, b"0123456789 \n/.%,={}-x");
            return String::from_utf8(bytes).unwrap();
        }
    }
    lines.join("\n")
}

#[test]
fn a_mutated_table_is_refused_or_still_obeys_every_rule() {
    let mut rng = Rng::with_seed(10);
    let originals = [TABLE_1_9.to_owned(), whole_file(TABLE_1_9), whole_file(TABLE_1_16)];
    let mut accepted = 0;
    let mut refused = 0;
    for round in 0..6000 {
        let original = &originals[round % originals.len()];
        let text = mutate(&mut rng, original);
        let Ok(table) = Table::parse(&text) else {
            refused += 1;
            continue;
        };
        accepted += 1;
        let mut previous = 0;
        for (row, class) in table.rows().iter().zip(1..) {
            let size = u32::from(row.size);
            assert!(row.class == class && size >= previous && size % 8 == 0, "{text}");
            assert!(
                row.objects * size + row.tail_waste == row.span && row.tail_waste < size,
                "{text}"
            );
            assert_eq!(row.span % table.page_size(), 0, "{text}");
            previous = size;
        }
        // One change cannot alter a class and keep its row consistent.
        let sizes = |table: &Table| table.rows().iter().map(|row| row.size).collect::<Vec<_>>();
        assert_eq!(sizes(&table), sizes(&Table::parse(original).unwrap()), "{text}");
    }
    assert!(accepted > 500 && refused > 3000, "{accepted} accepted, {refused} refused");
}

#[test]
fn prose_among_the_comments_is_no_row() {
    let file = whole_file(TABLE_1_16);
    for prose in [
        "// Changed on 12 May 2024 for ticket 4711",
        "// 12 May 2024: classes 3, 4 and 5 kept",
        "// 2024 Example Ltd",
        "// 1 2",
        "// alignment is as in Go 1.22",
        "// and so on ...",
    ] {
        for before in ["// class ", "//    30 ", "// alignment  bits", "var class"] {
            let text = file.replacen(before, &format!("{prose}\n{before}"), 1);
            assert!(text.len() > file.len());
            assert_eq!(Table::parse(&text), Table::parse(TABLE_1_16), "{prose} before {before}");
        }
    }
}

/// These two files stay as gogrow 0.1.0 wrote them.
#[test]
fn what_an_earlier_release_saved_still_serves() {
    mod columns {
        include!("../saved/format-1.rs.txt");
    }
    let table: Table = include_str!("../saved/format-1.txt").parse().unwrap();
    let sizes: Vec<u16> = table.rows().iter().map(|row| row.size).collect();
    assert_eq!((sizes, table.page_size()), (vec![8, 16, 48, 512, 4096, 16384], 16384));
    assert_eq!(table.to_string().parse(), Ok(table.clone()));

    const GO: Runtime = Runtime::new(Release::Go1_27, Arch::Amd64, &gogrow::size_classes!(columns));
    assert_eq!(Table::from(GO.size_classes()), table);
    assert_eq!(GO.append(Elem::BYTE, Slice::NIL, 17).unwrap().cap, 48);
}
