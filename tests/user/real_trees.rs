//! Real Go trees as `GOGROW_GOROOT`.

use std::{env, fs};

use gogrow::{Arch, Release};
use gogrow_core::{Checkout, Table};

use crate::support::cases::capacity_rows;
use crate::support::user_crate::UserCrate;

/// Checks recorded answers of `release`, through queries that do not name it.
fn program(release: Release) -> String {
    let mut source = String::from("fn main() { print!(\"{}\", gogrow::DEFAULT_RELEASE) }\n");
    for row in capacity_rows()
        .iter()
        .filter(|row| row.cell("op").is_none() && row.cell("times").is_none())
        .step_by(9)
    {
        let Some((_, Some(cap))) =
            row.answers().into_iter().find(|&(measured, _)| measured == release)
        else {
            continue;
        };
        let [elem, pointers, len, old, add] =
            ["elem", "pointers", "len", "old", "add"].map(|key| row.cell(key).unwrap());
        let keys = format!(
            "pointers = {pointers}, len = {len}, old = {old}, add = {add}, arch = \"{}\"",
            row.arch()
        );
        for elem in [elem.to_owned(), format!("{elem} + 0")] {
            source +=
                &format!("gogrow::assert_go_capacity!(elem = {elem}, {keys}, expect = {cap});\n");
        }
    }
    assert!(source.lines().count() > 500);
    source
}

#[test]
#[ignore = "needs GO_TREES, the output of scripts/install-go"]
fn each_tree_gives_its_own_releases_table_and_answers() {
    let trees = env::var("GO_TREES").unwrap();
    assert_ne!(trees.trim(), "");
    for root in trees.lines() {
        let checkout = Checkout::open(root).unwrap();
        let release = checkout.release("").unwrap();
        assert!(
            fs::read_to_string(format!("{root}/VERSION"))
                .unwrap()
                .starts_with(&format!("go{release}."))
        );

        // Older files have fewer columns.
        let built_in = Table::from(gogrow::runtime(release, Arch::Amd64).size_classes());
        let (own_text, built_in_text) = (checkout.table.to_text(), built_in.to_text());
        assert_eq!(
            (checkout.table.blocks(), checkout.table.page_size()),
            (built_in.blocks(), built_in.page_size())
        );
        assert!(
            built_in_text.lines().zip(own_text.lines()).all(|(full, own)| full.starts_with(own)),
            "{root}"
        );

        let user = UserCrate::new("gogrow", &program(release));
        assert_eq!(user.run(&[("GOGROW_GOROOT", root)]).printed(), release.name());
    }
}
