//! Random Go types.

use fastrand::Rng;
use gogrow::Release;

use super::pick;

/// With `; ` between.
const LEAVES: &str = "bool; byte; int8; uint8; int16; uint16; int32; uint32; rune; int64; uint64; \
    int; uint; uintptr; float32; float64; complex64; complex128; string; error; unsafe.Pointer; \
    interface{}; struct{}; interface{ String() string }; func(a, b int, c ...string) (int, error); \
    map[string]int; <-chan int; any";

const LENGTHS: [&str; 9] = ["0", "0", "1", "2", "3", "7", "0x10", "011", "1 + 1<<2"];

/// The text of a type that the release `go` compiles, nested up to `depth` deep.
pub fn random_type(rng: &mut Rng, go: Release, depth: u32) -> String {
    let inner = |rng: &mut Rng| random_type(rng, go, depth - 1);
    match if depth == 0 { 0 } else { rng.u8(..10) } {
        0..=2 => match pick(rng, &Vec::from_iter(LEAVES.split("; "))) {
            "any" if go < Release::Go1_18 => "interface{}".to_owned(),
            leaf => leaf.to_owned(),
        },
        3 => format!("{}{}", if rng.bool() { "*" } else { "[]" }, inner(rng)),
        4 | 5 => format!("[{}]{}", pick(rng, &LENGTHS), inner(rng)),
        _ => {
            let fields = (0..rng.usize(1..5)).map(|index| match rng.u8(..8) {
                // Older compilers crash as they write `==` for structs that have only blank fields.
                0 if go >= Release::Go1_11 => format!("_ {}", inner(rng)),
                1 => format!("a{index}, b{index} {} `tag:\"}}\"`", inner(rng)),
                2 => ["int16", "*uint8", "error", "float64"][index].to_owned(),
                _ => format!("f{index} {}", inner(rng)),
            });
            format!("struct{{ {} }}", fields.collect::<Vec<_>>().join("; "))
        }
    }
}
