use gogrow::assert_go_capacity;

assert_go_capacity!(elem = 8, times = 1_000_000, expect = 1_000_000);
assert_go_capacity!(elem = 8, escape = local, go = "1.24..", expect = 2);
assert_go_capacity!(elem = 8, times = 3, escape = moved, expect = 4);
assert_go_capacity!(elem = 8, times = 3, escape = moved_cap_read, expect = 4);
assert_go_capacity!(elem = 40, escape = local, expect = 4);

fn main() {}
