//! Seeded random cases, and cases on both sides of each boundary.

use fastrand::Rng;
use gogrow::{Elem, Element, Escape, Op, Query, Release, Runtime, Slice};
use gogrow_core::internal::{Key, escapes_of, keys_of};

use super::case::{Case, Subject};
use super::types::random_type;

/// No slice starts larger than this, so that a run stays quick under an emulator.
const MAX_BYTES: usize = 1 << 20;

const POINTER_WORDS: [usize; 8] = [1, 2, 3, 4, 5, 17, 65, 300];
const PLAIN_SIZES: [usize; 20] =
    [0, 1, 2, 3, 4, 5, 7, 8, 9, 11, 12, 16, 17, 24, 32, 33, 100, 1000, 8192, 40_000];

/// `toolchain` is the release of the real Go, which need not be the one whose rules are tested.
pub fn cases(go: Runtime, toolchain: Release, seed: u64, count: usize) -> Vec<Case> {
    let plain = PLAIN_SIZES.map(|size| Elem { size, pointers: false });
    let words = POINTER_WORDS.map(|words| Elem { size: words * go.arch().word(), pointers: true });
    let mut maker = Maker { go, rng: Rng::with_seed(seed), elems: [&plain[..], &words].concat() };

    let mut heap = maker.boundaries();
    heap.extend((0..count).map(|_| maker.heap_append()));
    let mut cases = Vec::from_iter(heap.into_iter().map(|one| Case::query("heap appends", one)));
    cases.extend((0..count / 2).map(|_| Case::query("loops and the stack buffer", maker.run())));
    let is_modelled = |op: &&Op| **op != Op::Append && op.exists_in(toolchain.min(go.release()));
    for &op in Op::ALL.iter().filter(is_modelled) {
        cases.extend((0..count / 20).map(|_| Case::query("library calls", maker.library_call(op))));
    }
    let types = (0..count / 5).map(|_| Subject::Type(random_type(&mut maker.rng, toolchain, 3)));
    cases.extend(types.map(|subject| Case { kind: "type layouts", subject }));
    cases
}

struct Maker {
    go: Runtime,
    rng: Rng,
    elems: Vec<Elem>,
}

pub fn append(elem: Elem, start: Slice, add: usize) -> Query {
    Query {
        elem: Some(Element::Bytes(elem.size)),
        pointers: Some(elem.pointers),
        len: Some(start.len),
        old: Some(start.cap),
        add: Some(add),
        ..Query::EMPTY
    }
}

impl Maker {
    fn boundaries(&self) -> Vec<Query> {
        let arch = self.go.arch();
        let table = self.go.size_classes();
        let word = Elem { size: arch.word(), pointers: true };
        let mut queries = Vec::new();

        let pages = (1..=8).map(|count| count * table.page_size() as usize);
        let classes = table.rows().iter().map(|row| usize::from(row.size));
        for block in classes.chain(pages.filter(|&size| size <= MAX_BYTES)) {
            queries.extend([block, block + 1].map(|add| append(Elem::BYTE, Slice::NIL, add)));
            let near = (block / word.size).saturating_sub(2)..=block / word.size + 1;
            queries.extend(near.map(|add| append(word, Slice::NIL, add)));
        }
        // Go's thresholds have all been powers of two.
        for cap in (1..=13).flat_map(|power| (1 << power) - 1..=(1 << power) + 1) {
            queries.extend([1, cap, cap + 1].map(|add| append(word, Slice::full(cap), add)));
            queries.push(append(Elem::BYTE, Slice { len: cap / 2, cap }, cap));
        }
        // Only the far side of a limit can be tried: on the near side, Go runs out of memory.
        let beyond = arch.max_allocation(Release::NEWEST) + 1;
        for &elem in self.elems.iter().filter(|elem| elem.size > 2) {
            if let Ok(add) = usize::try_from(beyond.div_ceil(elem.size as u64)) {
                queries.push(append(elem, Slice::NIL, add));
            }
        }
        if let Ok(max_int) = usize::try_from(arch.max_int()) {
            let empty = Elem { size: 0, pointers: false };
            queries.extend([max_int - 1, max_int].map(|len| append(empty, Slice::full(len), 1)));
        }
        queries
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        super::pick(&mut self.rng, choices)
    }

    fn elem(&mut self, max_size: usize) -> Elem {
        self.pick(&Vec::from_iter(self.elems.iter().copied().filter(|elem| elem.size <= max_size)))
    }

    /// A count of elements. Each order of magnitude is as likely.
    fn count(&mut self, elem: Elem) -> usize {
        let bits = self.rng.u32(0..=(MAX_BYTES / elem.size.max(16)).ilog2());
        self.rng.usize(..=1 << bits)
    }

    fn slice(&mut self, cap: usize) -> Slice {
        Slice { len: if self.rng.bool() { cap } else { self.rng.usize(..=cap) }, cap }
    }

    fn append_to_any(&mut self, elem: Elem, cap: usize) -> Query {
        let start = self.slice(cap);
        let add = match self.rng.u8(..3) {
            0 => cap - start.len + self.rng.usize(..3),
            1 => self.rng.usize(..=2 * cap + 1),
            _ => self.count(elem),
        };
        append(elem, start, add)
    }

    fn heap_append(&mut self) -> Query {
        let elem = self.elem(usize::MAX);
        let cap = self.count(elem);
        self.append_to_any(elem, cap)
    }

    fn run(&mut self) -> Query {
        let elem = self.elem(40);
        let escape = self.pick(escapes_of(Op::Append));
        let start = match (escape, self.rng.usize(..12)) {
            (Escape::Heap | Escape::Local, cap @ 1..=3) => self.slice(cap),
            (Escape::MovedCapRead, len @ 1..=3) => Slice::full(len),
            _ => Slice::NIL,
        };
        let most = self.pick(&[3, 10, 40, 600]);
        let times = Some(self.rng.usize(..=most));
        Query { times, escape: Some(escape), ..append(elem, start, self.pick(&[1, 1, 2, 5])) }
    }

    /// A value for each key that `op` takes.
    fn library_call(&mut self, op: Op) -> Query {
        let takes = |key| keys_of(op).contains(&key);
        let mut query = if takes(Key::Elem) {
            self.heap_append()
        } else {
            // A Builder that rounds can be brought only to the size of a block.
            let block = self.pick(self.go.size_classes().rows()).size.into();
            let count = self.count(Elem::BYTE);
            let cap = self.pick(&[0, block, block, count]);
            Query { elem: None, pointers: None, ..self.append_to_any(Elem::BYTE, cap) }
        };
        if !takes(Key::Old) {
            query.old = None;
            query.add = None;
        }
        if takes(Key::Escape) {
            // A constant is written out in the program, so most are short.
            let near_the_buffer = self.rng.usize(31..=33);
            let long = query.len.unwrap_or(0) % 5000;
            query.len = Some(self.pick(&[0, long % 32, near_the_buffer, long]));
            query.escape = Some(self.pick(escapes_of(op)));
        } else if !takes(Key::Elem) && !takes(Key::Old) && self.rng.bool() {
            // Reading changes its course at and shortly before a power of two.
            query.len = Some((1 << self.rng.u32(9..12)) - self.pick(&[0, 1, 31, 32, 512]));
        }
        if takes(Key::Times) && self.rng.bool() {
            query.times = Some(self.rng.usize(..20));
        }
        Query { op, ..query }
    }
}
