//! Timing, and rows of Markdown.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// The best time of each contender. They take turns, so that a busy moment hits all alike.
pub fn best_of(rounds: usize, contenders: usize, mut time: impl FnMut(usize) -> f64) -> Vec<f64> {
    let mut best = vec![f64::MAX; contenders];
    for _ in 0..rounds {
        for (index, best) in best.iter_mut().enumerate() {
            *best = best.min(time(index));
        }
    }
    best
}

/// Runs a command that must succeed, and gives what it prints.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.1} ns", seconds * 1e9),
        1e-6..1e-3 => format!("{:.1} µs", seconds * 1e6),
        1e-3..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
