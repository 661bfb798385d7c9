// Times the Go runtime's own capacity computation.
//
//	peer FILE mixed|fixed
//
// FILE has a line for each input: size, pointers, len, cap, add. The output is the sum of the
// capacities, and the seconds that the fastest of many passes took.
package main

import (
	"bufio"
	"fmt"
	"os"
	"time"
	_ "unsafe"
)

//go:linkname nextslicecap runtime.nextslicecap
func nextslicecap(newLen, oldCap int) int

//go:linkname roundupsize runtime.roundupsize
func roundupsize(size uintptr, noscan bool) uintptr

type input struct {
	size             uintptr
	pointers         bool
	length, old, add int
}

func mixed(inputs []input) (sum uintptr) {
	for i := range inputs {
		in := &inputs[i]
		sum += roundupsize(uintptr(nextslicecap(in.length+in.add, in.old))*in.size, !in.pointers) / in.size
	}
	return sum
}

func fixed(inputs []input) (sum uintptr) {
	for i := range inputs {
		in := &inputs[i]
		sum += roundupsize(uintptr(nextslicecap(in.length+in.add, in.old))*24, true) / 24
	}
	return sum
}

func main() {
	file, err := os.Open(os.Args[1])
	if err != nil {
		panic(err)
	}
	var inputs []input
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var in input
		if _, err := fmt.Sscan(lines.Text(), &in.size, &in.pointers, &in.length, &in.old, &in.add); err != nil {
			panic(err)
		}
		inputs = append(inputs, in)
	}
	pass := map[string]func([]input) uintptr{"mixed": mixed, "fixed": fixed}[os.Args[2]]
	best, sum := time.Hour, uintptr(0)
	for range 100 {
		start := time.Now()
		sum = pass(inputs)
		best = min(best, time.Since(start))
	}
	fmt.Println(sum, best.Seconds())
}
