//! One append on the heap, and its steps.

use fastrand::Rng;
use gogrow::Release::{Go1_15, Go1_17, Go1_18, Go1_21, Go1_22};
use gogrow::{Arch, Branch, Contents, DEFAULT, Elem, Error, Limit, Release, Runtime, Slice};

use crate::support::{model, random};

const INT: Elem = Elem { size: 8, pointers: false };

fn cap(release: Release, elem: Elem, old: usize, add: usize) -> usize {
    gogrow::runtime(release, Arch::Amd64).append(elem, Slice::full(old), add).unwrap().cap
}

#[test]
fn well_known_examples() {
    for &release in Release::ALL {
        assert_eq!((cap(release, INT, 2, 3), cap(release, INT, 0, 5)), (6, 6));
    }
    assert_eq!((cap(Go1_17, INT, 897, 100), cap(Go1_17, INT, 1024, 100)), (2048, 1280));
    assert_eq!((cap(Go1_18, INT, 897, 100), cap(Go1_18, INT, 1024, 100)), (1360, 1536));
    assert_eq!((cap(Go1_17, Elem::BYTE, 1000, 1), cap(Go1_17, Elem::BYTE, 1100, 1)), (2048, 1408));
    let go = gogrow::runtime(Go1_18, Arch::Amd64);
    let wanted =
        [256, 512, 1024, 2048, 4096].map(|old| go.next_slice_cap(Slice::full(old), 1).unwrap());
    assert_eq!(wanted, [512, 832, 1472, 2752, 5312]);
}

#[test]
fn it_works_in_a_const() {
    const GROWN: Result<Slice, Error> = DEFAULT.append(INT, Slice { len: 300, cap: 300 }, 1);
    assert_eq!(GROWN, Ok(Slice { len: 301, cap: 608 }));
}

#[test]
fn growslice_names_its_branch() {
    let branch = |go: Runtime, elem, len, cap, add| {
        go.growslice(elem, Slice { len, cap }, add).unwrap().branch
    };
    assert_eq!(branch(DEFAULT, INT, 1, 2, 1), Branch::Fits);
    assert_eq!(branch(DEFAULT, Elem { size: 0, pointers: false }, 2, 2, 1), Branch::ZeroSize);
    assert_eq!(branch(DEFAULT, INT, 2, 2, 3), Branch::Needed);
    assert_eq!(branch(DEFAULT, INT, 255, 255, 1), Branch::Doubled);
    assert_eq!(branch(DEFAULT, INT, 256, 256, 1), Branch::Stepped);
    assert_eq!(branch(gogrow::runtime(Go1_15, Arch::Amd64), INT, 0, 2000, 2001), Branch::Doubled);
    assert_eq!(
        branch(DEFAULT.with_arch(Arch::I386), Elem::BYTE, 1 << 30, 1 << 30, 1),
        Branch::Overflowed
    );
}

#[test]
fn bad_input_is_an_error() {
    let too_long = Slice { len: 5, cap: 3 };
    assert_eq!(DEFAULT.append(INT, too_long, 0), Err(Error::LenAboveCap(too_long)));
    assert_eq!(DEFAULT.next_slice_cap(too_long, 1), Err(Error::LenAboveCap(too_long)));
    let odd = Elem { size: 12, pointers: true };
    assert_eq!(
        DEFAULT.append(odd, Slice::NIL, 0),
        Err(Error::MisalignedPointers { size: 12, arch: Arch::Amd64 })
    );
    assert_eq!(DEFAULT.with_arch(Arch::I386).append(odd, Slice::NIL, 1), Ok(Slice::full(1)));
    let too_large = Error::OutOfRange { limit: Limit::Allocation, max: 1 << 48 };
    assert_eq!(DEFAULT.append(INT, Slice::NIL, 1 << 46), Err(too_large));
    assert_eq!(DEFAULT.round_up_size(usize::MAX, Contents::NoPointers), Err(too_large));
}

#[test]
fn rounding_equals_a_scan_for_every_size() {
    let mut rng = Rng::with_seed(1);
    let releases = [Go1_15, Go1_21, Go1_22, Release::NEWEST];
    let built_in = releases
        .map(|release| [Arch::Amd64, Arch::I386].map(|arch| gogrow::runtime(release, arch)));
    for go in
        built_in.into_iter().flatten().chain((0..8).map(|_| random::patched_runtime(&mut rng)))
    {
        for bytes in 0..70_000 {
            for contents in [Contents::NoPointers, Contents::Pointers] {
                let expected = model::round_up(go, bytes as u128, contents == Contents::Pointers);
                assert_eq!(
                    go.round_up_size(bytes, contents),
                    Ok(expected as usize),
                    "{bytes} on {go:?}"
                );
            }
        }
    }
}

/// `append` takes a shortcut for blocks of up to 512 bytes, and `growslice` never does.
#[test]
fn every_small_append_equals_growslice() {
    const BYTES: usize = 560;
    let mut rng = Rng::with_seed(16);
    let built_in = [Go1_15, Go1_17, Go1_21, Release::NEWEST]
        .map(|release| [Arch::Amd64, Arch::I386].map(|arch| gogrow::runtime(release, arch)));
    let patched = [(); 2].map(|()| random::patched_runtime(&mut rng));
    for go in built_in.into_iter().flatten().chain(patched) {
        let elems =
            (0..BYTES).flat_map(|size| [false, true].map(|pointers| Elem { size, pointers }));
        for elem in elems {
            let most = BYTES.checked_div(elem.size).unwrap_or(8);
            for (cap, need) in (0..=most / 2).flat_map(|cap| (cap..=most).map(move |n| (cap, n))) {
                // At these sizes, the length matters only through the need.
                let slice = Slice { len: rng.usize(..=cap), cap };
                let general = go.growslice(elem, slice, need - slice.len).map(|grown| grown.slice);
                let quick = go.append(elem, slice, need - slice.len);
                assert_eq!(quick, general, "{elem:?} {slice:?} to {need} on {go:?}");
            }
        }
    }
}

#[test]
fn append_equals_the_model_up_to_the_integer_limits() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300_000 {
        let go = random::runtime(&mut rng);
        let elem_bits = random::pick(&mut rng, &[3, 8, 32, 64]);
        let bits = random::pick(&mut rng, &[16, 33, 64]);
        let elem = random::elem(&mut rng, go, elem_bits);
        let slice = random::slice(&mut rng, bits);
        let add = if rng.bool() { random::number(&mut rng, bits) } else { rng.usize(..=slice.cap) };
        let context = || format!("{elem:?} {slice:?} + {add} on {go:?}");

        let result = go.append(elem, slice, add);
        assert_eq!(
            result.ok().map(|grown| grown.cap),
            model::append(go, elem, slice, add),
            "{}",
            context()
        );
        assert_eq!(
            result,
            go.growslice(elem, slice, add).map(|growth| growth.slice),
            "{}",
            context()
        );
        match result {
            Ok(grown) => assert_eq!(grown.len, slice.len + add),
            Err(error) => assert!(matches!(error, Error::OutOfRange { .. }), "{}", context()),
        }

        let need = slice.len as u128 + add as u128;
        if need > slice.cap as u128 {
            let wanted =
                (need <= model::max_int(go)).then(|| model::wanted(go, slice, need) as usize);
            assert_eq!(go.next_slice_cap(slice, add).ok(), wanted, "{}", context());
        }
    }
}
