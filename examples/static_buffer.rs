//! A static buffer for a slice that a Go program hands over whole, spare capacity included.

use std::sync::Mutex;

use gogrow::{go_capacity, go_capacity_max};

/// The Go side appends at most this many `float64` samples, in batches of any size.
const MAX_SAMPLES: usize = 1124;

/// Enough for every Go from 1.18 on, however the samples are batched.
const CAPACITY: usize = go_capacity_max!(elem = "float64", upto = MAX_SAMPLES, go = "1.18..");

static SAMPLES: Mutex<[f64; CAPACITY]> = Mutex::new([0.0; CAPACITY]);

fn main() {
    let at_once = go_capacity!(elem = "float64", add = MAX_SAMPLES);
    let one_by_one = go_capacity!(elem = "float64", times = MAX_SAMPLES);
    let after_make = go_capacity!(elem = "float64", old = MAX_SAMPLES - 1, add = 1);
    let buffer = SAMPLES.lock().unwrap();

    println!("Go's capacity for {MAX_SAMPLES} samples:");
    for (how, cap) in
        [("appended at once", at_once), ("one by one", one_by_one), ("one past a make", after_make)]
    {
        assert!(cap <= buffer.len());
        println!("  {how}: {cap}");
    }
    println!("The static buffer holds {}.", buffer.len());
}
