//! A port of a Go program whose behaviour depends on `cap`: it flushes a batch when it is full.

use gogrow::{Arch, Elem, Error, Release, Runtime, Slice};

/// The Go that the original was built with.
const GO: Runtime = gogrow::runtime(Release::Go1_22, Arch::Amd64);

/// A `Vec` that grows as a Go slice does.
struct GoVec<T> {
    items: Vec<T>,
    /// The element as Go sees it. A `String` has 24 bytes, but a `string` has 16.
    elem: Elem,
    /// Kept here, because Rust's allocator may give a `Vec` more than it asks for.
    cap: usize,
}

impl<T> GoVec<T> {
    fn new(elem: Elem) -> Self {
        Self { items: Vec::new(), elem, cap: 0 }
    }

    fn push(&mut self, item: T) -> Result<(), Error> {
        let len = self.items.len();
        self.cap = GO.append(self.elem, Slice { len, cap: self.cap }, 1)?.cap;
        self.items.reserve_exact(self.cap - len);
        self.items.push(item);
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut batch = GoVec::new(GO.elem("string")?);
    for number in 0..300 {
        batch.push(format!("line {number}"))?;
        // In Go: if len(batch) >= 100 && len(batch) == cap(batch) { flush(batch); batch = nil }
        if batch.items.len() >= 100 && batch.items.len() == batch.cap {
            println!("flush {} lines, up to line {number}", batch.items.len());
            assert_eq!(batch.items.len(), 143);
            batch = GoVec::new(batch.elem);
        }
    }
    Ok(())
}
