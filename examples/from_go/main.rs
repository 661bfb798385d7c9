//! A static buffer for a slice of a named Go type. `gogrow layout` wrote `go_types.rs` from the Go
//! module in this folder, so this build needs no Go. The script `check` keeps that file current.

mod go_types;

use gogrow::go_capacity_max;

use crate::go_types::RECORD;

/// The Go side sends a batch on before it has more records than this.
const MAX_RECORDS: usize = 100;

const CAPACITY: usize = go_capacity_max!(elem = RECORD, upto = MAX_RECORDS, go = "1.22..");
const ON_ARM: usize =
    go_capacity_max!(elem = RECORD, upto = MAX_RECORDS, go = "1.22..", arch = "arm");

static CENTS: [i64; CAPACITY] = [0; CAPACITY];

fn main() {
    println!(
        "A batch of {MAX_RECORDS} records has room for at most {}, or {ON_ARM} on arm.",
        CENTS.len()
    );
}
