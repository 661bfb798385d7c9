//! The memory that the containers hold. It is measured on the process, so it runs in its own.

#![cfg(target_os = "linux")]

use gogrow::slices::GoSlice;

fn address_space() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmSize:")).unwrap();
    1024 * kilobytes.trim_end_matches("kB").trim().parse::<usize>().unwrap()
}

#[test]
fn memory_follows_gos_capacity_up_and_down() {
    const SLACK: usize = 1 << 20;
    let before = address_space();
    let mut slice = GoSlice::<i64>::make(1 << 23, 1 << 23);
    slice.push(1);
    assert!(address_space() - before < slice.cap() * 8 + SLACK);
    slice = slice.slice(slice.cap() - 1..slice.cap());
    slice.push(2);
    assert!(address_space() < before + SLACK);
}
