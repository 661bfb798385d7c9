// Lists the appends, conversions and library calls of some packages, as go/types sees them.
//
// Its argument names a file with a request in JSON, and it prints one site on each line. The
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

type request struct {
	Arch string
	// Exports has the compiled form of each package, by the name that `go list` gives it.
	Exports  map[string]string
	Packages []packageRequest
}

type packageRequest struct {
	Path  string
	Files []struct{ Name, ReadFrom string }
	// ImportMap leads from a path as it is written to that name, where the two differ.
	ImportMap map[string]string
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

var (
	output = bufio.NewWriter(os.Stdout)
	sizes  types.Sizes
)

func must(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func emit(s *site) { must(json.NewEncoder(output).Encode(s)) }

func main() {
	text, err := os.ReadFile(os.Args[1])
	must(err)
	var job request
	must(json.Unmarshal(text, &job))
	sizes = paddedSizes{types.SizesFor("gc", job.Arch)}

	all := newGenerics(job.Packages)
	for index, wanted := range job.Packages {
		lister, files := check(wanted, job.Exports)
		for fileIndex, file := range files {
			lister.file(file, site{Package: index, File: fileIndex}, all)
		}
		all.finish(wanted.Path)
	}
	for _, s := range all.sites {
		emit(s)
	}
	must(output.Flush())
}

// check gives each package an importer of its own, so that it is forgotten afterwards.
func check(wanted packageRequest, exports map[string]string) (*lister, []*ast.File) {
	l := &lister{positions: token.NewFileSet(), info: &types.Info{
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
	var export string
	compiled := importer.ForCompiler(l.positions, "gc", func(string) (io.ReadCloser, error) {
		return os.Open(export)
	})
	config := types.Config{Sizes: sizes, Importer: importerFunc(func(written string) (*types.Package, error) {
		if written == "unsafe" {
			return types.Unsafe, nil
		}
		listed := written
		if mapped, ok := wanted.ImportMap[written]; ok {
			listed = mapped
		}
		export = exports[listed]
		return compiled.Import(strings.Fields(listed)[0])
	})}
	var err error
	l.pkg, err = config.Check(wanted.Path, l.positions, files, l.info)
	must(err)
	return l, files
}
