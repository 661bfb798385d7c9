package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io/ioutil"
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

func must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}

// From 1.16 these are io.ReadAll and os.ReadFile. The file stands beside the program.
func readAll(length int) []byte { return must(ioutil.ReadAll(strings.NewReader(text(length)))) }

func readFile(length int) []byte {
	must(nil, ioutil.WriteFile(os.Args[0]+".input", make([]byte, length), 0600))
	return must(ioutil.ReadFile(os.Args[0] + ".input"))
}

// A null suits an element of any type.
func decode(items int, slice interface{}) {
	array := "[" + strings.TrimSuffix(strings.Repeat("null,", items), ",") + "]"
	must(nil, json.Unmarshal([]byte(array), slice))
}

func fromBase64(length int) (decoded []byte) {
	must(nil, json.Unmarshal(must(json.Marshal(make([]byte, length))), &decoded))
	return decoded
}

func reflectAppend(slice, more interface{}) int {
	return reflect.AppendSlice(reflect.ValueOf(slice), reflect.ValueOf(more)).Cap()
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
