//! Library calls, beyond their recorded capacities.

use fastrand::Rng;
use gogrow::{Arch, Call, DEFAULT, Elem, Error, Escape, Op, Release, Slice};

use crate::support::random;

#[test]
fn only_a_write_changes_the_length() {
    let slice = Slice { len: 5, cap: 8 };
    assert_eq!(DEFAULT.slices_grow(Elem::BYTE, slice, 10).unwrap().len, 5);
    assert_eq!(DEFAULT.builder_grow(slice, 10).unwrap().len, 5);
    assert_eq!(DEFAULT.buffer_grow(slice, 10).unwrap().len, 5);
    assert_eq!(DEFAULT.buffer_write(slice, 10).unwrap().len, 15);
}

#[test]
fn a_release_without_the_call_is_an_error() {
    let (release, op) = (Release::Go1_20, Op::SlicesClone);
    let error = gogrow::runtime(release, Arch::Amd64).slices_clone(Elem::BYTE, 1).unwrap_err();
    assert_eq!(error, Error::Unavailable { op, release });
    assert!(error.to_string().contains("1.21"));
    assert!(gogrow::runtime(Release::Go1_9, Arch::Amd64).builder_grow(Slice::NIL, 0).is_err());
}

#[test]
fn any_call_gives_enough_room_or_an_error() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..20_000 {
        let go = random::runtime(&mut rng);
        let (elem, slice) = (random::elem(&mut rng, go, 64), random::slice(&mut rng, 64));
        let (count, escape) =
            (random::number(&mut rng, 64), random::pick(&mut rng, &[Escape::Heap, Escape::Local]));
        let with_slice = slice.len.saturating_add(count);
        for (call, need) in [
            (Call::SlicesGrow(elem, slice, count), with_slice),
            (Call::SlicesClone(elem, count), count),
            (Call::StringToBytes(count, escape), count),
            (Call::StringToRunes(count, escape), count),
            (Call::BuilderGrow(slice, count), with_slice),
            (Call::BufferWrite(slice, count), with_slice),
        ] {
            match go.call(call) {
                Ok(end) => assert!(
                    (need as u64..=go.arch().max_int()).contains(&(end.cap as u64)),
                    "{call:?}"
                ),
                Err(error) => {
                    assert!(matches!(error, Error::OutOfRange { .. } | Error::Unavailable { .. }))
                }
            }
        }
    }
}
