//! Random programs over slices that share arrays, in the containers and in real Go.
//!
//! A program is a list of steps, each a word and five numbers. `interpreter.go` gives their meaning.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use fastrand::Rng;
use gogrow::Release;
use gogrow::slices::{GoElem, GoRuntime, GoSlice, SyncGoSlice};

use crate::support::go::{self, Go};
use crate::support::random;

/// An element that stands for a small number, with 0 as its zero value.
trait Numbered: GoElem {
    /// Declares `T`, `element` and `number` in Go.
    const GO: &str;
    fn element(number: usize) -> Self;
    fn number(&self) -> usize;
}

impl Numbered for isize {
    const GO: &str =
        "type T int\nfunc element(n int) T { return T(n) }\nfunc number(v T) int { return int(v) }";
    fn element(number: usize) -> Self {
        number as isize
    }
    fn number(&self) -> usize {
        *self as usize
    }
}

impl Numbered for String {
    const GO: &str = "type T string\nfunc element(n int) T { return T(strings.Repeat(\"x\", n)) }\nfunc number(v T) int { return len(v) }";
    fn element(number: usize) -> Self {
        "x".repeat(number)
    }
    fn number(&self) -> usize {
        self.len()
    }
}

impl Numbered for () {
    const GO: &str =
        "type T struct{}\nfunc element(int) T { return T{} }\nfunc number(T) int { return 0 }";
    fn element(_: usize) {}
    fn number(&self) -> usize {
        0
    }
}

impl Numbered for u8 {
    const GO: &str = "type T = byte\nfunc element(n int) T { return T(n) }\nfunc number(v T) int { return int(v) }";
    fn element(number: usize) -> Self {
        number as u8
    }
    fn number(&self) -> usize {
        (*self).into()
    }
}

impl Numbered for (bool, Option<Rc<usize>>, Rc<str>, i16) {
    const GO: &str = "type T struct{ b bool; p *int; s string; n int16 }\nfunc element(n int) T { return T{p: &n} }\n\
        func number(v T) int { if v.p == nil { return 0 }; return *v.p }";
    fn element(number: usize) -> Self {
        (false, Some(number.into()), "".into(), 0)
    }
    fn number(&self) -> usize {
        self.1.as_deref().copied().unwrap_or(0)
    }
}

fn values<T: Numbered>(first: usize, count: usize) -> Vec<T> {
    (0..count).map(|index| T::element((first + index) % 100 + 1)).collect()
}

/// Takes a step, and gives the line that Go prints for it.
macro_rules! step {
    ($slices:ident: $container:ident<$elem:ty, $go:ty>, $line:expr) => {{
        let line: &str = $line;
        let (op, numbers) = line.split_once(' ').unwrap();
        let numbers: Vec<usize> =
            numbers.split(' ').map(|number| number.parse().unwrap()).collect();
        let [to, from, a, b, c] = numbers[..] else { panic!("{line}") };
        let outcome = catch_unwind(AssertUnwindSafe(|| match op {
            "nil" => $slices[to] = $container::nil(),
            "make" => $slices[to] = $container::make(a, b),
            "literal" => $slices[to] = values::<$elem>(a, b).into(),
            "assign" => $slices[to] = $slices[from].clone(),
            "push" => $slices[to].extend(values::<$elem>(a, b)),
            "extend" => $slices[to].extend_from_slice(&values(a, b)),
            "append" => $slices[to] = $slices[from].append(&values(a, b)),
            "spread" => $slices[to] = $slices[from].append_slice(&$slices[a]),
            "slice" => $slices[to] = $slices[from].slice(a..b),
            "reslice" => $slices[to].reslice(a..b),
            "slice3" => $slices[to] = $slices[from].slice3(a, b, c),
            "set" => $slices[to].set(a, <$elem>::element(b)),
            "copy" => _ = $slices[to].copy_from(&$slices[from]),
            "extend_from" => {
                let other = $slices[from].clone();
                $slices[to].extend_from(&other)
            }
            "copy_values" => _ = $slices[to].copy_from_slice(&values(a, b)),
            "swap" => $slices[to].swap(a, b),
            "update" => $slices[to].update(a, |value| {
                *value = <$elem>::element((value.number() + $slices[to].at(b).number()) % 100)
            }),
            "update_writing" => {
                let compute = || {
                    $slices[from].set(b, <$elem>::element(c));
                    <$elem>::element(($slices[to].at(a).number() + 1) % 100)
                };
                let within = AssertUnwindSafe(|| $slices[to].update(a, |value| *value = compute()));
                if let Err(panic) = catch_unwind(within) {
                    // Only a write to the same array may panic, and then the advice must work.
                    let advice: String = *panic.downcast().unwrap();
                    assert!(advice.contains("compute the value first"));
                    assert!($slices[to].shares_array_with(&$slices[from]));
                    let computed = compute();
                    $slices[to].update(a, |value| *value = computed);
                }
            }
            "delete" => $slices[to].delete(a..b),
            "clear" => $slices[to].go_clear(),
            "grow" => $slices[to].grow(a),
            "clip" => $slices[to].clip(),
            "clone" => $slices[to] = $slices[from].go_clone(),
            "insert" => $slices[to].insert_from_slice(a, &values(b, c)),
            _ => std::process::abort(),
        }));
        (outcome.is_err(), to)
    }};
}

/// The step's line in Go's output. Looking through a borrow writes the zero values, so the replay
/// does it only now and then, and otherwise takes `recorded` for the digest.
macro_rules! report {
    ($slices:ident, $line:expr, $step:expr, $recorded:expr) => {{
        let ((panicked, to), recorded): ((bool, usize), Option<&str>) = ($step, $recorded);
        let digest = recorded.map_or_else(
            || {
                let whole = $slices.iter().flat_map(|slice| slice.slice(..slice.cap()).to_vec());
                whole
                    .fold(0u32, |digest, value| {
                        digest.wrapping_mul(31).wrapping_add(value.number() as u32 + 1)
                    })
                    .to_string()
            },
            str::to_owned,
        );
        let slice = &$slices[to];
        format!("{}\t{panicked} {} {} {} {digest}", $line, slice.is_nil(), slice.len(), slice.cap())
    }};
}

/// Checks both containers against Go's `output`, looking at the contents at several intervals.
fn replay<T: Numbered, G: GoRuntime>(output: &str) {
    macro_rules! with {
        ($container:ident, $interval:expr) => {
            let mut slices: [$container<T, G>; 4] = Default::default();
            for (index, expected) in output.lines().enumerate() {
                let line = expected.split('\t').next().unwrap();
                let recorded = expected.rsplit(' ').next().filter(|_| index % $interval != 0);
                let step = step!(slices: $container<T, G>, line);
                assert_eq!(report!(slices, line, step, recorded), expected, "step {index} on {:?}", G::RUNTIME);
            }
        };
    }
    assert!(output.lines().count() > 100);
    for interval in [1, 7, 23] {
        with!(GoSlice, interval);
        with!(SyncGoSlice, interval);
    }
}

/// It takes the steps as it makes them, so that most bounds are in range.
fn program<T: Numbered, G: GoRuntime>(seed: u64, steps: usize) -> String {
    let mut ops = vec![
        "nil",
        "make",
        "literal",
        "assign",
        "push",
        "push",
        "push",
        "extend",
        "append",
        "append",
        "spread",
        "slice",
        "slice",
        "reslice",
        "reslice",
        "slice3",
        "set",
        "set",
        "copy",
        "extend_from",
        "copy_values",
        "swap",
        "update",
        "update_writing",
    ];
    if G::RUNTIME.release() >= Release::Go1_21 {
        ops.extend(["grow", "clip", "clone", "insert", "insert", "delete", "delete", "clear"]);
    }
    let mut rng = Rng::with_seed(seed);
    let mut program = String::new();
    let mut slices: [GoSlice<T, G>; 4] = Default::default();
    for _ in 0..steps {
        let to = rng.usize(..4);
        let from = rng.usize(..4);
        let op = if slices[to].cap() > 4000 { "make" } else { random::pick(&mut rng, &ops) };
        let has_elements = !slices[to].is_empty() && !slices[from].is_empty();
        let op = if op == "update_writing" && !has_elements { "assign" } else { op };
        let count = random::pick(&mut rng, &[2, 2, 4, 4, 9, 40, 1500]);
        let count = rng.usize(..count);
        let slack = usize::from(rng.u8(..30) == 0);
        let cap = slices[if op == "reslice" { to } else { from }].cap() + slack;
        let mut bounds = [(); 3].map(|()| random::number(&mut rng, 12).min(rng.usize(..=cap)));
        bounds[2] = random::pick(&mut rng, &[bounds[2], cap]);
        bounds.sort();
        let index = rng.usize(..=slices[to].len());
        let [a, b, c] = match op {
            "make" => [rng.usize(..=count + slack), count, 0],
            "spread" => [rng.usize(..4), 0, 0],
            "slice" | "reslice" => [bounds[0], bounds[rng.usize(1..3)], 0],
            "slice3" => bounds,
            "set" => [index, rng.usize(1..100), 0],
            "insert" if rng.u8(..4) == 0 => [slices[to].len() + 1, 1, count % 2],
            "insert" => [index, rng.usize(1..100), count],
            "swap" | "update" => [index, rng.usize(..=slices[to].len()), 0],
            "update_writing" => {
                [rng.usize(..slices[to].len()), rng.usize(..slices[from].len()), rng.usize(1..100)]
            }
            "delete" => [index, (index + count).min(slices[to].len()) + slack, 0],
            "grow" => [count, 0, 0],
            _ => [rng.usize(..100), count, 0],
        };
        let line = format!("{op} {to} {from} {a} {b} {c}");
        step!(slices: GoSlice<T, G>, &line);
        program += &format!("{line}\n");
    }
    program
}

const LIBRARY: &str = r#"switch op {
case "grow": return std.Grow(own, n)
case "delete": return std.Delete(own, n, end)
case "clear": clear(own); return own
case "clip": return std.Clip(own)
case "clone": return std.Clone(other) }
return std.Insert(own, n, values...)"#;

fn in_go<T: Numbered, G: GoRuntime>(root: &std::path::Path, seed: u64, steps: usize) -> String {
    let has_library = G::RUNTIME.release() >= Release::Go1_21;
    let (import, library) =
        if has_library { ("import std \"slices\"", LIBRARY) } else { ("", "return nil") };
    let source = format!(
        "{}\n{}\nfunc library(op string, own, other []T, n, end int, values []T) []T {{ {library} }}\nconst program = `{}`\n",
        include_str!("interpreter.go").replacen(
            "package main",
            &format!("package main\n{import}"),
            1
        ),
        T::GO,
        program::<T, G>(seed, steps),
    );
    go::run(root, G::RUNTIME.arch(), &source)
}

type Replay = fn(&str);
type InGo = fn(&std::path::Path, u64, usize) -> String;

/// A release of each growth policy, with and without pointers, and on both word sizes.
fn subjects() -> Vec<(Release, String, Replay, InGo)> {
    macro_rules! subjects {
        ($($minor:literal $is_386:literal $elem:ty: $name:literal),+) => {
            vec![$({
                type G = Go<$minor, $is_386>;
                let release = G::RUNTIME.release();
                let arch = G::RUNTIME.arch();
                let file = format!("{}/tests/cases/programs/go{release}-{arch}-{}.txt", env!("CARGO_MANIFEST_DIR"), $name);
                (release, file, replay::<$elem, G> as Replay, in_go::<$elem, G> as InGo)
            }),+]
        };
    }
    subjects![
        9 false isize: "int", 17 false String: "string", 17 true isize: "int", 24 false isize: "int",
        27 false String: "string", 27 true String: "string", 27 false (): "empty",
        21 false u8: "byte", 21 false (bool, Option<Rc<usize>>, Rc<str>, i16): "struct",
        27 false u8: "byte", 27 false (bool, Option<Rc<usize>>, Rc<str>, i16): "struct"
    ]
}

#[test]
fn the_containers_do_what_go_was_recorded_to_do() {
    for (_, file, replay, _) in subjects() {
        replay(&fs::read_to_string(file).unwrap());
    }
}

/// `RECORD=1` also writes the recorded answers anew.
#[test]
#[ignore = "needs GO_TREES"]
fn the_containers_do_what_live_go_does() {
    for (seed, (release, file, replay, in_go)) in (0..).zip(subjects()) {
        let root = &go::tree(release);
        if std::env::var_os("RECORD").is_some() {
            fs::write(file, in_go(root, seed, 600)).unwrap();
        }
        replay(&in_go(root, 100 + seed, 4000));
    }
}
