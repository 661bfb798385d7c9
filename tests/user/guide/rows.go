// The Go side of each row of the porting guide. A line starts with the row's first piece of code.
package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"sort"
)

var kept any

func row(name string, values ...any) { fmt.Printf("%s\t%s", name, fmt.Sprintln(values...)) }

// all shows a slice up to its capacity.
func all[T any](s []T) string { return fmt.Sprint(s == nil, " ", len(s), " ", s[:cap(s)]) }

//go:noinline
func ints(values ...int) []int {
	kept = values
	return values
}

func capacities[T any]() (all []int) {
	for _, n := range []int{1, 3, 33, 65, 300} {
		all = append(all, cap(append([]T(nil), make([]T, n)...)))
	}
	return all
}

type color uint8

type entry struct {
	size int
	seen bool
}

func elements() {
	row("int", capacities[int](), capacities[uint](), capacities[rune](), capacities[float32](), capacities[bool]())
	row("string", capacities[string]())
	row(`"\xff"`, capacities[string](), len("\xff"))
	row("*T", capacities[*entry]())
	row("*string", capacities[*string]())
	row("interface{ … }", capacities[fmt.Stringer](), capacities[any](), capacities[error]())
	row("func(…)", capacities[func()]())
	row("map[K]V", capacities[map[string]int]())
	row("type Color uint8", capacities[color]())
	row("struct{ a A; b B }", capacities[entry]())
	row("[N]T", capacities[[3]int16](), capacities[[]byte]())
}

var text = "héllo"

func conversions() {
	bytes, runes := []byte(text), []rune(text)
	kept = []any{bytes, runes}
	row("[]byte(str)", all(bytes), all(runes))
	constant, readOnly := []byte("héllo"), []byte(text)
	row(`[]byte("constant")`, cap(constant), cap(readOnly), cap([]rune("héllo")))
	local, broken := []byte(text), []byte(text[:2])
	local[0]++
	row("b := []byte(str)", cap(local), all(broken))
	copied := string(bytes)
	bytes[0]++
	row("string(b)", copied, []byte(string(broken)))
}

func growing() {
	row("nil", all([]int(nil)), all(make([]int, 1, 3)), all([]int{1, 2}))
	row("s == nil", []int{} == nil, len(make([]int, 1, 3)), cap(make([]int, 1, 3)))
	row("s = append(s, v)", all(append(ints(1, 2), 3)))
	row("s = append(s, x, y)", all(append(ints(1), 2, 3)), all(append([]byte(nil), text...)))
	row(`b = fmt.Appendf(b, "%d", n)`, all(fmt.Appendf(nil, "%d%d", 123456789, 12345678)))
	s := ints(1, 2, 3)
	row("slices.Grow", all(slices.Grow(s[:1], 4)), all(slices.Clip(s[:1])), all(slices.Insert(s, 1, 9)), all(slices.Clone(s[:0])))
	row("slices.Concat(a, b)", all(slices.Concat(s, s[1:])), all(slices.Concat(s[:0], nil)))
}

func comparing() {
	s := ints(1, 2, 3)
	row("slices.Equal(s, t)", slices.Equal(s, s[:2]), slices.Equal(nil, s[:0]), slices.Compare(s, s[:2]), slices.Compare(s, s[1:]))
	p, q := []*int{new(int), nil}, []*int{new(int), nil}
	row("slices.Equal(p, q)", slices.Equal(p, q), slices.Equal(p, slices.Clone(p)))
	row("reflect.DeepEqual(p, q)", reflect.DeepEqual(p, q), reflect.DeepEqual(p[:0], []*int(nil)))
	row("&s[0] == &t[0]", &s[0] == &s[:1][0], &s[0] == &s[1:][0], &s[0] == &slices.Clone(s)[0])
}

func roundTrip[T any](text string) string {
	var s []T
	if json.Unmarshal([]byte(text), &s) != nil {
		return "error"
	}
	written, _ := json.Marshal(s)
	return fmt.Sprint(cap(s), " ", string(written))
}

func encoding() {
	for _, text := range []string{`null`, `""`, `"AQ=="`, `"AR=="`, `"AQ"`, `"AQIDBAUGBwgJCg=="`, `"AQID\r\nBAUG\r\nBwg=\n"`, `[1,null,3]`} {
		row("json.Marshal", roundTrip[byte](text))
	}
	row("json.Marshal", roundTrip[rune](`[97,null,19990]`), roundTrip[int](`[1,null,-3,4,5]`), roundTrip[int](`[]`))
	row("json.Marshal", roundTrip[string](`["a",null]`), roundTrip[[]byte](`["AQID",null]`))
}

func visit(s []entry) int {
	s[0].seen = true
	return 7
}

func writing() {
	s := ints(1, 2, 3)
	t := s
	t[0] = 9
	row("t := s", all(s))
	s[1] = s[2]
	row("s[i]", all(s))
	entries := make([]entry, 2)
	entries[1].size = entries[0].size + 5
	row("s[i].f = v", entries[1].size, entries[1].seen)
	entries[0].size = visit(entries)
	row("s[i].f = g(s)", entries[0].size, entries[0].seen)
	rows := [][]int{ints(1, 2)}
	rows[0] = append(rows[0], 3)
	row("s[i] = append(s[i], v)", all(rows[0]))
	s[0], s[2] = s[2], s[0]
	row("s[i], s[j] = s[j], s[i]", all(s))
}

func sharing() {
	s := ints(1, 2, 3, 4)
	row("s[a:b]", all(s[1:2]), all(s[1:2:3]), all(s[2:]))
	row("s = append(s, t...)", all(append(s[:1], s[2:]...)))
	row("t = append(s, x, y)", all(append(s[:1], 7, 8)), all(append(s, s...)))
	bytes := make([]byte, 2)
	row("copy(s, t)", copy(s[1:], s), all(s), copy(bytes, text), all(bytes))
	shorter := slices.Delete(s, 1, 2)
	clear(shorter[:1])
	row("s = slices.Delete(s, i, j)", all(shorter))

	s = ints(1, 2, 3)
	var seen []int
	for i, v := range s {
		s[2] += 10
		seen = append(seen, i+v)
	}
	row("for _, v := range s", seen)
	p := &s[1]
	*p = 5
	s = append(s, 4)
	*p = 6
	row("p := &s[i]", *p, all(s))
	var array [8]int
	window, copied := array[:], array
	window[0] = 1
	row("var arr [8]T", all(array[:]), all(copied[:]))
}

func sorting() {
	numbers := make([]int, 40)
	for i := range numbers {
		numbers[i] = i * 17 % 40
	}
	s := slices.Clone(numbers)
	slices.Sort(s)
	row("slices.Sort(s)", s)
	s = slices.Clone(numbers)
	sort.SliceStable(s, func(i, j int) bool { return s[i]%3 < s[j]%3 })
	row("sort.SliceStable", s)
	sort.Slice(s, func(i, j int) bool { return s[i] > s[j] })
	row("sort.Slice", s)
}

func main() {
	elements()
	conversions()
	growing()
	comparing()
	encoding()
	writing()
	sharing()
	sorting()
}
