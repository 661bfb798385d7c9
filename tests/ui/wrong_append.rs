use gogrow::assert_go_capacity;

assert_go_capacity!(elem = 8, old = 300, expect = 576);
assert_go_capacity!(elem = 8, old = 10, add = 30, expect = 41);
assert_go_capacity!(elem = 24, pointers = true, add = 32, expect = 32);
assert_go_capacity!(elem = 8, len = 3, old = 9, expect = 4);
assert_go_capacity!(elem = 0, old = 9, expect = 18);
assert_go_capacity!(elem = "*int", old = 5000, add = 4000, expect = 9000);
assert_go_capacity!(elem = 1, old = 1073741824, arch = "386", expect = 0);
assert_go_capacity!(elem = 8, old = 1024, go = "1.9..", expect = 1536);
assert_go_capacity!(elem = 1, add = 1_099_511_627_776, go = "1.9..", expect = 1_099_511_627_776);

fn main() {}
