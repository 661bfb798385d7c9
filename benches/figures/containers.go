// Times one piece of work on Go's own slices. containers.rs does the same work.
//
//	containers WORK SIZE ROUNDS
//
// The output is the seconds that the fastest of several passes took.
package main

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

// What is stored in these is on the heap.
var (
	numbers []int64
	words   []string
)

// The slice comes from `make`, so the compiler gives it no stack buffer, and keeps it in registers.
func build(size int) {
	s := make([]int64, 0)
	for i := range size {
		s = append(s, int64(i))
	}
	numbers = s
}

func buildStrings(size int) {
	s := make([]string, 0)
	for range size {
		s = append(s, "")
	}
	words = s
}

func queue(size int) {
	s := make([]int64, 16)
	for i := range size {
		s = append(s, int64(i))
		s = s[1:]
	}
	numbers = s
}

func index(size int) {
	s := numbers
	for i := 1; i < size; i++ {
		s[i] += s[i-1]
	}
}

var batch = make([]int64, 100)

func bulk(size int) {
	s := make([]int64, 0)
	for range size / len(batch) {
		s = append(s, batch...)
	}
	numbers = s
}

func main() {
	work := map[string]func(int){
		"push": build, "append": build, "strings": buildStrings, "queue": queue,
		"index": index, "borrow": index, "bulk": bulk,
	}[os.Args[1]]
	size, _ := strconv.Atoi(os.Args[2])
	rounds, _ := strconv.Atoi(os.Args[3])
	numbers = make([]int64, size)
	best := time.Hour
	for range 7 {
		start := time.Now()
		for range rounds {
			work(size)
		}
		best = min(best, time.Since(start))
	}
	fmt.Println(best.Seconds())
}
