// Prints the place of each append in the standard library and its tests. It goes by the syntax
// alone, so it shares nothing with gogrow's way of finding them.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const files = `{{$dir := .Dir}}{{range .GoFiles}}{{$dir}}/{{.}}
{{end}}{{range .TestGoFiles}}{{$dir}}/{{.}}
{{end}}{{range .XTestGoFiles}}{{$dir}}/{{.}}
{{end}}`

func main() {
	listed, err := exec.Command(filepath.Join(runtime.GOROOT(), "bin", "go"), "list", "-f", files, "std").Output()
	if err != nil {
		panic(err)
	}
	for _, name := range strings.Fields(string(listed)) {
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, name, nil, 0)
		if err != nil {
			panic(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				// A name that the file declares itself has an object.
				if called, ok := call.Fun.(*ast.Ident); ok && called.Name == "append" && called.Obj == nil {
					place := positions.PositionFor(call.Lparen, false)
					fmt.Println(name, place.Line, place.Column)
				}
			}
			return true
		})
	}
}
