// Two programs whose growths the benchmark records. Both work on Go's own source.
//
//	workload types|text GOROOT
package main

import (
	"encoding/json"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkTypes parses, formats and type-checks a package.
func checkTypes(folder string) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range must(filepath.Glob(folder + "/*.go")) {
		file := must(parser.ParseFile(positions, name, nil, parser.ParseComments))
		format.Node(io.Discard, positions, file)
		files = append(files, file)
	}
	config := types.Config{Importer: importer.ForCompiler(positions, "source", nil), Error: func(error) {}}
	config.Check(folder, positions, files, nil)
}

// indexText finds the lines of each word, and takes that index through JSON.
func indexText(folder string) {
	word, index := regexp.MustCompile(`[A-Za-z]\w+`), map[string][]int{}
	for _, name := range must(filepath.Glob(folder + "/*.go")) {
		for number, line := range strings.Split(string(must(os.ReadFile(name))), "\n") {
			for _, found := range word.FindAllString(line, -1) {
				index[found] = append(index[found], number)
			}
		}
	}
	json.Unmarshal(must(json.Marshal(index)), new(map[string][]int))
}

func main() {
	work := map[string]func(string){"types": checkTypes, "text": indexText}[os.Args[1]]
	for _, name := range []string{"net/http", "go/types", "encoding/xml"} {
		work(filepath.Join(os.Args[2], "src", name))
	}
}
