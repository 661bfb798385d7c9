// Lists the exported functions and methods of the packages in its arguments. After each name it
// prints whether the signature shows that the call gives a slice, or may write to a buffer.
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"os"
)

func main() {
	packages := importer.ForCompiler(token.NewFileSet(), "source", nil)
	for _, path := range os.Args[1:] {
		imported, err := packages.Import(path)
		if err != nil {
			// A later release brought it in.
			continue
		}
		for _, name := range imported.Scope().Names() {
			if object := imported.Scope().Lookup(name); object.Exported() {
				list(path, object)
			}
		}
	}
}

// list also takes the methods of a variable's type, as in `binary.BigEndian.AppendUint16`.
func list(path string, object types.Object) {
	if function, ok := object.(*types.Func); ok {
		fmt.Println(path+"."+function.Name(), needsSample(function))
	}
	named, ok := object.Type().(*types.Named)
	if !ok || named.Obj().Pkg() != object.Pkg() {
		return
	}
	for i := 0; i < named.NumMethods(); i++ {
		if method := named.Method(i); method.Exported() {
			fmt.Println(path+"."+named.Obj().Name()+"."+method.Name(), needsSample(method))
		}
	}
}

func needsSample(function *types.Func) bool {
	signature := function.Type().(*types.Signature)
	return anyOf(signature.Results(), holdsSlice) || anyOf(signature.Params(), isWriter)
}

func anyOf(list *types.Tuple, test func(types.Type) bool) bool {
	for i := 0; i < list.Len(); i++ {
		if test(list.At(i).Type()) {
			return true
		}
	}
	return false
}

func holdsSlice(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Slice:
		return true
	case *types.Signature:
		// An iterator hands its values to a function.
		return anyOf(u.Params(), holdsSlice)
	case *types.Interface:
		// The constraint of a type parameter, as in `S ~[]E`.
		return u.NumEmbeddeds() == 1 && holdsSlice(u.EmbeddedType(0))
	case *types.Union:
		return holdsSlice(u.Term(0).Type())
	}
	return false
}

func isWriter(t types.Type) bool {
	name := t.String()
	return name == "io.Writer" || name == "[]io.Writer" || name == "*bytes.Buffer" || name == "*strings.Builder"
}
