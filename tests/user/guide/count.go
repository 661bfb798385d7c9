package main

import "fmt"

func count(n int) []int {
	var s []int
	for i := range n {
		s = append(s, i)
	}
	return s
}

//go:noinline
func capacities() (all [3]int) {
	for round := range all {
		all[round] = cap(count(3))
	}
	return all
}

func main() { fmt.Println(capacities()) }
