package sample

type tagged []struct {
	n int "a IsDDD tag"
}

func add(s []int) []int { return append(s, 1) }

func Inlined() int { return cap(add(nil)) }

func Tagged(t tagged) []struct{ n int "a IsDDD tag" } {
	return append([]struct{ n int "a IsDDD tag" }(t), t[0])
}

func Skipped() int {
	var s []int
	goto work
	s = append(s, 0)
work:
	for i := 0; i < 2; s = append(s, 2) {
		s = append(s, 1)
		i++
	}
	return len(s)
}

func Moved(n int) []int {
	var s []int
	for len(s) < n {
		s = append(s, n)
	}
	return s
}

func Converted(a, b string, out *[]byte) int {
	*out = append(*out, a...)
	joined := []byte(a + b)
	joined[0]++
	return len(joined) + cap([]rune("runes"))
}
