//! The memory that the containers hold. It is measured on the process, so it runs in its own.

#![cfg(target_os = "linux")]

use gogrow::slices::{GoSlice, GoVec, SyncGoSlice};

fn address_space() -> usize {
    bytes_of("VmSize:")
}

fn bytes_of(figure: &str) -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(figure)).unwrap();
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

    // One test, because a second thread would change the figures.
    const HUGE: usize = 2_000_000_000;
    let resident = bytes_of("VmRSS:");
    let peak = bytes_of("VmHWM:");
    let bytes = GoSlice::<u8>::make(HUGE, HUGE);
    let owned = GoVec::<u8>::make(HUGE, HUGE);
    let strings = GoSlice::<String>::make(HUGE / 24, HUGE / 24);
    bytes.set(HUGE - 1, 7);
    strings.set(9, "nine".into());
    assert_eq!((bytes.with(|all| all[HUGE - 1]), owned[HUGE - 1]), (7, 0));
    assert_eq!(strings.at(HUGE / 24 - 1), "");
    strings.swap(9, 1);
    let far_end = strings.slice(HUGE / 24 - 20..);
    assert_eq!(far_end.with(<[String]>::len), 20);
    assert_eq!(GoSlice::nil().append_slice(&far_end), far_end.to_vec());
    assert!(strings != GoSlice::make(HUGE / 24, HUGE / 24) && strings > far_end);

    let shared = SyncGoSlice::<u8>::make(0, HUGE).slice(..HUGE);
    shared.set(HUGE - 1, 7);
    shared.set(1, 7);
    assert!(shared != SyncGoSlice::make(HUGE, HUGE) && shared != [0]);
    assert!(bytes_of("VmRSS:") < resident + 8 * SLACK);
    assert!(bytes_of("VmHWM:") < peak.max(resident) + 8 * SLACK);
}
