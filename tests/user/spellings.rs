//! The names of releases and ranges.

use gogrow::{Error, Release, Releases};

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
