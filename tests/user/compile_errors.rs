//! What users see when they make a mistake.

use crate::support::user_crate::{UserCrate, write};

/// These snapshots hold only messages that gogrow writes, so they do not drift with rustc's.
#[test]
fn each_message() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn a_capacity_never_wraps_into_a_narrower_type() {
    let main = "#![allow(overflowing_literals)] fn main() {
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
        "expected `u8`, found `usize`",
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
        const E: usize = go_capacity!(elem = go_type!(\"[1<<31]byte\"), arch = \"arm\");
        const F: usize = go_capacity!(elem = go_type!(\"int\"), pointers = true);
        fn main() {}";
    UserCrate::new("gogrow", main).run(&[]).assert_refused(&[
        "expected capacity 600, but on amd64 Go 1.27 gives 608",
        "size class 45",
        "Go 1.17 gives 1280",
        "the length 301 is above the capacity 300",
        "Go panics",
        "needs `len`",
        "90000 steps",
        "has no layout on arm",
        "remove `pointers`",
        "8 previous errors",
    ]);
}

#[test]
fn a_constant_of_another_type_is_no_elem() {
    let main = "use gogrow::*;
        const NAME: &str = \"int\";
        const SIZE: u32 = 8;
        const A: usize = go_capacity!(elem = NAME, old = 300);
        const B: usize = go_capacity_max!(elem = SIZE, upto = 300);
        fn main() {}";
    UserCrate::new("gogrow", main).run(&[]).assert_refused(&[
        "`elem` takes a `usize` or a `GoType`, not `&str`",
        "`elem` takes a `usize` or a `GoType`, not `u32`",
        "go_type!",
        "main.rs:4:46",
        "2 previous errors",
    ]);
}

#[test]
fn the_longest_messages_are_whole() {
    use gogrow_core::internal::{Assertion, Catalog, MESSAGE_SIZE, Text};
    let built_in = &[
        (gogrow::Release::OLDEST, &gogrow::tables::GO1_9),
        (gogrow::Release::Go1_16, &gogrow::tables::GO1_16),
    ];
    let catalog = &Catalog { built_in, release: gogrow::Release::NEWEST, own_table: None };
    for row in crate::support::cases::capacity_rows() {
        let call = row.query().to_call().unwrap();
        let releases = Some(gogrow::Releases::since(row.query().op.since()));
        let assertion = Assertion { catalog, call, releases, arch: row.arch(), expect: usize::MAX };
        let length = assertion.describe_failure(Text::new(&mut [0; MESSAGE_SIZE])).as_str().len();
        assert!(length < MESSAGE_SIZE / 2, "{call:?}");
    }
}
