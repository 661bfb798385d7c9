//! `append` at run time, beside Go's runtime and a hand port.

use std::hint::black_box;
use std::process::Command;

use fastrand::Rng;
use gogrow::{Arch, Elem, Release, Runtime, Slice};

use crate::growths::{self, Growth};
use crate::hand_port;
use crate::measure::{best_of, duration, header, output, seconds};
use crate::scratch::Scratch;

const GO: Runtime = gogrow::runtime(Release::Go1_27, Arch::Amd64);
const RANDOM_INPUTS: usize = 200_000;
const SIZES: [u32; 16] = [1, 2, 3, 4, 8, 8, 12, 16, 24, 32, 40, 48, 64, 100, 128, 200];

/// Appends to full slices, half of them of one element.
fn random(seed: u64, cap: fn(&mut Rng) -> u32) -> Vec<Growth> {
    let mut rng = Rng::with_seed(seed);
    let input = |_| {
        let size = SIZES[rng.usize(..SIZES.len())];
        let cap = cap(&mut rng);
        let add = if rng.bool() { 1 } else { rng.u32(1..=2 * cap + 4) };
        Growth { size, len: cap, cap, add, pointers: size % 8 == 0 && rng.bool() }
    };
    (0..RANDOM_INPUTS).map(input).collect()
}

#[inline(always)]
fn sum(inputs: &[Growth], grow: impl Fn(Elem, Slice, usize) -> usize) -> usize {
    let mut sum = 0;
    for &Growth { size, len, cap, add, pointers } in inputs {
        let slice = Slice { len: len as usize, cap: cap as usize };
        sum += grow(Elem { size: size as usize, pointers }, slice, add as usize);
    }
    sum
}

#[inline(never)]
fn with_gogrow(inputs: &[Growth]) -> usize {
    sum(inputs, |elem, slice, add| GO.append(elem, slice, add).unwrap().cap)
}

#[inline(never)]
fn with_hand_port(inputs: &[Growth]) -> usize {
    sum(inputs, hand_port::grow)
}

pub fn run() {
    let peer = Scratch::go_module();
    peer.write("peer.go", include_str!("peer.go"));
    output(peer.go().args(["build", "-ldflags=-checklinkname=0", "-o=peer"]));

    let mut sets = growths::record();
    sets.extend([
        ("random, each capacity up to 200,000 as likely", random(1, |rng| rng.u32(..=200_000))),
        (
            "random, each magnitude up to 200,000 as likely",
            random(2, |rng| 200_000f64.powf(rng.f64()) as u32 - 1),
        ),
        (
            "random, each magnitude up to 1,000 as likely",
            random(3, |rng| 1000f64.powf(rng.f64()) as u32 - 1),
        ),
    ]);
    header(&["growths", "count", "gogrow", "Go 1.27", "hand port"]);
    for (name, inputs) in sets {
        let line = |Growth { size, len, cap, add, pointers }: &Growth| {
            format!("{size} {len} {cap} {add} {pointers}\n")
        };
        peer.write("inputs", &inputs.iter().map(line).collect::<String>());
        let passes = [with_gogrow, with_hand_port];
        let expected = with_gogrow(&inputs);
        assert_eq!(with_hand_port(&inputs), expected);
        let best = best_of(3, 3, |contender| match passes.get(contender) {
            Some(pass) => best_of(40, 1, |_| seconds(|| pass(black_box(&inputs))))[0],
            None => {
                let printed = output(Command::new(peer.path("peer")).arg(peer.path("inputs")));
                let (sum, time) = printed.trim().split_once(' ').unwrap();
                assert_eq!(sum.parse(), Ok(expected));
                time.parse().unwrap()
            }
        });
        let each = |time: f64| duration(time / inputs.len() as f64);
        let beside = |time: f64| format!("{} ({:.1}×)", each(time), time / best[0]);
        println!(
            "| {name} | {} | {} | {} | {} |",
            inputs.len(),
            each(best[0]),
            beside(best[2]),
            beside(best[1])
        );
    }
}
