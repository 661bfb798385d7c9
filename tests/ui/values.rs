use gogrow::go_capacity;

const _: usize = go_capacity!(elem = 8, old = -1);
const _: usize = go_capacity!(elem = 8, old = 1.5);
const _: usize = go_capacity!(elem = 8, old = 99999999999999999999999);
const _: usize = go_capacity!(elem = 8kb);
const _: usize = go_capacity!(elem = 8, old = "300");
const _: usize = go_capacity!(elem = 8, add = true);
const _: usize = go_capacity!(elem = 8, pointers = 1);
const _: usize = go_capacity!(elem = string);
const _: usize = go_capacity!(elem = map[string]int);

fn main() {}
