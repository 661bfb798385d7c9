//! Seeded inputs for the property tests.

use fastrand::Rng;
use gogrow::Table;
use gogrow::{Arch, Elem, Escape, Release, Runtime, Slice};

/// The forms that an append can have.
pub const FORMS: [Escape; 4] = [Escape::Heap, Escape::Local, Escape::Moved, Escape::MovedCapRead];

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub fn runtime(rng: &mut Rng) -> Runtime {
    gogrow::runtime(pick(rng, Release::ALL), pick(rng, Arch::ALL))
}

/// A number of up to `bits` bits. Each length is as likely, and many are near a power of two.
pub fn number(rng: &mut Rng, bits: u32) -> usize {
    let ceiling = usize::MAX >> (usize::BITS - rng.u32(1..=bits));
    match rng.u8(..4) {
        0 => ceiling.saturating_sub(rng.usize(..3)),
        1 => (ceiling / 2).saturating_add(rng.usize(..3)),
        _ => rng.usize(..=ceiling),
    }
}

pub fn elem(rng: &mut Rng, go: Runtime, bits: u32) -> Elem {
    let size = number(rng, bits);
    let pointers = rng.bool();
    Elem { size: if pointers { size - size % go.arch().word() } else { size }, pointers }
}

pub fn slice(rng: &mut Rng, bits: u32) -> Slice {
    let cap = number(rng, bits);
    Slice { len: if rng.bool() { cap } else { rng.usize(..=cap) }, cap }
}

/// The text of a table with these sizes.
pub fn table_text(sizes: &[u32], page_shift: u32) -> String {
    let mut text = String::from("// class  bytes/obj  bytes/span  objects  waste bytes\n");
    for (size, class) in sizes.iter().zip(1..) {
        let span = size.next_multiple_of(1 << page_shift);
        text += &format!("// {class} {size} {span} {} {}\n", span / size, span % size);
    }
    text + &format!(
        "const (\nMaxSmallSize = {}\nPageShift = {page_shift}\n)\n",
        sizes.last().unwrap()
    )
}

/// A Go whose size classes are patched beyond recognition.
pub fn patched_runtime(rng: &mut Rng) -> Runtime {
    let mut sizes: Vec<u32> =
        (0..rng.usize(1..40)).map(|_| 8 * number(rng, 12).max(1) as u32).collect();
    sizes.sort();
    let table = Table::parse(&table_text(&sizes, rng.u32(9..16))).unwrap();
    Runtime::new(pick(rng, Release::ALL), pick(rng, Arch::ALL), table.leak())
}
