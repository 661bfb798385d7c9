//! What users see when they make a mistake.

use crate::support::user_crate::{UserCrate, write};

/// These snapshots hold only messages that gogrow writes, so they do not drift with rustc's.
#[test]
fn each_message() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn a_literal_too_large_for_its_type_does_not_wrap() {
    let main = "fn main() {
        let _: u8 = gogrow::go_capacity!(elem = 8, old = 300);
        let _: [u8; 1] = gogrow::go_growth!(elem = 8, old = 300);
        let _: u8 = user::by_fragment!(300);
        let _: u8 = user::by_token!(300);
    }";
    let library = "pub use gogrow;
        #[macro_export] macro_rules! by_fragment { ($n:expr) => { $crate::gogrow::go_capacity!(elem = 8, old = $n) } }
        #[macro_export] macro_rules! by_token { ($n:tt) => { $crate::gogrow::go_capacity!(elem = 8, old = $n) } }";
    let user = UserCrate::new("gogrow", main);
    write(&user.path("src/lib.rs"), library);
    user.run(&[]).assert_refused(&[
        "overflowing_literals",
        "main.rs:2:",
        "main.rs:3:",
        "main.rs:4:",
        "main.rs:5:",
    ]);
}

#[test]
fn constant_expressions_get_the_same_messages() {
    let main = "use gogrow::*;
        const N: usize = 300;
        assert_go_capacity!(elem = 8, old = N, expect = 600);
        assert_go_capacity!(elem = 8, old = N + 724, go = \"1.17..\", expect = 1536);
        const A: usize = go_capacity!(elem = 8, len = N + 1, old = N);
        const B: usize = go_capacity!(elem = 8, add = N << 40);
        const C: usize = go_capacity!(elem = 8, old = N, times = 2);
        const D: usize = go_growth!(elem = 0, times = N * N).len();
        fn main() {}";
    UserCrate::new("gogrow", main).run(&[]).assert_refused(&[
        "expected capacity 600, but on amd64 Go 1.27 gives 608",
        "size class 45",
        "Go 1.17 gives 1280",
        "the length 301 is above the capacity 300",
        "Go panics",
        "needs `len`",
        "90000 steps",
        "6 previous errors",
    ]);
}
