//! A user without std on a 32-bit target. `.ci/oldest-rust` builds it, which runs the assertions.

#![no_std]

use gogrow::{DEFAULT, Elem, Error, Slice, assert_go_capacity, go_capacity};

/// This clashes with the one in std, if anything links that.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

const _: () = assert!(usize::BITS == 32);
pub const INT: Elem = Elem { size: 8, pointers: false };

pub static BUFFER: [u64; go_capacity!(elem = 8, old = 300)] = [0; 608];
assert_go_capacity!(elem = INT.size, old = 300, go = "1.9..", expect = 608);

// Go's arithmetic has 64 bits here too, so 8 GB of elements are fine.
assert_go_capacity!(elem = INT.size, add = 1 << 30, expect = 1 << 30);
assert_go_capacity!(elem = 8, times = 1_000_000_000_000, expect = 1_079_109_685_248);

const _: () = assert!(matches!(
    DEFAULT.append(INT, Slice::full(usize::MAX - 1), 1),
    Err(Error::ExceedsUsize(_))
));
const _: () =
    assert!(matches!(DEFAULT.append(INT, Slice::full(usize::MAX), 1), Err(Error::ExceedsUsize(_))));

#[cfg(feature = "too-large")]
pub const WRAPPED: usize = go_capacity!(elem = INT.size, times = 4_294_967_297);
#[cfg(feature = "too-large")]
#[allow(overflowing_literals)]
pub const LITERAL: usize = go_capacity!(elem = 8, times = 1_000_000_000_000);
