//! The programs in `ports.go`, line by line. With `BORROWS`, their hot loops borrow the elements.

use std::rc::Rc;

use gogrow::slices::{GoElem, GoSlice};

pub type Ints = GoSlice<usize>;

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, n: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.0 >> 33) * n as u64) >> 31) as usize
    }
}

pub fn mix(digest: usize, value: usize) -> usize {
    digest.wrapping_mul(31).wrapping_add(value)
}

pub fn table<const BORROWS: bool>(size: usize) -> usize {
    let mut r = Random(1);
    let mut digest = 0;
    let mut rows = GoSlice::<Ints>::make(0, 0);
    for i in 0..size {
        rows.push(Ints::nil());
        if BORROWS && i > 0 {
            rows.with_mut(|rows| {
                let [.., above, row] = rows else { unreachable!() };
                above.with(|above| row.extend(above.iter().map(|cell| r.below(100) + cell / 2)));
            });
            continue;
        }
        for j in 0..40 {
            let mut cell = r.below(100);
            if i > 0 {
                cell += rows.at(i - 1).at(j) / 2;
            }
            rows.update(i, |row| row.push(cell));
        }
    }
    let sums = Ints::make(40, 40);
    for row in &rows {
        if BORROWS {
            sums.with_mut(|sums| {
                row.with(|row| sums.iter_mut().zip(row).for_each(|(sum, cell)| *sum += cell))
            });
        } else {
            for (j, cell) in row.iter().enumerate() {
                sums.set(j, sums.at(j) + cell);
            }
        }
        digest = mix(digest, row.cap());
    }
    for sum in &sums {
        digest = mix(digest, sum);
    }
    digest
}

fn merge_sort<const BORROWS: bool>(s: Ints) -> Ints {
    if s.len() <= 1 {
        return s;
    }
    let mut left = merge_sort::<BORROWS>(s.slice(..s.len() / 2));
    let mut right = merge_sort::<BORROWS>(s.slice(s.len() / 2..));
    let mut merged = Ints::make(0, 0);
    if BORROWS {
        let mut i = 0;
        let mut j = 0;
        left.with(|left| {
            right.with(|right| {
                while i < left.len() && j < right.len() {
                    let takes_left = left[i] <= right[j];
                    merged.push(if takes_left { left[i] } else { right[j] });
                    (i, j) = (i + usize::from(takes_left), j + usize::from(!takes_left));
                }
            })
        });
        left.reslice(i..);
        right.reslice(j..);
    }
    while !left.is_empty() && !right.is_empty() {
        if left.at(0) <= right.at(0) {
            merged.push(left.at(0));
            left.reslice(1..);
        } else {
            merged.push(right.at(0));
            right.reslice(1..);
        }
    }
    merged.extend_from(&left);
    merged.append_slice(&right)
}

pub fn sort<const BORROWS: bool>(size: usize) -> usize {
    let mut r = Random(2);
    let numbers = Ints::make(size, size);
    for i in 0..numbers.len() {
        numbers.set(i, r.below(1000000));
    }
    let sorted = merge_sort::<BORROWS>(numbers);
    let mut digest = sorted.cap();
    for number in &sorted {
        digest = mix(digest, number);
    }
    digest
}

pub fn graph<const BORROWS: bool>(size: usize) -> usize {
    let mut r = Random(3);
    let mut digest = 0;
    let edges = GoSlice::<Ints>::make(size, size);
    for _ in 0..6 * size {
        let a = r.below(size);
        let b = r.below(size);
        if BORROWS {
            edges.with_mut(|edges| {
                edges[a].push(b);
                edges[b].push(a);
            });
        } else {
            edges.update(a, |list| list.push(b));
            edges.update(b, |list| list.push(a));
        }
    }
    for start in 0..4 {
        let distance = Ints::make(size, size);
        distance.set(start, 1);
        let mut queue = Ints::from([start]);
        while !queue.is_empty() {
            let node = queue.at(0);
            queue.reslice(1..);
            if BORROWS {
                let mut visit = |list: &[usize], distance: &mut [usize]| {
                    for &next in list {
                        if distance[next] == 0 {
                            distance[next] = distance[node] + 1;
                            queue.push(next);
                        }
                    }
                };
                distance.with_mut(|distance| {
                    edges.with(|edges| edges[node].with(|list| visit(list, distance)))
                });
            } else {
                for next in edges.at(node) {
                    if distance.at(next) == 0 {
                        distance.set(next, distance.at(node) + 1);
                        queue.push(next);
                    }
                }
            }
            digest = mix(digest, distance.at(node) + edges.at(node).cap());
        }
    }
    digest
}

fn extend(path: Ints, left: usize, found: &mut GoSlice<Ints>) {
    if left == 0 {
        found.push(path);
        return;
    }
    for step in 1..=left.min(3) {
        extend(path.slice3(0, path.len(), path.len()).append(&[step]), left - step, found);
    }
}

/// It has no loop that a borrow would help.
pub fn search(size: usize) -> usize {
    let mut found = GoSlice::make(0, 0);
    let mut digest = 0;
    while found.len() < size {
        extend(Ints::nil(), 14, &mut found);
    }
    for path in &found {
        digest = mix(digest, path.cap() + path.at(path.len() - 1));
    }
    digest
}

#[derive(Clone, GoElem)]
struct Edit {
    kind: usize,
    text: Rc<str>,
}

/// It has no loop that a borrow would help.
pub fn splices(size: usize) -> usize {
    let mut r = Random(4);
    let mut digest = 0;
    let words = GoSlice::<Rc<str>>::from(["alpha", "beta", "gamma", "delta"].map(Rc::from));
    let mut list = GoSlice::<Edit>::make(0, 0);
    for i in 0..size {
        let at = r.below(list.len() + 1);
        if list.len() < 200 || at == list.len() || i % 3 == 0 {
            list.push(Edit::zero());
            list.slice(at + 1..).copy_from(&list.slice(at..));
            list.set(at, Edit { kind: i, text: words.at(i % 4) });
        } else if i % 3 == 1 {
            list = list.slice(..at).append_slice(&list.slice(at + 1..));
        } else {
            list.update(at, |entry| entry.kind += entry.text.len());
        }
        if list.len() > 400 {
            list = list.slice3(0, 100, 100).append_slice(&list.slice(300..));
        }
    }
    for entry in &list {
        digest = mix(digest, entry.kind + entry.text.len());
    }
    mix(digest, list.cap())
}

pub fn split<const BORROWS: bool>(size: usize) -> usize {
    let mut r = Random(5);
    let mut text = GoSlice::<u8>::make(0, 0);
    for _ in 0..size {
        text.push(b"etaoin "[r.below(7)]);
    }
    let mut words = GoSlice::<GoSlice<u8>>::make(0, 0);
    let mut start = 0;
    let mut cut_at = |i| {
        words.push(text.slice(start..i));
        start = i + 1;
    };
    if BORROWS {
        text.with(|bytes| (0..bytes.len()).filter(|&i| bytes[i] == b' ').for_each(cut_at));
    } else {
        for i in 0..text.len() {
            if text.at(i) == b' ' {
                cut_at(i);
            }
        }
    }
    let mut joined = GoSlice::<u8>::make(0, 0);
    let mut join = |word: &GoSlice<u8>| {
        if word.len() > 3 {
            joined.extend_from(word);
            joined.push(b',');
        }
    };
    if BORROWS {
        words.with(|words| words.iter().for_each(join));
    } else {
        for word in &words {
            join(&word);
        }
    }
    mix(mix(words.cap(), joined.len()), joined.cap())
}

/// The same loop on a `GoSlice` and on a borrow, given how each reads an element.
macro_rules! sift_down {
    ($h:ident, $at:expr) => {{
        let mut i = 0;
        while 2 * i + 1 < $h.len() {
            let mut child = 2 * i + 1;
            if child + 1 < $h.len() && $at(&$h, child + 1) < $at(&$h, child) {
                child += 1;
            }
            if $at(&$h, i) <= $at(&$h, child) {
                break;
            }
            $h.swap(i, child);
            i = child;
        }
    }};
}

pub fn heap<const BORROWS: bool>(size: usize) -> usize {
    let mut r = Random(6);
    let mut digest = 0;
    let mut h = Ints::make(0, 0);
    for _ in 0..size {
        h.push(r.below(1000000));
        let mut i = h.len() - 1;
        while i > 0 && h.at(i) < h.at((i - 1) / 2) {
            h.swap(i, (i - 1) / 2);
            i = (i - 1) / 2;
        }
    }
    while !h.is_empty() {
        digest = mix(digest, h.at(0));
        h.set(0, h.at(h.len() - 1));
        h.reslice(..h.len() - 1);
        if BORROWS {
            h.with_mut(|h| sift_down!(h, |h: &[usize], i: usize| h[i]));
        } else {
            sift_down!(h, Ints::at);
        }
    }
    mix(digest, h.cap())
}

pub fn distance<const BORROWS: bool>(size: usize) -> usize {
    let mut r = Random(7);
    let a = GoSlice::<u8>::make(size, size);
    let b = GoSlice::<u8>::make(1000, 1000);
    for text in [&a, &b] {
        for i in 0..text.len() {
            text.set(i, r.below(4) as u8);
        }
    }
    let mut above = Ints::make(b.len() + 1, b.len() + 1);
    let mut row = Ints::make(b.len() + 1, b.len() + 1);
    for j in 0..above.len() {
        above.set(j, j);
    }
    for i in 0..a.len() {
        row.set(0, i + 1);
        if BORROWS {
            let letter = a.at(i);
            let fill = |b: &[u8], above: &[usize], row: &mut [usize]| {
                for j in 0..b.len() {
                    let cost = usize::from(letter != b[j]);
                    row[j + 1] = (above[j] + cost).min(above[j + 1] + 1).min(row[j] + 1);
                }
            };
            b.with(|b| above.with(|above| row.with_mut(|row| fill(b, above, row))));
        } else {
            for j in 0..b.len() {
                let cost = usize::from(a.at(i) != b.at(j));
                row.set(j + 1, (above.at(j) + cost).min(above.at(j + 1) + 1).min(row.at(j) + 1));
            }
        }
        (above, row) = (row, above);
    }
    above.at(b.len())
}
