use gogrow::{assert_go_capacity, go_capacity};

const _: usize = go_capacity!(elem = 8, cap = 300);
const _: usize = go_capacity!(elme = 8);
const _: usize = go_capacity!(elem = 8, pointer = true);
const _: usize = go_capacity!(elem = 8, colour = 1);
const _: usize = go_capacity!(elem = 8, old = 1, old = 2);
const _: usize = go_capacity!(old = 300);
const _: usize = go_capacity!(elem = 8, expect = 1);
const _: usize = go_capacity!(elem = 8, upto = 9);
assert_go_capacity!(elem = 8);

fn main() {}
