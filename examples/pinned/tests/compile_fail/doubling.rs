gogrow::assert_go_capacity!(elem = "int64", old = 300, go = "1.27", expect = 600);

fn main() {}
