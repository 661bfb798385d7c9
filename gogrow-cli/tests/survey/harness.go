// Runs the samples that the test puts beside this file, and prints a line of capacities for each.
// It must compile on every release from 1.18, and runs in an empty folder.
package main

import (
	"bytes"
	"encoding/base32"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"strings"
)

// A call stands in the source twice: with its result kept on the heap, and with it local.
type sample struct {
	kept  func(n int) any
	local func(n int) int
}

func main() {
	for _, s := range samples {
		for _, n := range lengths {
			fmt.Println(capacities(reflect.ValueOf(s.kept(n))))
			fmt.Println([]int{s.local(n)})
		}
	}
}

// capacities gives that of a slice, and then those of the slices in it.
func capacities(value reflect.Value) (all []int) {
	if value.Kind() == reflect.Slice {
		all = append(all, value.Cap())
	}
	if value.Type().Elem().Kind() == reflect.Slice {
		for i := 0; i < value.Len(); i++ {
			all = append(all, capacities(value.Index(i))...)
		}
	}
	return all
}

var (
	space = exact(" ")
	word  = regexp.MustCompile("([A-Z])b")
)

type list struct {
	Items []string `xml:"item"`
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// The inputs have just the capacity that they need, which is the same in every release.

//go:noinline
func exact(s string) []byte {
	b := make([]byte, len(s))
	copy(b, s)
	return b
}

//go:noinline
func full(n int) []byte {
	if n == 0 {
		return nil
	}
	return make([]byte, n)
}

//go:noinline
func ints(n int) []int {
	s := make([]int, n)
	for i := range s {
		s[i] = i
	}
	return s
}

//go:noinline
func strs(n int) []string { return make([]string, n) }

func pieces(n int) [][]byte {
	s := make([][]byte, n)
	for i := range s {
		s[i] = exact("Ab")
	}
	return s
}

func set(n int) map[int]bool {
	m := map[int]bool{}
	for i := 0; i < n; i++ {
		m[i] = true
	}
	return m
}

func structOf(n int) reflect.Type {
	fields := make([]reflect.StructField, n)
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeOf(0)}
	}
	return reflect.StructOf(fields)
}

func text(n int) string            { return strings.Repeat("a", n) }
func words(n int) string           { return strings.Repeat("Ab ", n) }
func quoted(s string) string       { return `"` + s + `"` }
func reader(n int) *strings.Reader { return strings.NewReader(text(n)) }
func inBase64(n int) string        { return base64.StdEncoding.EncodeToString(full(n)) }
func inBase32(n int) string        { return base32.StdEncoding.EncodeToString(full(n)) }
func inJSON(n int) string          { return "[" + strings.TrimSuffix(strings.Repeat("1,", n), ",") + "]" }
func inXML(n int) string           { return "<list>" + strings.Repeat("<item>a</item>", n) + "</list>" }
func withAttributes(n int) string  { return "<a" + strings.Repeat(` b="c"`, n) + "/>" }

func filled(n int) *bytes.Buffer {
	b := new(bytes.Buffer)
	b.WriteString(text(n))
	return b
}

func halfRead(n int) *bytes.Buffer {
	b := bytes.NewBuffer(full(n))
	b.Next(n / 2)
	return b
}

// collected gives an array, which has no capacity of its own, of the first values.
func collected[T any](sequence func(func(T) bool)) (first [3]T) {
	count := 0
	sequence(func(value T) bool {
		first[count] = value
		count++
		return count < len(first)
	})
	return first
}

func arrayOf(b *strings.Builder) []byte { return make([]byte, 0, b.Cap()) }

// written gives what two writes leave in each kind of buffer.
func written(write func(io.Writer)) [2][]byte {
	var buffer bytes.Buffer
	var builder strings.Builder
	for _, w := range []io.Writer{&buffer, &buffer, &builder, &builder} {
		write(w)
	}
	return [2][]byte{buffer.Bytes(), arrayOf(&builder)}
}

func file(n int) string {
	name := fmt.Sprint("file", n)
	must(os.WriteFile(name, exact(text(n)), 0o600))
	return name
}

func folder(n int) string {
	name := fmt.Sprint("folder", n)
	if os.Mkdir(name, 0o700) == nil {
		for i := 0; i < n; i++ {
			must(os.WriteFile(fmt.Sprint(name, "/", i), nil, 0o600))
		}
	}
	return name
}

func open(name string) *os.File {
	opened, err := os.Open(name)
	must(err)
	return opened
}

func setVariables(n int) {
	os.Clearenv()
	for i := 0; i < n; i++ {
		must(os.Setenv(fmt.Sprint("V", i), "a"))
	}
}
