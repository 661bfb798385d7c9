//! The names of releases and ranges.

use gogrow::{Arch, Error, Escape, Op, Release, Releases};

#[test]
fn releases_are_numbered_without_gaps() {
    for &release in Release::ALL {
        assert_eq!(release.name(), format!("1.{}", release.minor()));
        assert_eq!(Release::parse(release.name()), Ok(release));
    }
}

#[test]
fn a_release_may_have_a_prefix_and_a_patch() {
    for text in ["1.20", "go1.20", "1.20.14", "go1.20.0", "1.20rc1", "go1.20beta2"] {
        assert_eq!(Release::parse(text), Ok(Release::Go1_20), "{text}");
    }
    for text in [
        "",
        "1",
        "1.",
        "1.2",
        "1.8",
        "1.99",
        "2.20",
        "1.20.",
        "1.20x",
        "1.20.1.1",
        "1.4294967316",
        "1.18..",
    ] {
        assert_eq!(Release::parse(text), Err(Error::UnknownRelease), "{text}");
    }
}

#[test]
fn a_range_includes_both_ends() {
    assert_eq!(Releases::parse("1.9.."), Ok(Releases::ALL));
    assert_eq!(
        Releases::parse("go1.17.3..=1.18").unwrap().as_slice(),
        [Release::Go1_17, Release::Go1_18]
    );
    assert_eq!(Releases::parse("1.18..1.20"), Err(Error::MalformedRange));
    assert_eq!(Releases::parse("1.20..=1.18"), Err(Error::ReversedRange));
    assert_eq!(Releases::parse("1.18..=1.99"), Err(Error::UnknownRelease));
}

#[test]
fn what_is_displayed_reads_back() {
    fn check<T: Copy + ToString + std::str::FromStr<Err = Error> + PartialEq + std::fmt::Debug>(
        all: &[T],
    ) {
        for &value in all {
            assert_eq!(value.to_string().parse(), Ok(value));
        }
        assert!("nonsense".parse::<T>().is_err());
    }
    check(Release::ALL);
    check(Arch::ALL);
    check(Escape::ALL);
    check(Op::ALL);
    let ranges = Release::ALL
        .iter()
        .flat_map(|&a| Release::ALL.iter().flat_map(move |&b| Releases::between(a, b)));
    check(&ranges.collect::<Vec<_>>());
}
