//! Whole programs in Go, beside their ports. Each runs in a process of its own, for its peak memory.

mod btree;
mod programs;

use std::hint::black_box;
use std::process::Command;

use btree::btree;
use programs::{distance, graph, heap, search, sort, splices, split, table};

use crate::measure::{best_of, duration, header, output, seconds};
use crate::scratch::Scratch;

type Port = fn(usize) -> usize;

/// The name in `ports.go`, what it does, its usual size, and its ports without and with borrows.
const PROGRAMS: [(&str, &str, usize, [Port; 2]); 9] = [
    ("table", "a table of rows", 5000, [table::<false>, table::<true>]),
    ("sort", "a merge sort", 50_000, [sort::<false>, sort::<true>]),
    ("graph", "a graph with a queue", 20_000, [graph::<false>, graph::<true>]),
    ("search", "a search that forks its path", 30_000, [search, search]),
    ("splices", "splices in a list of structs", 100_000, [splices, splices]),
    ("split", "splitting bytes", 500_000, [split::<false>, split::<true>]),
    ("heap", "a binary heap", 50_000, [heap::<false>, heap::<true>]),
    ("distance", "an edit distance", 2000, [distance::<false>, distance::<true>]),
    ("btree", "a B-tree", 30_000, [btree::<false>, btree::<true>]),
];

const ROUNDS: &str = "5";

/// What `ports.go` does, for the arguments `NAME SIZE ROUNDS PORT`.
pub fn run_one(arguments: &[String]) {
    let (.., ports) = PROGRAMS.iter().find(|(name, ..)| *name == arguments[0]).unwrap();
    let [size, rounds, port] = [1, 2, 3].map(|index| arguments[index].parse().unwrap());
    let mut digest = 0;
    let best = best_of(rounds, 1, |_| seconds(|| digest = ports[port](black_box(size))))[0];
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    println!("{} {best} {peak}", digest as isize);
}

pub fn run() {
    let peer = Scratch::go_module();
    peer.write("ports.go", include_str!("../ports.go"));
    output(peer.go().args(["build", "-o=peer"]));

    for scale in [1, 10] {
        let title = if scale == 1 { "program" } else { "at ten times the size" };
        header(&[title, "Go 1.27", "line by line", "with borrows", "peak memory"]);
        let mut products = [1.0, 1.0];
        for (name, description, size, _) in PROGRAMS {
            let mut digests = Vec::new();
            let mut peaks = [0.0f64; 3];
            let best = best_of(3, 3, |contender| {
                let arguments = [name, &(size * scale).to_string(), ROUNDS, &contender.to_string()];
                let printed = match contender {
                    2 => output(Command::new(peer.path("peer")).args(arguments)),
                    _ => output(
                        Command::new(std::env::current_exe().unwrap())
                            .arg("--port")
                            .args(arguments),
                    ),
                };
                let [digest, time, peak] = Vec::from_iter(printed.split_whitespace())[..] else {
                    panic!("{printed}")
                };
                digests.push(digest.to_owned());
                peaks[contender] = peaks[contender].max(peak.parse().unwrap());
                time.parse().unwrap()
            });
            assert!(digests.iter().all(|digest| *digest == digests[0]), "{name}: {digests:?}");
            let plain = best[0] / best[2];
            let borrowing = best[1] / best[2];
            products = [products[0] * plain, products[1] * borrowing];
            let go = duration(best[2]);
            let memory = peaks[0] / peaks[2];
            println!("| {description} | {go} | {plain:.2}× | {borrowing:.2}× | {memory:.2}× |");
        }
        let [plain, borrowing] =
            products.map(|product: f64| product.powf(1.0 / PROGRAMS.len() as f64));
        println!("| geometric mean | | {plain:.2}× | {borrowing:.2}× | |\n");
    }
}
