package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"reflect"
	"strings"
	"unsafe"
)

// The answer to a case whose start this release cannot set up.
const unreachable = -1

type capacityCase struct {
	run                     func(length, old, add, times int) int
	length, old, add, times int
}

// What is stored in these escapes to the heap.
var (
	heapBytes    []byte
	heapRunes    []rune
	capacitySeen int
)

func text(bytes int) string     { return strings.Repeat("x", bytes) }
func wideText(runes int) string { return strings.Repeat("é", runes) }

func buffer(length, old int) *bytes.Buffer {
	if old == 0 {
		return new(bytes.Buffer)
	}
	return bytes.NewBuffer(make([]byte, length, old))
}

// Builder has no Cap method before 1.12.
func builderCap(builder interface{}) int {
	return reflect.ValueOf(builder).Elem().FieldByName("buf").Cap()
}

// The second word of the runtime's type descriptor counts the bytes that can hold pointers.
func holdsPointers(t reflect.Type) bool {
	return (*[2]uintptr)(unsafe.Pointer(reflect.ValueOf(t).Pointer()))[1] != 0
}

func answer(c capacityCase) (result interface{}) {
	defer func() {
		if recover() != nil {
			result = "panic"
		}
	}()
	return c.run(c.length, c.old, c.add, c.times)
}

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for _, c := range cases {
		fmt.Fprintln(out, answer(c))
	}
	for _, pointer := range types {
		t := reflect.TypeOf(pointer).Elem()
		fmt.Fprintln(out, t.Size(), t.Align(), holdsPointers(t))
	}
}
