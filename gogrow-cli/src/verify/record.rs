//! Real Go's answers as a table, in the form that gogrow's own tests read.

use std::collections::BTreeMap;

use gogrow::__private::Version;
use gogrow::{Arch, Layout};

use super::Outcome;
use super::case::{Answer, Subject};
use crate::flags::given_keys;

const COLUMNS: &str = "op arch elem pointers escape len old add times type size align";

/// The macro's keys, a type's layout, and the capacity under the release's name. A cell that does
/// not apply holds `-`.
pub fn table(outcomes: &[Outcome], version: Version, arch: Arch) -> String {
    let version = version.to_string();
    let header = Vec::from_iter(COLUMNS.split(' ').chain([version.as_str()]));
    let mut table = header.join("\t") + "\n";
    for Outcome { case, real, .. } in outcomes {
        let mut cells = BTreeMap::from([("arch", arch.to_string())]);
        match &case.subject {
            Subject::Query(query) => cells.extend(given_keys(query)),
            Subject::Type(go_type) => _ = cells.insert("type", go_type.clone()),
        }
        match real {
            Answer::Layout(Layout { size, align, pointers }) => {
                cells.insert("size", size.to_string());
                cells.insert("align", align.to_string());
                cells.insert("pointers", pointers.to_string());
            }
            capacity => _ = cells.insert(version.as_str(), capacity.to_string()),
        }
        let row = header.iter().map(|column| cells.get(column).map_or("-", String::as_str));
        table += &(Vec::from_iter(row).join("\t") + "\n");
    }
    table
}
