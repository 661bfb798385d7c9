use gogrow::go_capacity;

const _: usize = go_capacity!(elem = "i64");
const _: usize = go_capacity!(elem = "String");
const _: usize = go_capacity!(elem = "struct{ id [2]u32 }");
const _: usize = go_capacity!(elem = "Vec<u8>");
const _: usize = go_capacity!(elem = u8);
const _: usize = go_capacity!(elem = &str);
const _: usize = go_capacity!(elem = "in64");
const _: usize = go_capacity!(elem = "unit8");
const _: usize = go_capacity!(elem = "Int64");
const _: usize = go_capacity!(elem = "Pool");

fn main() {}
