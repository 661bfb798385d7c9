//! A buffer for the samples of a Go program, which appends one `int64` to a full slice of 300.

#![no_std]

gogrow::assert_go_capacity!(elem = "int64", old = 300, go = "1.18..=1.27", expect = 608);

/// Room for the samples. Doubling the 300 is not enough:
///
/// ```compile_fail
/// gogrow::assert_go_capacity!(elem = "int64", old = 300, go = "1.27", expect = 600);
/// ```
///
/// Its twin differs only in the number, and compiles:
///
/// ```
/// gogrow::assert_go_capacity!(elem = "int64", old = 300, go = "1.27", expect = 608);
/// ```
pub type Samples = [i64; 608];
