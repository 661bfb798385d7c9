//! The comparison, on saved files and on scans that are written out here. It needs no Go.

use gogrow::{Arch, Release};

use super::site::{Call, Compiled, Location, Site, State};
use super::{Audit, Baseline, Scan, Side, saved};

const FORMAT_1: &str = include_str!("../../../tests/saved/scan-format-1.json");
const FORMAT_2: &str = include_str!("../../../tests/saved/scan-format-2.json");

fn at(code: &str, line: usize) -> Location {
    Location {
        package: "p".into(),
        file: "p.go".into(),
        line,
        column: 1,
        declaration: "F".into(),
        code: code.into(),
    }
}

/// Sites have ` | ` between them, and each is its text and its copies. A copy is a form, after `CALLER:` if it is
/// inlined, and before `/SIZE` and `/TYPE` unless it appends an `int`.
fn scan(release: Release, sites: &str) -> Side {
    let copy = |(call, text): (usize, &str)| {
        let (caller, text) =
            text.split_once(':').map_or((None, text), |(caller, text)| (Some(caller), text));
        let mut parts = text.split('/');
        let form = parts.next().unwrap();
        let size = parts.next().unwrap_or("8");
        Compiled {
            caller: caller.map(str::to_owned),
            inlined_at: Vec::from_iter(caller.map(|_| call.to_string())),
            element_type: Some(parts.next().unwrap_or("int").into()),
            keys: format!("append, {size} bytes, add 1, {form}").parse().unwrap(),
            state: if form == "unknown" { State::Unknown("it".into()) } else { State::Known },
            ..Compiled::default()
        }
    };
    let site = |(line, text): (usize, &str)| {
        let (code, copies) = text.split_once(' ').unwrap();
        Site {
            at: at(code, line),
            start: 1,
            copies: copies.split(' ').enumerate().map(copy).collect(),
        }
    };
    let sites = sites.split_terminator(" | ").enumerate().map(site).collect();
    let scan = Scan { sites, paths: ["p".into()].into(), ..Scan::default() };
    Side { go: gogrow::runtime(release, Arch::Amd64), scan }
}

fn through_a_file(side: &Side) -> Baseline {
    saved::parse(&saved::text(&Baseline::of(side)).unwrap()).unwrap()
}

fn verdict(old: &Baseline, new: &Side) -> &'static str {
    let audit = Audit::new(old, new);
    if !audit.fails() {
        "passes"
    } else if audit.findings.iter().any(|finding| finding.outcome.is_ok()) {
        "changes"
    } else {
        "cannot tell"
    }
}

#[test]
fn on_the_same_go_only_another_answer_fails() {
    for (before, after, expected) in [
        ("a heap", "b local | a heap", "passes"),
        ("a heap | b local", "a heap", "passes"),
        ("a heap", "a heap | a heap G:heap", "passes"),
        ("a unknown", "a unknown", "passes"),
        ("a heap G:local", "a heap G:local G:heap H:heap", "passes"),
        ("a heap/32", "a local/32", "passes"),
        ("a heap/32 G:local/32", "a heap/32 H:local/32", "passes"),
        ("a heap/8/T", "a heap/8/T | b heap/16/T", "passes"),
        ("a heap", "a local", "changes"),
        ("a local", "a local | a heap", "changes"),
        ("a local | a heap", "a heap | a local", "changes"),
        ("a heap G:local", "a heap", "changes"),
        ("a heap G:local G:heap", "a heap G:heap G:local", "changes"),
        ("a heap/8/T", "b heap/16/T", "changes"),
        ("a heap G:local G:local", "a heap G:local", "cannot tell"),
        ("a heap G:local", "a heap H:local", "cannot tell"),
        ("a local | a heap", "a local | a heap | a heap", "cannot tell"),
        ("a heap", "a unknown", "cannot tell"),
        ("a unknown", "a heap", "cannot tell"),
    ] {
        let old = through_a_file(&scan(Release::Go1_27, before));
        assert_eq!(
            verdict(&old, &scan(Release::Go1_27, after)),
            expected,
            "{before}, then {after}"
        );
    }
}

#[test]
fn on_an_upgrade_the_rules_decide_and_all_else_fails() {
    for (before, after, expected) in [
        ("a heap", "a heap", "passes"),
        ("a heap | b heap", "a heap", "passes"),
        ("a heap", "a heap G:local", "changes"),
        ("a heap", "a heap | b heap", "cannot tell"),
        ("a unknown", "a unknown", "cannot tell"),
    ] {
        let old = through_a_file(&scan(Release::Go1_24, before));
        assert_eq!(
            verdict(&old, &scan(Release::Go1_25, after)),
            expected,
            "{before}, then {after}"
        );
    }
}

#[test]
fn another_architecture_is_an_upgrade_and_a_gap_fails_one() {
    let mut side = scan(Release::Go1_27, "a heap");
    side.scan.gaps.insert("p".into(), ["too deep".into()].into());
    let old = through_a_file(&side);
    let new = scan(Release::Go1_27, "a heap");
    assert_eq!(verdict(&old, &new), "passes");
    assert_eq!(verdict(&old, &Side { go: new.go.with_arch(Arch::Arm64), ..new }), "cannot tell");
}

#[test]
fn a_buffer_that_serves_only_a_slice_with_room_is_a_change() {
    let with_four_values = |form| {
        let mut side = scan(Release::Go1_27, form);
        side.scan.sites[0].copies[0].keys.add = Some(4);
        side
    };
    let old = through_a_file(&with_four_values("a heap"));
    assert_eq!(verdict(&old, &with_four_values("a local")), "changes");
}

#[test]
fn a_surveyed_call_fails_across_its_change_only() {
    for (old, new, expected) in [
        (Release::Go1_24, Release::Go1_25, "changes"),
        (Release::Go1_23, Release::Go1_27, "changes"),
        (Release::Go1_25, Release::Go1_24, "changes"),
        (Release::Go1_25, Release::Go1_27, "passes"),
    ] {
        let mut side = scan(new, "");
        side.scan.calls.push(Call {
            at: at("c", 1),
            function: "slices.Collect".into(),
            is_uncovered: true,
        });
        assert_eq!(verdict(&through_a_file(&scan(old, "")), &side), expected);
    }
}

#[test]
fn format_1_vouches_only_for_calls_that_it_can_count() {
    for (before, after, expected) in [
        ("a heap G:local G:local", "a heap G:local G:local", "passes"),
        ("a heap G:local G:heap", "a heap G:local G:heap", "passes"),
        ("a heap G:local G:local", "a heap G:local G:heap", "cannot tell"),
        ("a heap G:local G:local G:heap", "a heap G:local G:heap G:heap", "cannot tell"),
        ("a heap/8/T", "b heap/16/T", "changes"),
    ] {
        let old =
            saved::parse(&super::record::sites(&scan(Release::Go1_27, before)).unwrap()).unwrap();
        assert_eq!(
            verdict(&old, &scan(Release::Go1_27, after)),
            expected,
            "{before}, then {after}"
        );
    }
}

#[test]
fn the_files_of_earlier_releases_open_whole() {
    let first = saved::parse(FORMAT_1).unwrap();
    assert_eq!(
        (first.go.release(), first.packages.len(), first.answers.len()),
        (Release::Go1_21, 6, 13)
    );
    assert_eq!(saved::text(&saved::parse(FORMAT_2).unwrap()).unwrap(), FORMAT_2);
}

#[test]
fn a_damaged_row_is_refused_with_its_number() {
    let head = r#"{"format":2,"go":"1.27","arch":"amd64"}"#;
    let row = |keys: &str| format!(r#"{{"package":"p"}},{{"in":"F","code":"a"{keys}}}"#);
    let sound = row(r#","keys":"append, 8 bytes, heap""#);
    for (rows, cause) in [
        (row(""), "entry 3: it needs either"),
        (row(r#","sites":[]"#), "entry 3: its keys are missing"),
        (row(r#","keys":"append, heap""#), "entry 3: its keys are missing"),
        (row(r#","keys":"append, 3 bytes, pointers, heap""#), "fit no Go"),
        (row(r#","keys":"append, eight, heap""#), "`eight` is no element's size"),
        (row(r#","kyes":"""#), "unknown field `kyes`"),
        (format!("{sound},{sound}"), "entry 5: an earlier entry is for the same site"),
        (sound.replace(r#"{"package":"p"},"#, ""), "entry 2: no package"),
    ] {
        let error = saved::parse(&format!("[{head},{rows}]")).err().unwrap();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
}
