// Times the Go runtime's own capacity computation.
//
//	peer FILE
//
// FILE has a line for each input: size, len, cap, add, pointers. The output is the sum of the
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
	size, length, old, add uint32
	pointers               bool
}

//go:noinline
func pass(inputs []input) (sum uintptr) {
	for i := range inputs {
		in := &inputs[i]
		size := uintptr(in.size)
		sum += roundupsize(uintptr(nextslicecap(int(in.length)+int(in.add), int(in.old)))*size, !in.pointers) / size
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
		if _, err := fmt.Sscan(lines.Text(), &in.size, &in.length, &in.old, &in.add, &in.pointers); err != nil {
			panic(err)
		}
		inputs = append(inputs, in)
	}
	best, sum := time.Hour, uintptr(0)
	for range 40 {
		start := time.Now()
		sum = pass(inputs)
		best = min(best, time.Since(start))
	}
	fmt.Println(sum, best.Seconds())
}
