use gogrow::{go_capacity, go_capacity_max, go_growth};

const _: usize = go_capacity!(elem = "string", pointers = true);
const _: usize = go_capacity!(elem = 8, old = 10, times = 5);
const _: usize = go_capacity!(elem = 8, old = 3, escape = moved);
const _: usize = go_capacity!(op = "slices.Clone", elem = 8, add = 3);
const _: usize = go_capacity!(op = "[]byte(string)", len = 3, escape = moved);
const _: usize = go_capacity!(op = "slices.Grow", elem = 8, go = "1.20");
const _: usize = go_capacity_max!(op = "slices.Grow", elem = 8, go = "1.18..");
const _: usize = go_capacity_max!(elem = 8, upto = 100, add = 3);
const _: [usize; 1] = go_growth!(op = "bytes.Buffer.Grow", add = 3);
const _: [usize; 1] = go_growth!(elem = 0, times = 1_000_000_000_000);
const _: usize = go_capacity!(elem = 8, escape = read_only);
const _: usize = go_capacity!(op = "[]rune(string)", len = 3, escape = read_only);

fn main() {}
