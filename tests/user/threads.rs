//! `SyncGoSlice` in programs that have no race in Go.

use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use gogrow::slices::{GoElem, SyncGoSlice};
use gogrow::{GoType, go_type};

#[test]
fn no_lock_is_held_while_elements_compare() {
    static BOTH_INSIDE: Barrier = Barrier::new(2);
    #[derive(Clone)]
    struct Meeting;
    impl GoElem for Meeting {
        const GO_TYPE: GoType = go_type!("int");
        fn zero() -> Self {
            Self
        }
    }
    impl PartialEq for Meeting {
        fn eq(&self, _: &Self) -> bool {
            BOTH_INSIDE.wait();
            true
        }
    }
    let nested = SyncGoSlice::<SyncGoSlice<Meeting>>::from([[Meeting].into()]);
    let (done, results) = std::sync::mpsc::channel();
    for _ in 0..2 {
        let ours = nested.clone();
        let theirs = nested.clone();
        let done = done.clone();
        thread::spawn(move || done.send(ours == theirs));
    }
    assert_eq!(results.recv_timeout(std::time::Duration::from_secs(60)), Ok(true));
}

#[test]
fn two_threads_can_use_each_others_slices() {
    let [a, b] = [1, 2].map(|value| SyncGoSlice::<i64>::make(0, 64).append(&[value; 8]));
    thread::scope(|scope| {
        for (ours, theirs) in [(&a, &b), (&b, &a)] {
            scope.spawn(move || {
                for _ in 0..20_000 {
                    assert_eq!(ours.append_slice(theirs).len(), 16);
                    assert_eq!(ours.slice(8..16).copy_from(theirs), 8);
                    assert_ne!(ours, theirs);
                }
            });
        }
    });
    assert_eq!(a.slice(..16).iter().sum::<i64>(), 24);
}

#[test]
fn updates_of_different_fields_all_arrive() {
    const ROUNDS: i64 = 50_000;
    let s = SyncGoSlice::<(i64, i64, i64)>::make(1, 1);
    let count = |write: &dyn Fn()| {
        for _ in 0..ROUNDS {
            write();
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| count(&|| s.update(0, |e| e.0 += 1)));
        scope.spawn(|| count(&|| s.update(0, |e| e.1 = s.at(0).1 + 1)));
        scope.spawn(|| count(&|| s.with_mut(|all| all[0].2 += 1)));
    });
    assert_eq!(s.at(0), (ROUNDS, ROUNDS, ROUNDS));
}

#[test]
fn an_overlapping_copy_never_shows_in_what_it_only_reads() {
    let s = SyncGoSlice::<i64>::from_iter(0..20);
    for (target, source, only_read) in [(s.slice(1..), s.clone(), 0), (s.clone(), s.slice(1..), 19)]
    {
        s.set(only_read, -1);
        let is_done = AtomicBool::new(false);
        thread::scope(|scope| {
            scope.spawn(|| {
                for round in 0..50_000 {
                    s.set(1, round);
                    s.set(18, round);
                    target.copy_from(&source);
                }
                is_done.store(true, Ordering::Relaxed);
            });
            while !is_done.load(Ordering::Relaxed) {
                assert_eq!(s.at(only_read), -1);
            }
        });
    }
}

/// Runs `work` in two threads, each with the slices the other way round. `work` gets a function that
/// waits for the other thread. The result has the messages of the panics.
fn crosswise(work: fn(&SyncGoSlice<i64>, &SyncGoSlice<i64>, &dyn Fn())) -> Vec<String> {
    let a = SyncGoSlice::from([1, 1]);
    let b = SyncGoSlice::from([1, 1]);
    let meeting = &Barrier::new(2);
    thread::scope(|scope| {
        let threads = [(&a, &b), (&b, &a)]
            .map(|(ours, theirs)| scope.spawn(move || work(ours, theirs, &|| _ = meeting.wait())));
        let panics = threads.into_iter().filter_map(|thread| thread.join().err());
        panics.map(|panic| *panic.downcast().unwrap()).collect()
    })
}

#[test]
fn an_update_lets_other_threads_read_all_and_write_the_rest() {
    let panics = crosswise(|ours, theirs, meet| {
        ours.update(0, |element| {
            meet();
            theirs.set(1, 5);
            *element += theirs.at(0);
            meet();
        });
        assert_eq!(*ours, [2, 5]);
    });
    assert_eq!(panics, [""; 0]);
}

#[test]
fn closures_that_wait_for_each_other_panic_and_do_not_hang() {
    let in_updates = crosswise(|ours, theirs, meet| {
        ours.update(0, |_| {
            meet();
            theirs.update(0, |_| ());
        });
    });
    let in_borrows = crosswise(|ours, theirs, meet| {
        ours.with(|_| {
            meet();
            theirs.at(0);
        });
    });
    for panics in [in_updates, in_borrows] {
        assert!(panics.len() == 1 && panics[0].contains("would deadlock"), "{panics:?}");
    }
}

#[test]
fn closures_that_wait_in_one_direction_only_never_panic() {
    let grid = SyncGoSlice::<SyncGoSlice<i64>>::from([[0].into()]);
    let row = grid.at(0);
    thread::scope(|scope| {
        for thread in 0..4 {
            let grid = &grid;
            let row = &row;
            scope.spawn(move || {
                for _ in 0..10_000 {
                    if thread % 2 == 0 {
                        grid.update(0, |row| row.update(0, |cell| *cell += 1));
                    } else {
                        row.update(0, |cell| *cell += grid.at(0).len() as i64);
                    }
                }
            });
        }
    });
    assert_eq!(row, [40_000]);
}
