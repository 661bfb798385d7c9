//! `append` at run time, beside Go's runtime and a hand port.

use std::hint::black_box;
use std::process::Command;

use fastrand::Rng;
use gogrow::{Arch, Elem, Release, Runtime, Slice};

use crate::hand_port;
use crate::measure::{best_of, duration, header, output, seconds};
use crate::scratch::{Scratch, goroot};

const GO: Runtime = gogrow::runtime(Release::Go1_27, Arch::Amd64);
const INPUTS: usize = 65_536;
const SIZES: [usize; 16] = [1, 2, 3, 4, 8, 8, 12, 16, 24, 32, 40, 48, 64, 100, 128, 200];
const FIXED: Elem = Elem { size: 24, pointers: false };

type Input = (Elem, Slice, usize);
type Pass = fn(&[Input]) -> usize;

/// Full slices of up to 2^`bits` elements. Each order of magnitude is as likely, and half of the
/// appends add one element.
fn inputs(bits: u32) -> Vec<Input> {
    let mut rng = Rng::with_seed(bits.into());
    let input = |_| {
        let size = SIZES[rng.usize(..SIZES.len())];
        let cap = (rng.f64() * f64::from(bits)).exp2() as usize - 1;
        let add = if rng.bool() { 1 } else { rng.usize(1..=2 * cap + 4) };
        (Elem { size, pointers: size % 8 == 0 && rng.bool() }, Slice::full(cap), add)
    };
    (0..INPUTS).map(input).collect()
}

#[inline(always)]
fn sum<const IS_FIXED: bool>(
    inputs: &[Input],
    grow: impl Fn(Elem, Slice, usize) -> usize,
) -> usize {
    let mut sum = 0;
    for &(elem, slice, add) in inputs {
        sum += grow(if IS_FIXED { FIXED } else { elem }, slice, add);
    }
    sum
}

#[inline(never)]
fn with_gogrow<const IS_FIXED: bool>(inputs: &[Input]) -> usize {
    sum::<IS_FIXED>(inputs, |elem, slice, add| GO.append(elem, slice, add).unwrap().cap)
}

#[inline(never)]
fn with_hand_port<const IS_FIXED: bool>(inputs: &[Input]) -> usize {
    sum::<IS_FIXED>(inputs, hand_port::grow)
}

pub fn run() {
    let (peer, root) = (Scratch::empty(), goroot());
    peer.write("go.mod", "module peer\ngo 1.27\n");
    peer.write("peer.go", include_str!("peer.go"));
    let mut build = Command::new(root.join("bin/go"));
    output(
        build
            .args(["build", "-ldflags=-checklinkname=0"])
            .env("GOROOT", &root)
            .current_dir(peer.path("")),
    );

    header(&["elements", "old capacity", "gogrow", "Go 1.27", "hand port"]);
    for bits in [16, 10, 24] {
        let inputs = inputs(bits);
        let line = |(elem, slice, add): &Input| {
            format!("{} {} {} {} {add}\n", elem.size, elem.pointers, slice.len, slice.cap)
        };
        peer.write("inputs", &inputs.iter().map(line).collect::<String>());

        let modes: [(&str, [Pass; 2]); 2] = [
            ("mixed", [with_gogrow::<false>, with_hand_port::<false>]),
            ("fixed", [with_gogrow::<true>, with_hand_port::<true>]),
        ];
        for (mode, passes) in modes {
            let expected = passes[0](&inputs);
            assert_eq!(passes[1](&inputs), expected);
            let best = best_of(5, 3, |contender| match passes.get(contender) {
                Some(pass) => best_of(100, 1, |_| seconds(|| pass(black_box(&inputs))))[0],
                None => {
                    let printed =
                        output(Command::new(peer.path("peer")).arg(peer.path("inputs")).arg(mode));
                    let (sum, time) = printed.trim().split_once(' ').unwrap();
                    assert_eq!(sum.parse(), Ok(expected));
                    time.parse().unwrap()
                }
            });
            let each = |time: f64| duration(time / INPUTS as f64);
            let beside = |time: f64| format!("{} ({:.1}×)", each(time), time / best[0]);
            println!(
                "| {mode} | below 2^{bits} | {} | {} | {} |",
                each(best[0]),
                beside(best[2]),
                beside(best[1])
            );
        }
    }
}
