//! A port of `search.go` that keeps its bug: paths that share a prefix overwrite each other's last
//! step, so every path ends in 1. A port on `Vec` would print other paths than the original.

use gogrow::slices::GoSlice;

fn search(path: GoSlice<isize>, found: &mut Vec<GoSlice<isize>>) {
    if path.len() == 4 {
        return found.push(path);
    }
    for step in 0..2 {
        search(path.append(&[step]), found);
    }
}

fn main() {
    let mut found = Vec::new();
    search(GoSlice::nil(), &mut found);
    for path in found {
        println!("{}", format!("{path:?}").replace(',', ""));
    }
}
