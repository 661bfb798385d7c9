//! The macros in each place and form that the docs promise.

use std::collections::HashMap;

use gogrow::{GoType, assert_go_capacity, go_capacity, go_capacity_max, go_growth, go_type};

use crate::support::user_crate::{UserCrate, write};

const OLD: usize = 300;

assert_go_capacity!(elem = 8, old = 1024, go = "1.18..=1.27", expect = 1536);
assert_go_capacity!(elem = 8, old = OLD, go = "1.18..", expect = OLD * 2 + 8);

#[test]
fn a_literal_goes_wherever_a_number_does() {
    struct Buffer<const N: usize>([u8; N]);
    static ARRAY: [u64; go_capacity!(elem = 8, old = 300, add = 1)] = [0; 608];
    let plain = go_capacity!(elem = 8, old = 300);
    let generic: Buffer<{ go_capacity!(elem = 8, old = 300) }> = Buffer([0; 608]);
    assert_eq!((ARRAY.len(), plain, generic.0.len()), (608, 608, 608));
    assert!(matches!(plain, go_capacity!(elem = 8, old = 300)));
    assert_eq!(concat!("cap ", go_capacity!(old = 0x12c, elem = 8usize,)), "cap 608");
    assert_go_capacity!(elem = "string", old = 300, expect = 591);
}

#[test]
fn constant_expressions_work() {
    fn for_type<T>() -> usize {
        go_capacity!(elem = size_of::<T>(), old = OLD)
    }
    trait Pair<A, B> {
        const SIZE: usize = 8;
    }
    impl Pair<u8, fn() -> u8> for () {}
    static ARRAY: [u8; go_capacity!(elem = 8, old = OLD)] = [0; 608];

    assert_eq!((for_type::<u64>(), for_type::<[u8; 16]>(), ARRAY.len()), (608, 592, 608));
    assert_eq!(
        go_capacity!(elem = size_of::<Result<u32, u32>>(), old = OLD, pointers = OLD < 1 << 9),
        607
    );
    assert_eq!(
        go_capacity!(pointers = OLD == 300, elem = <() as Pair<u8, fn() -> u8>>::SIZE, len = OLD),
        607
    );
    assert_eq!(
        go_capacity!(elem = size_of::<&HashMap<u8, Vec<u8>>>(), len = 0, old = OLD, add = OLD + 1),
        608
    );
    assert_eq!(go_capacity!(elem = "int", old = OLD, go = "1.17", arch = "386"), 672);
    assert_eq!(go_capacity!(elem = "int", add = OLD / 100, escape = local), 4);
}

#[test]
fn macro_rules_can_forward_arguments() {
    macro_rules! fragments {
        ($elem:expr, $key:ident, $old:literal, $go:literal, $escape:expr, $pointers:expr) => {
            go_capacity!(
                elem = $elem,
                $key = $old,
                go = $go,
                escape = $escape,
                pointers = $pointers
            )
        };
    }
    macro_rules! twice {
        ($elem:expr) => {
            fragments!($elem, old, 300, "1.22", heap, true)
        };
    }

    assert_eq!(concat!(twice!(8)), "607");
    assert_eq!(twice!(4 + 4), 607);
}

#[test]
fn a_forwarded_fragment_keeps_its_precedence() {
    struct Holder<T>(T);
    impl<T> Holder<T> {
        const SIZE: usize = size_of::<T>();
    }
    macro_rules! doubled {
        ($half:expr, $holder:ty) => {
            [
                go_capacity!(elem = 8, old = $half * 2),
                go_capacity!(elem = <$holder>::SIZE, old = { 0 + ($half * 2) }),
                go_capacity!(elem = size_of::<$holder>(), old = 2 * $half),
                whole!($half * 2),
                nested!($half),
            ]
        };
    }
    macro_rules! whole {
        ($old:expr) => {
            go_capacity!(elem = 8, old = $old)
        };
    }
    macro_rules! nested {
        ($half:expr) => {
            go_capacity!(elem = 8, old = $half * 2)
        };
    }
    assert_eq!(doubled!(100 + 50, Holder<u64>), [608; 5]);
    assert_eq!(doubled!(OLD >> 1, Holder<[u8; 8]>), [608; 5]);
}

#[test]
fn growth_lists_each_capacity() {
    const STEPS: [usize; 12] = go_growth!(elem = 8, times = 1000);
    const NONE: [usize; 0] = go_growth!(elem = 8, times = 0);
    assert_eq!((STEPS, NONE), ([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 848, 1280], []));
    assert_eq!(go_growth!(elem = 8, times = OLD + 700), STEPS);
    assert_eq!(go_growth!(elem = 8, times = 3, escape = moved), [4, 3]);
    assert_eq!(go_growth!(elem = 8, times = OLD / 75, escape = "moved"), [4]);
}

#[test]
fn maxima_and_long_runs() {
    assert_eq!(go_capacity_max!(elem = 8, old = 897, add = 100), 2048);
    assert_eq!(go_capacity_max!(elem = 8, old = 897, add = 100, go = "1.18.."), 1360);
    assert_eq!(go_capacity_max!(elem = 8, upto = 1124), 2304);
    assert_eq!(go_capacity_max!(elem = 8, upto = OLD + 824), 2304);
    assert_eq!(go_capacity_max!(elem = 8, upto = OLD + 824, go = "1.17"), 2048);
    assert_eq!(go_capacity_max!(elem = 8, upto = 1124, go = "1.27"), 1696);
    assert_eq!(go_capacity_max!(op = "slices.Clone", elem = 8, len = 5), 6);
    assert_eq!(go_capacity!(elem = 8, times = 1_000_000_000_000), 1_079_109_685_248);
    assert_eq!(go_capacity!(elem = OLD - 292, times = 1_000_000_000_000), 1_079_109_685_248);
}

#[test]
fn a_no_std_library_can_rename_the_dependency() {
    let user = UserCrate::new("growth", "fn main() { print!(\"{:?}\", user::ALL) }");
    let library = "#![no_std]\n#![no_implicit_prelude]\n#![deny(warnings)]\nconst N: usize = 8;\n\
        ::growth::assert_go_capacity!(elem = N, old = 300, expect = 608);\n\
        pub const ALL: [usize; 4] = [::growth::go_capacity!(elem = 8, old = 300), ::growth::go_capacity!(elem = N, old = 300),\n\
        ::growth::go_capacity_max!(elem = N, upto = 1124), ::growth::go_growth!(elem = N, add = 5)[0]];";
    write(&user.path("src/lib.rs"), library);
    assert_eq!(user.run(&[]).printed(), "[608, 608, 2304, 6]");
}

#[test]
#[deny(unused_parens, unused_braces)]
#[allow(clippy::unnecessary_cast)]
fn rustc_decides_where_an_expression_ends() {
    type Id<T> = T;
    type Pair<A, B> = <(A, B) as First>::Type;
    trait First {
        type Type;
    }
    impl<A, B> First for (A, B) {
        type Type = A;
    }
    macro_rules! twice {
        ($e:expr) => {
            [
                go_capacity!(elem = 0, add = $e * 2),
                go_capacity!(elem = 0, add = $e * 2, go = "1.22"),
            ]
        };
    }
    assert_eq!(twice!(1 + 2u8 as Id<usize>), [6, 6]);
    assert_eq!(go_capacity!(old = 300u16 as Pair<usize, u8>, elem = 8), 608);
    assert_eq!(go_capacity!(elem = (4 + 4), old = (OLD + 1), add = { OLD / 300 }), 608);
    assert_eq!(go_capacity!(elem = (4 + 4), len = (OLD + 1), pointers = (OLD == 0)), 608);
    assert_eq!(go_capacity!(elem = if OLD < 2 { 1 } else { 8 }, old = OLD), 608);
    assert_go_capacity!(elem = 8, old = OLD, expect = (600 + 8));
}

#[test]
fn every_macro_takes_a_go_type() {
    const ENTRY: GoType = go_type!("struct{ name string; id int }");
    assert_go_capacity!(elem = ENTRY, add = 32, go = "1.22..", expect = 37);
    assert_eq!(go_capacity!(elem = ENTRY, add = 32), 37);
    assert_eq!(go_capacity!(elem = go_type!("string"), old = 300), 591);
    assert_eq!(
        go_capacity!(elem = ENTRY.array(2), old = 300, arch = "arm"),
        go_capacity!(elem = 24, pointers = true, old = 300, arch = "arm")
    );
    assert_eq!(
        go_growth!(elem = ENTRY, times = 40),
        go_growth!(elem = 24, pointers = true, times = 40)
    );
    assert_eq!(
        go_capacity_max!(elem = ENTRY, upto = 40),
        go_capacity_max!(elem = 24, pointers = true, upto = 40)
    );
}

#[test]
fn no_std_holds_under_the_first_resolver() {
    let user = UserCrate::new("gogrow", "");
    let manifest = std::fs::read_to_string(user.path("Cargo.toml")).unwrap();
    write(&user.path("Cargo.toml"), manifest.replace("[package]", "[package]\nresolver = \"1\""));
    std::fs::remove_file(user.path("src/main.rs")).unwrap();
    let library = "#![no_std]\n#[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }\n\
        gogrow::assert_go_capacity!(elem = gogrow::Elem::BYTE.size, expect = 8);";
    write(&user.path("src/lib.rs"), library);
    user.cargo("check", &[]).printed();
}
