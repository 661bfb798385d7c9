//! Pins a capacity that a test on the Go side relies on, so that a Go upgrade that changes it stops
//! the build and says why. Change `1.22..` to `1.21..` to see the message.

use gogrow::{assert_go_capacity, go_capacity};

// append([]Entry(nil), entries[:32]...), where Entry is struct{ name string; id int }.
assert_go_capacity!(
    elem = "struct{ name string; id int }",
    add = 32,
    go = "1.9..=1.21",
    expect = 32
);
assert_go_capacity!(elem = "struct{ name string; id int }", add = 32, go = "1.22..", expect = 37);

fn main() {
    let before = go_capacity!(elem = 24, pointers = true, add = 32, go = "1.21");
    let after = go_capacity!(elem = 24, pointers = true, add = 32, go = "1.22");
    println!("32 entries appended to nil: capacity {before} up to Go 1.21, and {after} from 1.22.");
}
