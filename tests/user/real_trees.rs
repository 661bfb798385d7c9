//! Real Go trees as `GOGROW_GOROOT`, and what only a running Go can confirm.

use std::fs;

use gogrow::{Arch, Op, Query, Release, Slice};
use gogrow::{Checkout, Table};

use crate::support::cases::capacity_rows;
use crate::support::go;
use crate::support::user_crate::UserCrate;

/// Checks recorded answers of `release`, through queries that do not name it.
fn program(release: Release) -> String {
    let mut source = String::from("fn main() { print!(\"{}\", gogrow::DEFAULT_RELEASE) }\n");
    for row in capacity_rows()
        .iter()
        .filter(|row| row.cell("op").is_none() && row.cell("times").is_none())
        .step_by(9)
    {
        let Some((_, Some(cap))) =
            row.answers().into_iter().find(|&(measured, _)| measured == release)
        else {
            continue;
        };
        let [elem, pointers, len, old, add] =
            ["elem", "pointers", "len", "old", "add"].map(|key| row.cell(key).unwrap());
        let keys = format!(
            "pointers = {pointers}, len = {len}, old = {old}, add = {add}, arch = \"{}\"",
            row.arch()
        );
        for elem in [elem.to_owned(), format!("{elem} + 0")] {
            source +=
                &format!("gogrow::assert_go_capacity!(elem = {elem}, {keys}, expect = {cap});\n");
        }
    }
    assert!(source.lines().count() > 500);
    source
}

#[test]
#[ignore = "needs GO_TREES, the output of scripts/install-go"]
fn each_tree_gives_its_own_releases_table_and_answers() {
    for (release, root) in go::trees() {
        let checkout = Checkout::open(&root).unwrap();
        let root = root.to_str().unwrap();
        assert!(
            fs::read_to_string(format!("{root}/VERSION"))
                .unwrap()
                .starts_with(&format!("go{release}."))
        );

        // Older files have fewer columns.
        let built_in = Table::from(gogrow::runtime(release, Arch::Amd64).size_classes());
        let own_text = checkout.table.to_text();
        let built_in_text = built_in.to_text();
        assert_eq!(
            (own_text.lines().count(), checkout.table.page_size()),
            (built_in_text.lines().count(), built_in.page_size())
        );
        assert!(
            built_in_text.lines().zip(own_text.lines()).all(|(full, own)| full.starts_with(own)),
            "{root}"
        );

        let user = UserCrate::new("gogrow", &program(release));
        assert_eq!(user.run(&[("GOGROW_GOROOT", root)]).printed(), release.name());
    }
}

/// Prints the element, the capacity and the bytes that `make` took.
const MEASURE_MAKE: &str = r#"package main
import ("fmt"; "runtime"; "runtime/debug")
var bytes []byte
var pointers []*int
func cost(allocate func()) uint64 {
    var before, after runtime.MemStats
    runtime.ReadMemStats(&before)
    for i := 0; i < 32; i++ { allocate() }
    runtime.ReadMemStats(&after)
    return (after.TotalAlloc - before.TotalAlloc) / 32
}
func main() {
    runtime.GOMAXPROCS(1)
    debug.SetGCPercent(-1)
    cost(func() {})
    for _, n := range []int{0, 1, 3, 9, 15, 16, 17, 32, 33, 64, 65, 128, 1000, 4095, 4096, 8190, 8191, 32761, 32768, 32769} {
        fmt.Println("byte", n, cost(func() { bytes = make([]byte, 0, n) }))
        fmt.Println("*int", n, cost(func() { pointers = make([]*int, 0, n) }))
    }
}"#;

#[test]
#[ignore = "needs GO_TREES"]
fn make_takes_the_bytes_that_gogrow_says() {
    for (release, root) in go::trees() {
        for arch in [Arch::Amd64, Arch::I386] {
            let runtime = gogrow::runtime(release, arch);
            for line in go::run(&root, arch, MEASURE_MAKE).lines() {
                let [go_type, cap, bytes] = line.split(' ').collect::<Vec<_>>()[..] else {
                    panic!("{line}")
                };
                let elem = runtime.elem(go_type).unwrap();
                let cap = cap.parse().unwrap();
                let real = bytes.parse().unwrap();
                let ours = runtime.make_bytes(elem, Slice { len: 0, cap }).unwrap();
                let is_packed = !elem.pointers && cap < 16;
                assert!(
                    ours == real || (is_packed && ours > real),
                    "{line} on {runtime:?}, not {ours}"
                );
            }
        }
    }
}

/// Prints a length and the capacity that `ReadAll` leaves, for readers that split it at random.
const READ_IN_PIECES: &str = r#"package main
import ("fmt"; "io"; "io/ioutil"; "math/rand")
type reader struct{ left, most int; endsEarly bool }
func (r *reader) Read(p []byte) (int, error) {
    if r.left == 0 { return 0, io.EOF }
    n := rand.Intn(r.most + 1)
    if n > len(p) { n = len(p) }
    if n > r.left { n = r.left }
    if r.left -= n; r.left == 0 && r.endsEarly { return n, io.EOF }
    return n, nil
}
func main() {
    for length := 0; length < 4200; length++ {
        for _, most := range []int{1, 40, 700, 1 << 20} {
            data, _ := ioutil.ReadAll(&reader{length, most, rand.Intn(2) == 0})
            fmt.Println(length, cap(data))
        }
    }
}"#;

#[test]
#[ignore = "needs GO_TREES"]
fn the_bound_on_read_all_holds_however_the_reader_splits() {
    for (release, root) in go::trees() {
        for line in go::run(&root, Arch::Amd64, READ_IN_PIECES).lines() {
            let (len, cap) = line.split_once(' ').unwrap();
            let query = Query { op: Op::ReadAll, upto: len.parse().ok(), ..Query::EMPTY };
            let bound = query.max_capacity(gogrow::runtime(release, Arch::Amd64)).unwrap();
            assert!(cap.parse::<usize>().unwrap() <= bound, "{line} in {release}");
        }
    }
}
