use gogrow::assert_go_capacity;

assert_go_capacity!(op = "slices.Grow", elem = 8, len = 10, old = 17, add = 64, expect = 74);
assert_go_capacity!(op = "slices.Clone", elem = 8, len = 5, expect = 5);
assert_go_capacity!(op = "[]rune(string)", len = 5, expect = 5);
assert_go_capacity!(op = "[]byte(string)", len = 5, escape = local, expect = 8);
assert_go_capacity!(op = "strings.Builder.Grow", add = 100, go = "1.22..", expect = 128);
assert_go_capacity!(op = "bytes.Buffer.Write", add = 10, expect = 16);
assert_go_capacity!(op = "bytes.Buffer.Grow", old = 64, add = 10, expect = 138);
assert_go_capacity!(op = "io.ReadAll", len = 1000, expect = 1000);
assert_go_capacity!(op = "io.ReadAll", len = 1000, go = "1.15..=1.25", expect = 1000);
assert_go_capacity!(op = "json.Unmarshal", elem = "string", len = 33, go = "1.20..=1.21", expect = 33);
assert_go_capacity!(op = "reflect.Append", elem = "int", old = 40, add = 465, go = "1.19", expect = 512);
assert_go_capacity!(op = "[]byte(a + b)", len = 10, escape = local, go = "1.24", expect = 32);
assert_go_capacity!(op = "bytes.Buffer.Write", add = 10, times = 20, expect = 200);

fn main() {}
