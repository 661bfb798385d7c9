// Lists every way to take four steps left (0) or right (1), and has a well-known bug.
package main

import "fmt"

var found [][]int

func search(path []int) {
	if len(path) == 4 {
		found = append(found, path)
		return
	}
	for step := 0; step < 2; step++ {
		// Where path has spare capacity, both steps write to the same place.
		search(append(path, step))
	}
}

func main() {
	search(nil)
	for _, path := range found {
		fmt.Println(path)
	}
}
