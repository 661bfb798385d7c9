use gogrow::go_capacity;

const _: usize = go_capacity!(elem = 8, 300);
const _: usize = go_capacity!(elem = 8, old: 300);
const _: usize = go_capacity!(elem = 8, old =);
const _: usize = go_capacity!(elem = 8 old = 300);
const _: usize = go_capacity!(elem = 8 bytes);
const _: usize = go_capacity!(elem = 8,, old = 1);

fn main() {}
