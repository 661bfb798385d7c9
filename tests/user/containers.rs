//! The containers, beyond what the random programs show.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::thread;

use fastrand::Rng;
use gogrow::slices::{CallBuffer, GoElem, GoSlice, GoVec, SyncGoSlice};
use gogrow::{Arch, Error, Escape, GoType, go_type};

use crate::support::go::Go;

#[test]
fn a_queue_ends_as_in_go() {
    let mut queue = GoSlice::<isize>::make(0, 10);
    for number in 0..200 {
        queue.push(number);
        if queue.len() == queue.cap() {
            queue = queue.slice(1..);
        }
    }
    assert_eq!((queue.len(), queue.cap()), (195, 288));
    assert!(queue.iter().eq(5..200));
}

#[test]
fn a_local_buffer_serves_once() {
    let mut queue = GoSlice::<isize, Go<25>>::nil();
    let mut buffer = CallBuffer::new(Escape::Local);
    let capacities = [0; 7].map(|number| {
        queue = buffer.append(&queue, &[number]).slice(1..);
        queue.cap()
    });
    assert_eq!(capacities, [3, 2, 1, 0, 0, 0, 0]);
}

#[test]
fn a_call_buffer_gives_the_recorded_capacities() {
    let rows = crate::support::cases::capacity_rows();
    let of_ints = |row: &&crate::support::cases::Row| {
        [("elem", "8"), ("pointers", "false"), ("arch", "amd64")]
            .iter()
            .all(|(key, value)| row.cell(key) == Some(value))
            && row.query().old.unwrap_or(0) == 0
            && row.cell("escape").is_some()
    };
    let mut checked = 0;
    for row in rows.iter().filter(of_ints) {
        let query = row.query();
        let mut slice = GoSlice::<i64>::nil();
        let mut buffer = CallBuffer::new(query.escape.unwrap());
        for _ in 0..query.times.unwrap() {
            slice = buffer.append(&slice, &vec![7; query.add.unwrap()]);
        }
        let slice = buffer.hand_off(slice);
        assert_eq!(slice.cap().to_string(), row.cell("1.27").unwrap(), "{query:?}");
        assert!(
            slice
                .slice(..slice.cap())
                .iter()
                .enumerate()
                .all(|(index, value)| (value == 7) == (index < slice.len()))
        );
        checked += 1;
    }
    assert!(checked > 10);
}

#[test]
fn only_the_heap_counts_as_allocated() {
    for (escape, after_hand_off) in
        [(Escape::Local, 0), (Escape::Moved, 8), (Escape::MovedCapRead, 8)]
    {
        let mut slice = GoVec::<i64>::nil();
        let mut buffer = CallBuffer::new(escape);
        buffer.push(&mut slice, 1);
        assert_eq!(slice.allocated_bytes(), 0);
        assert_eq!(buffer.hand_off(slice).allocated_bytes(), after_hand_off);
    }
}

#[test]
fn a_go_vec_has_a_vecs_elements_and_a_slices_capacity() {
    let mut rng = Rng::with_seed(15);
    let mut ours = GoVec::<String>::nil();
    let mut plain = Vec::new();
    let mut slice = GoSlice::<String>::nil();
    for round in 0..3000 {
        let value = round.to_string();
        let index = rng.usize(..=plain.len());
        match rng.u8(..12) {
            0 => assert_eq!(ours.pop(), plain.pop()),
            1 if index < plain.len() => assert_eq!(ours.remove(index), plain.remove(index)),
            2 => assert!(
                ours.drain(index..plain.len().min(index + 3))
                    .eq(plain.drain(index..plain.len().min(index + 3)))
            ),
            3 => {
                ours.insert(index, value.clone());
                plain.insert(index, value);
            }
            4 => {
                ours.resize(plain.len() + 3, value.clone());
                plain.resize(plain.len() + 3, value);
            }
            5 => ours = ours.clone(),
            _ => {
                ours.push(value.clone());
                plain.push(value);
            }
        }
        slice = match plain.get(slice.len()..) {
            Some(added) => slice.append(added),
            None => slice.slice(..plain.len()),
        };
        assert!(
            ours.last() == plain.last() && ours.len() == plain.len() && ours.cap() == slice.cap()
        );
    }
    assert_eq!(GoSlice::from(ours.clone()).cap(), ours.cap());
    assert_eq!(Vec::from(ours), plain);
}

#[test]
fn the_size_is_gos() {
    fn caps<T: GoElem>() -> usize {
        GoSlice::<T>::make(300, 300).append(&[T::zero()]).cap()
    }
    assert_eq!(
        [caps::<String>(), caps::<char>(), caps::<[u16; 4]>(), caps::<()>()],
        [591, 576, 608, 301]
    );
    assert_eq!(caps::<GoSlice<u8>>(), gogrow::go_capacity!(elem = "[][]byte", old = 300));
    assert_eq!([caps::<Rc<str>>(), caps::<Arc<str>>(), caps::<&str>()], [591; 3]);
    assert_eq!([caps::<Option<Rc<[u8; 99]>>>(), caps::<Option<Arc<Mutex<u8>>>>()], [607; 2]);
    assert_eq!(
        [caps::<Option<Rc<dyn Display>>>(), caps::<Option<Arc<dyn Any + Send>>>()],
        [591; 2]
    );
    assert_eq!([caps::<Option<Rc<str>>>(), caps::<Option<Rc<Box<dyn Fn()>>>>()], [607; 2]);
    assert_eq!(<(bool, i64, ())>::GO_TYPE, go_type!("struct{ a bool; b int64; c struct{} }"));
    assert_eq!(size_of::<GoSlice<String>>(), 4 * size_of::<usize>());
}

#[test]
fn text_converts_as_on_gos_heap() {
    let on_heap = |row: &&crate::support::cases::Row| {
        row.cell("escape").is_none_or(|escape| escape == "heap") && row.arch() == Arch::Amd64
    };
    let mut checked = 0;
    for row in crate::support::cases::capacity_rows().iter().filter(on_heap) {
        let len = row.query().len.unwrap_or(0);
        let (actual_len, cap) = match row.cell("op") {
            Some("[]byte(string)") => {
                Some(GoSlice::<u8>::from(&*"x".repeat(len))).map(|s| (s.len(), s.cap()))
            }
            Some("[]rune(string)") => {
                Some(GoVec::<char>::from(&*"é".repeat(len))).map(|s| (s.len(), s.cap()))
            }
            _ => continue,
        }
        .unwrap();
        assert_eq!((actual_len, &*cap.to_string()), (len, row.cell("1.27").unwrap()));
        checked += 1;
    }
    assert!(checked > 10 && !GoSlice::<u8>::from("").is_nil());
}

#[test]
fn a_write_is_one_append() {
    let mut formatted = GoSlice::<u8>::nil();
    let mut written = GoVec::<u8>::nil();
    let (a, b) = std::hint::black_box(("ten bytes,", "and 7.."));
    std::fmt::Write::write_fmt(&mut formatted, format_args!("{a}{b}")).unwrap();
    std::io::Write::write_fmt(&mut written, format_args!("{a}{b}")).unwrap();
    let expected = gogrow::go_capacity!(elem = "byte", add = 17);
    assert_eq!((formatted.cap(), written.cap()), (expected, expected));
    assert_eq!(formatted, *b"ten bytes,and 7..");
    std::io::copy(&mut &b"!"[..], &mut written).unwrap();
    assert_eq!(written, *b"ten bytes,and 7..!");
}

#[test]
fn json_keeps_nil_apart_and_gives_gos_capacity() {
    let text = "[null,[],[80,443]]";
    let lists: GoSlice<SyncGoSlice<isize, Go<20>>> = serde_json::from_str(text).unwrap();
    let shapes = Vec::from_iter(lists.iter().map(|list| (list.is_nil(), list.cap())));
    assert_eq!((shapes, lists.cap()), (vec![(true, 0), (false, 0), (false, 4)], 4));
    assert_eq!(lists.at(2).slice(..4), [80, 443, 0, 0]);
    assert_eq!(serde_json::to_string(&lists).unwrap(), text);
}

#[test]
fn slices_sort_and_their_iterators_skip_at_once() {
    let mut lists = [&[2][..], &[1, 5], &[], &[1]].map(GoSlice::<i8>::from);
    lists.sort();
    assert_eq!(format!("{lists:?}"), "[[], [1], [1, 5], [2]]");
    let most = isize::MAX as usize;
    let endless = GoSlice::<()>::make(most, most);
    assert_eq!((endless.iter().nth(most - 1), endless.iter().last()), (Some(()), Some(())));
}

#[test]
fn slices_compare_as_their_elements_do_wherever_they_differ() {
    let mut rng = Rng::with_seed(23);
    for _ in 0..300 {
        let [a, b] = [(); 2].map(|()| {
            let len = crate::support::random::pick(&mut rng, &[0, 8, 9, 100, 20_000]);
            let mut plain = vec![0.0f64; len];
            let slice = GoSlice::<f64>::make(0, len).slice(..len);
            let shared = SyncGoSlice::<f64>::make(len, len);
            if len > 0 && rng.bool() {
                let index = rng.usize(..len);
                plain[index] = crate::support::random::pick(&mut rng, &[-1.0, 1.0, f64::NAN]);
                slice.set(index, plain[index]);
                shared.set(index, plain[index]);
            }
            (plain, slice, shared)
        });
        let order = a.0.partial_cmp(&b.0);
        assert_eq!([a.1.partial_cmp(&b.1), a.2.partial_cmp(&b.2)], [order; 2]);
        assert_eq!([a.1 == b.1, a.2 == b.2, a.1 == b.0, a.2 == b.0], [a.0 == b.0; 4]);
    }
}

#[test]
fn a_try_gives_what_an_append_does_or_an_error() {
    let s = GoSlice::<i64>::make(300, 300);
    for longer in [s.try_append(&[7]), s.try_append_slice(&[7].into())].map(Result::unwrap) {
        assert_eq!((longer.len(), longer.cap(), longer.at(300)), (301, 608, 7));
    }
    assert!(s.slice(..1).try_append(&[9]).unwrap().ptr_eq(&s) && s.at(1) == 9);

    let most = isize::MAX as usize;
    let full = SyncGoSlice::<()>::make(most, most);
    assert!(matches!(full.try_append(&[()]), Err(Error::OutOfRange { .. })));
    assert!(matches!(full.try_append_slice(&full), Err(Error::OutOfRange { .. })));
}

#[test]
fn swap_remove_leaves_a_zero_value_and_the_capacity() {
    let mut numbers = GoVec::<i64>::from([1, 2, 3, 4]);
    assert_eq!([numbers.swap_remove(0), numbers.swap_remove(2)], [1, 3]);
    assert_eq!(GoSlice::from(numbers).slice(..4), [4, 2, 0, 0]);
}

#[test]
fn a_clone_of_an_iterator_goes_on_alone() {
    let mut first = GoSlice::<i64>::from([1, 2, 3]).into_iter();
    first.next();
    assert!(first.clone().eq([2, 3]) && first.len() == 2);
    assert!(format!("{first:?}").contains("[1, 2, 3]"));
}

#[test]
fn a_go_vec_leaves_in_its_array_what_go_does() {
    let mut numbers = GoVec::<i64>::from([1, 2, 3, 4, 5, 6]);
    numbers.truncate(4);
    numbers.remove(0);
    numbers.retain(|&number| number != 3);
    numbers.push(7);
    assert_eq!(GoSlice::from(numbers).slice(..6), [2, 4, 7, 0, 5, 6]);
}

#[test]
fn an_element_may_hold_slices_of_its_own_type() {
    #[derive(Clone, Debug, PartialEq, GoElem)]
    struct Node(SyncGoSlice<Node>);
    let tree = Node(SyncGoSlice::make(2, 2));
    tree.0.set(1, Node([Node::zero()].into()));
    assert_eq!(
        thread::spawn(move || format!("{:?}", tree.0)).join().unwrap(),
        "[Node([]), Node([Node([])])]"
    );
}

#[test]
fn elements_without_size_take_no_time() {
    let most = isize::MAX as usize;
    let mut full = GoSlice::<()>::make(most, most);
    assert!(matches!(full.try_push(()), Err(Error::OutOfRange { .. })));
    assert_eq!(full.copy_from(&full.slice(1..)), most - 1);
    assert_eq!(full.slice(..most / 2).append_slice(&full.slice(..9)).len(), most / 2 + 9);
}

#[test]
fn a_panic_names_the_bounds_and_the_callers_line() {
    static SEEN: Mutex<Vec<(u32, String)>> = Mutex::new(Vec::new());
    let earlier = std::panic::take_hook();
    let this_thread = thread::current().id();
    std::panic::set_hook(Box::new(move |info| match info.location() {
        Some(place) if thread::current().id() == this_thread && place.file() == file!() => {
            let message = info.to_string();
            SEEN.lock().unwrap().push((place.line(), message));
        }
        _ => earlier(info),
    }));
    macro_rules! check {
        ($call:expr, $message:literal) => {
            assert!(catch_unwind(AssertUnwindSafe(|| _ = $call)).is_err());
            let seen = SEEN.lock().unwrap().pop();
            let (line, message) = seen.expect("the panic is in another file");
            assert!(line == line!() && message.contains($message), "line {line}: {message}");
        };
    }
    let s = GoSlice::<i64>::make(2, 5);
    let most = isize::MAX as usize;
    check!(s.at(2), "index out of range [2] with length 2");
    check!(s.set(9, 0), "[9] with length 2");
    check!(s.slice(..6), "[:6] with capacity 5");
    check!(s.slice(..=usize::MAX), "with capacity 5");
    check!(s.slice(3..), "[3:2]");
    check!(s.slice3(0, 1, 6), "[::6] with capacity 5");
    check!(s.update(2, |_| ()), "[2] with length 2");
    check!(s.swap(0, 2), "[2] with length 2");
    check!(s.ptr_eq(&s.slice(..0)), "[0] with length 0");
    check!(GoVec::<i64>::nil().swap_remove(0), "[0] with length 0");
    check!(s.clone().delete(1..3), "[3:2]");
    let other = GoSlice::<i64>::from([1]);
    check!(s.with(|_| s.set(0, 1)), "replace the borrow with `at`, `set` or `update`");
    check!(s.update(0, |_| s.set(0, 1)), "compute the value first");
    check!(s.update(0, |_| s.update(1, |_| ())), "compute the value first");
    check!(s.update(0, |_| s.append(&[1])), "compute the value first");
    let shared = SyncGoSlice::<i64>::make(2, 5);
    check!(shared.update(0, |_| shared.set(0, 1)), "compute the value first");
    check!(shared.update(0, |_| shared.update(0, |_| ())), "compute the value first");
    check!(shared.update(0, |_| shared.swap(1, 1)), "compute the value first");
    check!(s.with(|_| s.clone().push(1)), "borrowed");
    check!(s.with(|_| s.append(&[1, 2])), "borrowed");
    check!(s.with(|_| s.append_slice(&other)), "borrowed");
    check!(s.with(|_| s.copy_from(&other)), "borrowed");
    check!(s.with(|_| s.with_mut(|_| ())), "borrowed");
    check!(s.with_mut(|_| s.at(0)), "borrowed");
    check!(s.with_mut(|_| s.iter().next()), "borrowed");
    check!(s.with_mut(|_| s.append(&[0; 9])), "borrowed");
    check!(s.with_mut(|_| other.append_slice(&s)), "borrowed");
    check!(s.with_mut(|_| other.cmp(&s)), "borrowed");
    check!(s.clone().insert_from_slice(3, &[1]), "[3:2]");
    check!(GoSlice::<i64>::make(3, 2), "length 3 is above the capacity 2");
    check!(GoVec::<i64>::make(0, 1 << 46), "out of range");
    check!(GoVec::<()>::make(most, most).push(()), "out of range");
    check!(GoSlice::<()>::make(most, most).append(&[()]), "out of range");
}

/// Runs a hook whenever it is cloned or dropped.
#[derive(Debug, PartialEq)]
struct Hooked(u8);

thread_local! {
    static HOOK: RefCell<Option<Box<dyn Fn()>>> = const { RefCell::new(None) };
}

fn run_hook() {
    if let Some(hook) = HOOK.take().filter(|_| !thread::panicking()) {
        hook();
        HOOK.set(Some(hook));
    }
}

impl Clone for Hooked {
    fn clone(&self) -> Self {
        run_hook();
        Self(self.0)
    }
}

impl Drop for Hooked {
    fn drop(&mut self) {
        run_hook();
    }
}

impl GoElem for Hooked {
    const GO_TYPE: GoType = go_type!("int");
    fn zero() -> Self {
        Self(0)
    }
}

macro_rules! hostile_elements {
    ($name:ident, $container:ident) => {
        #[test]
        fn $name() {
            type Slice = $container<Hooked>;
            let changes: [fn(&mut Slice); 15] = [
                |s| s.set(0, Hooked(9)),
                |s| drop(s.at(0)),
                |s| s.push(Hooked(9)),
                |s| s.extend((0..9).map(Hooked)),
                |s| s.extend_from_slice(&[Hooked(8), Hooked(9)]),
                |s| *s = s.append(&[Hooked(7), Hooked(8), Hooked(9)]),
                |s| *s = s.slice(..1).append_slice(s),
                |s| _ = s.slice(1..).copy_from(s),
                |s| s.update(1, |element| element.0 += 1),
                |s| s.swap(0, 1),
                |s| s.delete(..1),
                |s| s.go_clear(),
                |s| s.extend_from(&Slice::from([Hooked(8), Hooked(9)])),
                |s| _ = s.copy_from_slice(&[Hooked(8), Hooked(9)]),
                |s| s.insert_from_slice(1, &[Hooked(9)]),
            ];
            for (change, is_shared, mischief) in changes
                .into_iter()
                .flat_map(|change| (0..24).map(move |n| (change, n % 2 == 0, n / 2)))
            {
                let mut slice = Slice::from([1, 2, 3, 4, 5].map(Hooked)).slice(1..3);
                let other = if is_shared { slice.clone() } else { Slice::make(1, 1) };
                let calls = Cell::new(0);
                let watcher = other.clone();
                HOOK.set(Some(Box::new(move || match mischief {
                    0 => drop(other.at(0)),
                    1 => other.set(0, Hooked(6)),
                    _ => assert_ne!(calls.replace(calls.get() + 1), mischief - 2),
                })));
                let outcome = catch_unwind(AssertUnwindSafe(|| change(&mut slice)));
                HOOK.take();
                assert!(outcome.is_ok() || mischief != 0, "reading from a hook must work");

                let len = slice.len();
                slice.push(Hooked(42));
                assert_eq!(
                    (slice.at(len), slice.slice(..slice.cap()).to_vec().len()),
                    (Hooked(42), slice.cap())
                );
                watcher.set(0, Hooked(43));
            }
        }
    };
}

hostile_elements!(a_slice_outlives_what_its_elements_do, GoSlice);
hostile_elements!(a_sync_slice_outlives_what_its_elements_do, SyncGoSlice);

#[test]
fn a_borrow_allows_reads_and_refuses_writes() {
    let slice = SyncGoSlice::<i64>::from([1, 2, 3]);
    assert_eq!(slice.with(|items| items[0] + slice.slice(1..).at(0)), 3);
    assert!(catch_unwind(AssertUnwindSafe(|| slice.with(|_| slice.set(0, 9)))).is_err());
    assert_eq!(slice, [1, 2, 3]);

    let roomy = GoSlice::<i64>::make(2, 8);
    assert_eq!(roomy.with(|_| roomy.slice(..4).at(3)), 0);
    assert_eq!(roomy.with(|_| roomy.slice(..6).with(<[i64]>::to_vec)), [0; 6]);
}
