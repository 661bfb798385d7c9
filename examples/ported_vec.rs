//! A port of a Go program whose behaviour depends on `cap`: it flushes a batch when it is full.

use gogrow::slices::{GoRuntime, GoVec};
use gogrow::{Arch, Release, Runtime};

/// The Go that the original was built with.
struct Go122;

impl GoRuntime for Go122 {
    const RUNTIME: Runtime = gogrow::runtime(Release::Go1_22, Arch::Amd64);
}

fn main() {
    let mut batch = GoVec::<String, Go122>::nil();
    for number in 0..300 {
        batch.push(format!("line {number}"));
        // In Go: if len(batch) >= 100 && len(batch) == cap(batch) { flush(batch); batch = nil }
        if batch.len() >= 100 && batch.len() == batch.cap() {
            println!("flush {} lines, up to line {number}", batch.len());
            assert_eq!(batch.len(), 143);
            batch = GoVec::nil();
        }
    }
}
