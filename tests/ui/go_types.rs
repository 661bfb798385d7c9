use gogrow::go_capacity;

const _: usize = go_capacity!(elem = "struct{ at time.Time }");
const _: usize = go_capacity!(elem = "[N]byte");
const _: usize = go_capacity!(elem = "[-1]byte");
const _: usize = go_capacity!(elem = "[1<<28]int64", arch = "386");
const _: usize = go_capacity!(elem = "map[string");
const _: usize = go_capacity!(elem = "struct{ a: int }");
const _: usize = go_capacity!(elem = "int /* x");
const _: usize = go_capacity!(
    elem = "*****************************************************************
            *****************************************************************int"
);
const _: usize = go_capacity!(elem = "*C.sqlite3");
const _: gogrow::GoType = gogrow::go_type!("struct{ a int, b int }");
const _: gogrow::GoType = gogrow::go_type!([]byte);

fn main() {}
