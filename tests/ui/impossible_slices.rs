use gogrow::{go_capacity, go_capacity_max};

const _: usize = go_capacity!(elem = 8, len = 5, old = 3);
const _: usize = go_capacity!(elem = size_of::<u64>(), len = 5, old = 3);
const _: usize = go_capacity!(elem = 12, pointers = true);
const _: usize = go_capacity!(elem = 8, add = 100_000_000_000_000);
const _: usize = go_capacity!(elem = 0, old = 2147483647, arch = "386");
const _: usize = go_capacity!(elem = 1, add = 2147483647, arch = "386");
const _: usize = go_capacity_max!(elem = 8, upto = 100_000_000_000);

fn main() {}
