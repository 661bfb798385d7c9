use gogrow::go_capacity;

const _: usize = go_capacity!(elem = 8, go = 1.20);
const _: usize = go_capacity!(elem = 8, go = RELEASE);
const _: usize = go_capacity!(elem = 8, go = "1.8");
const _: usize = go_capacity!(elem = 8, go = "1.18..");
const _: usize = go_capacity!(elem = 8, go = "1.18..1.20");
const _: usize = go_capacity!(elem = 8, go = "1.20..=1.18");
const _: usize = go_capacity!(elem = 8, arch = "x86_64");
const _: usize = go_capacity!(elem = 8, arch = 386);
const _: usize = go_capacity!(elem = 8, escape = stack);
const _: usize = go_capacity!(elem = 8, op = "grow");

fn main() {}
