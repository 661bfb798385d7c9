// Lists the appends, conversions and library calls of some packages, as go/types sees them.
//
// Its argument names a file with a request in JSON, and it prints one finding on each line. The
// user's own toolchain builds it, so it must compile on every release from 1.18, and under any
// language version: it has no generics of its own.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"
)

var job struct {
	Arch string
	// Exports has the compiled form of each package, by the name that `go list` gives it.
	Exports  map[string]string
	Packages []request
	// Surveyed has the functions whose capacities change in some release.
	Surveyed map[string]bool
}

type request struct {
	Path       string
	IsImported bool
	Files      []struct {
		Name, ReadFrom string
		IsFromCgo      bool
	}
	// ImportMap leads from a path as it is written to that name, where the two differ.
	ImportMap map[string]string
	compiled  types.Importer
}

var (
	output = bufio.NewWriter(os.Stdout)
	sizes  types.Sizes
	// export is the file of the package that is being imported.
	export string
)

func must(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// emit prints a variant of `Line` in source.rs.
func emit(kind string, value interface{}) {
	must(json.NewEncoder(output).Encode(map[string]interface{}{kind: value}))
}

func main() {
	requested, err := os.ReadFile(os.Args[1])
	must(err)
	must(json.Unmarshal(requested, &job))
	sizes = paddedSizes{types.SizesFor("gc", job.Arch)}

	for _, wanted := range job.Packages {
		homes[wanted.Path] = &home{declared: map[string][]*generic{}}
	}
	shared := newImporter()
	for index, wanted := range job.Packages {
		// An importer holds one build for each path, and a test may import another, as `p [p.test]`.
		wanted.compiled = shared
		for _, listed := range wanted.ImportMap {
			if strings.Contains(listed, " [") {
				wanted.compiled = newImporter()
			}
		}
		lister, files := check(wanted)
		for fileIndex, file := range files {
			lister.isFromCgo = wanted.Files[fileIndex].IsFromCgo
			lister.file(file, site{Text: text{Package: index, File: fileIndex}})
		}
		homes[wanted.Path].markRead()
		if !wanted.IsImported {
			homes[wanted.Path].close()
		}
	}
	for _, wanted := range job.Packages {
		homes[wanted.Path].close()
	}
	emitWorkedOut(edge{callee: initializers}, map[edge]bool{})
	must(output.Flush())
}

func newImporter() types.Importer {
	open := func(string) (io.ReadCloser, error) { return os.Open(export) }
	return importer.ForCompiler(token.NewFileSet(), "gc", open)
}

func (r request) Import(path string) (*types.Package, error) {
	if listed, ok := r.ImportMap[path]; ok {
		path = listed
	}
	export = job.Exports[path]
	return r.compiled.Import(strings.Fields(path)[0])
}

func check(wanted request) (*lister, []*ast.File) {
	l := &lister{positions: token.NewFileSet(), returnedBy: map[*ast.CallExpr]string{}, info: &types.Info{
		Types:     map[ast.Expr]types.TypeAndValue{},
		Instances: map[*ast.Ident]types.Instance{},
		Defs:      map[*ast.Ident]types.Object{},
		Uses:      map[*ast.Ident]types.Object{},
	}}
	var files []*ast.File
	for _, name := range wanted.Files {
		source, err := os.ReadFile(name.ReadFrom)
		must(err)
		file, err := parser.ParseFile(l.positions, name.Name, source, parser.SkipObjectResolution)
		must(err)
		files = append(files, file)
	}
	var err error
	l.pkg, err = (&types.Config{Sizes: sizes, Importer: wanted}).Check(wanted.Path, l.positions, files, l.info)
	must(err)
	return l, files
}
