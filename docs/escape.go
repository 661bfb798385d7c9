// The capacity after one and after three appends of an int, in each form in how-go-grows.md.
//
//	go run escape.go
package main

import "fmt"

type holder struct{ s []int }

var seen int

//go:noinline
func field(h *holder, n int) {
	for i := 0; i < n; i++ {
		h.s = append(h.s, i)
	}
}

//go:noinline
func local(n int) int {
	var s []int
	for i := 0; i < n; i++ {
		s = append(s, i)
	}
	return cap(s)
}

//go:noinline
func returned(n int) []int {
	var s []int
	for i := 0; i < n; i++ {
		s = append(s, i)
	}
	return s
}

//go:noinline
func capRead(n int) []int {
	var s []int
	for i := 0; i < n; i++ {
		s = append(s, i)
		seen = cap(s)
	}
	return s
}

//go:noinline
func fromLiteral(n int) []int {
	s := []int{1, 2, 3}
	for i := 0; i < n; i++ {
		s = append(s, i)
	}
	return s
}

//go:noinline
func fromMake(n int) []int {
	s := make([]int, 0)
	for i := 0; i < n; i++ {
		s = append(s, i)
	}
	return s
}

//go:noinline
func twoReturns(n int) []int {
	var s []int
	for i := 0; i < n; i++ {
		s = append(s, i)
	}
	if n > 100 {
		return s
	}
	return s
}

//go:noinline
func inStruct(n int) holder {
	var s []int
	for i := 0; i < n; i++ {
		s = append(s, i)
	}
	return holder{s}
}

//go:noinline
func rangedAndReturned(n int) []int {
	var s []int
	for i := 0; i < n; i++ {
		s = append(s, i)
	}
	for _, v := range s {
		seen += v
	}
	return s
}

//go:noinline
func rangedLocal(n int) int {
	var s []int
	for i := 0; i < n; i++ {
		s = append(s, i)
	}
	for _, v := range s {
		seen += v
	}
	return cap(s)
}

func main() {
	forms := []struct {
		name string
		cap  func(n int) int
	}{
		{"field", func(n int) int { h := new(holder); field(h, n); return cap(h.s) }},
		{"local", local},
		{"returned", func(n int) int { return cap(returned(n)) }},
		{"capRead", func(n int) int { return cap(capRead(n)) }},
		{"fromLiteral", func(n int) int { return cap(fromLiteral(n)) }},
		{"fromMake", func(n int) int { return cap(fromMake(n)) }},
		{"twoReturns", func(n int) int { return cap(twoReturns(n)) }},
		{"inStruct", func(n int) int { return cap(inStruct(n).s) }},
		{"rangedAndReturned", func(n int) int { return cap(rangedAndReturned(n)) }},
		{"rangedLocal", rangedLocal},
	}
	for _, form := range forms {
		fmt.Printf("%s %d, %d\n", form.name, form.cap(1), form.cap(3))
	}
}
