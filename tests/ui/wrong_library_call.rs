use gogrow::assert_go_capacity;

assert_go_capacity!(op = "slices.Grow", elem = 8, len = 10, old = 17, add = 64, expect = 74);
assert_go_capacity!(op = "slices.Clone", elem = 8, len = 5, expect = 5);
assert_go_capacity!(op = "[]rune(string)", len = 5, expect = 5);
assert_go_capacity!(op = "[]byte(string)", len = 5, escape = local, expect = 8);
assert_go_capacity!(op = "strings.Builder.Grow", add = 100, go = "1.22..", expect = 128);
assert_go_capacity!(op = "bytes.Buffer.Write", add = 10, expect = 16);
assert_go_capacity!(op = "bytes.Buffer.Grow", old = 64, add = 10, expect = 138);

fn main() {}
