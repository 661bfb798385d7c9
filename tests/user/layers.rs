//! The core's folders import one way.

use std::fs;

const LAYERS: [&str; 7] = ["text", "terms", "rules", "go_type", "operations", "query", "explain"];

#[test]
fn each_folder_imports_only_from_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate().skip(1) {
        let folder = format!("{}/gogrow-core/src/{layer}", env!("CARGO_MANIFEST_DIR"));
        for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let source = fs::read_to_string(&file).unwrap();
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let is_below = LAYERS[..index].iter().any(|below| path.starts_with(below));
                assert!(is_below, "{} uses crate::{path}", file.display());
            }
        }
    }
}
