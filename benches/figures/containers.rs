//! The containers, beside Go's own slices and `Vec`.

use std::hint::black_box;
use std::process::Command;

use gogrow::slices::{GoSlice, GoVec, SyncGoSlice};

use crate::measure::{best_of, duration, header, output, seconds};
use crate::scratch::Scratch;

/// A pass handles this many elements, in as many slices as that takes.
const ELEMENTS: usize = 3_000_000;

/// Gives the seconds for `rounds` slices of `size`.
type Work = Option<fn(usize, usize) -> f64>;

/// The same code for each container. `$s` is a new one, or that of the round before with `once`.
macro_rules! each {
    ([$($container:ty),*] |$s:ident, $size:ident| $body:block) => {
        [$(Work::Some(|$size: usize, rounds: usize| seconds(|| {
            for _ in 0..rounds {
                let mut $s = <$container>::default();
                let $size = black_box($size);
                $body
                black_box(&$s);
            }
        }))),*]
    };
    (once [$($container:ty),*] |$s:ident, $size:ident| $body:block) => {
        [$(Work::Some(|$size: usize, rounds: usize| {
            #[allow(unused_mut)]
            let mut $s = <$container>::from(vec![0; $size]);
            seconds(|| for _ in 0..rounds {
                let $size = black_box($size);
                $body
                black_box(&$s);
            })
        })),*]
    };
}

fn running_sum(items: &mut [i64], size: usize) {
    for i in 1..size {
        items[i] += items[i - 1];
    }
}

/// The work's name in `containers.go`, its description, its sizes, and the work for each of
/// `GoSlice`, `SyncGoSlice`, `GoVec` and `Vec`.
fn table() -> Vec<(&'static str, &'static str, &'static [usize], Vec<Work>)> {
    let push = each!([GoSlice<i64>, SyncGoSlice<i64>, GoVec<i64>, Vec<i64>] |s, size| {
        for i in 0..size {
            s.push(i as i64);
        }
    });
    let append = each!([GoSlice<i64>, SyncGoSlice<i64>] |s, size| {
        for i in 0..size {
            s = s.append(&[i as i64]);
        }
    });
    let strings = each!([GoSlice<String>, SyncGoSlice<String>, GoVec<String>, Vec<String>] |s, size| {
        for _ in 0..size {
            s.push(String::new());
        }
    });
    let queue = each!([GoSlice<i64>, SyncGoSlice<i64>] |s, size| {
        s.extend_from_slice(&[0; 16]);
        for i in 0..size {
            s.push(i as i64);
            s.reslice(1..);
        }
    });
    let index = each!(once [GoSlice<i64>, SyncGoSlice<i64>] |s, size| {
        for i in 1..size {
            s.set(i, s.at(i) + s.at(i - 1));
        }
    });
    let lent = each!(once [GoSlice<i64>, SyncGoSlice<i64>] |s, size| { s.with_mut(|items| running_sum(items, size)) });
    let owned = each!(once [GoVec<i64>, Vec<i64>] |s, size| { running_sum(&mut s, size) });
    let bulk = each!([GoSlice<i64>, SyncGoSlice<i64>, GoVec<i64>, Vec<i64>] |s, size| {
        for _ in 0..size / 100 {
            s.extend_from_slice(black_box(&[0; 100]));
        }
    });
    vec![
        ("push", "`push` of `i64`", &[3, 20, 1000, 100_000], push.into()),
        ("strings", "`push` of empty strings", &[20, 1000], strings.into()),
        ("bulk", "`extend_from_slice` of 100", &[1000, 100_000], bulk.into()),
        ("queue", "`push`, then `reslice(1..)`", &[1000], queue.into()),
        ("append", "`s = s.append(&[x])`", &[20, 1000], append.into()),
        ("index", "`s[i] += s[i-1]`, with `at` and `set`", &[1000], index.into()),
        ("borrow", "the same on a borrow", &[1000], [lent, owned].concat()),
    ]
}

pub fn run() {
    let peer = Scratch::go_module();
    peer.write("containers.go", include_str!("containers.go"));
    output(peer.go().args(["build", "-o=peer"]));

    header(&["work", "elements", "Go 1.27", "`GoSlice`", "`SyncGoSlice`", "`GoVec`", "`Vec`"]);
    for (name, description, sizes, mut works) in table() {
        works.resize(4, None);
        for &size in sizes {
            let rounds = ELEMENTS / size;
            let best = best_of(3, 5, |contender| match works.get(contender) {
                Some(work) => {
                    work.map_or(f64::MAX, |work| best_of(7, 1, |_| work(size, rounds))[0])
                }
                None => {
                    let arguments = [name.to_owned(), size.to_string(), rounds.to_string()];
                    output(Command::new(peer.path("peer")).args(arguments)).trim().parse().unwrap()
                }
            });
            let each = |time: f64| duration(time / ELEMENTS as f64);
            let cell = |(work, &time): (&Work, &f64)| {
                work.map_or(String::new(), |_| format!("{} ({:.1}×)", each(time), best[4] / time))
            };
            let cells: Vec<String> = works.iter().zip(&best).map(cell).collect();
            println!("| {description} | {size} | {} | {} |", each(best[4]), cells.join(" | "));
        }
    }
}
