// Runs the steps in the constant `program`, which the test appends, on four slices that share
// arrays. After each step it prints the slice that the step names and a digest of all four.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

var slices [4][]T

// values gives count elements that differ from their neighbours and from the zero value.
func values(first, count int) []T {
	list := make([]T, count)
	for i := range list {
		list[i] = element((first+i)%100 + 1)
	}
	return list
}

func step(op string, to, from, a, b, c int) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	s := slices[from]
	switch op {
	case "nil":
		slices[to] = nil
	case "make":
		slices[to] = make([]T, a, b)
	case "literal":
		slices[to] = values(a, b)
	case "assign":
		slices[to] = s
	case "push":
		for _, v := range values(a, b) {
			slices[to] = append(slices[to], v)
		}
	case "extend":
		slices[to] = append(slices[to], values(a, b)...)
	case "append":
		slices[to] = append(s, values(a, b)...)
	case "spread":
		slices[to] = append(s, slices[a]...)
	case "slice":
		slices[to] = s[a:b]
	case "reslice":
		slices[to] = slices[to][a:b]
	case "slice3":
		slices[to] = s[a:b:c]
	case "set":
		slices[to][a] = element(b)
	case "copy":
		copy(slices[to], s)
	case "extend_from":
		slices[to] = append(slices[to], s...)
	case "copy_values":
		copy(slices[to], values(a, b))
	case "swap":
		slices[to][a], slices[to][b] = slices[to][b], slices[to][a]
	case "update":
		slices[to][a] = element((number(slices[to][a]) + number(slices[to][b])) % 100)
	case "update_writing":
		slices[to][a] = func() T {
			s[b] = element(c)
			return element((number(slices[to][a]) + 1) % 100)
		}()
	default:
		slices[to] = library(op, slices[to], s, a, b, values(b, c))
	}
	return false
}

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for _, line := range strings.Split(strings.TrimSpace(program), "\n") {
		var op string
		var to, from, a, b, c int
		fmt.Sscan(line, &op, &to, &from, &a, &b, &c)
		panicked, digest := step(op, to, from, a, b, c), uint32(0)
		for _, s := range slices {
			for _, v := range s[:cap(s)] {
				digest = digest*31 + uint32(number(v)) + 1
			}
		}
		s := slices[to]
		fmt.Fprintf(out, "%s\t%v %v %d %d %d\n", line, panicked, s == nil, len(s), cap(s), digest)
	}
}
