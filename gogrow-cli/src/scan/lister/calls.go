package main

import (
	"go/ast"
	"go/types"
)

// importedCall is `ImportedCall` in source.rs, which describes the fields.
type importedCall struct {
	Text                   text
	Callee, CalleePackage  string
	GivesSlice, IsModelled bool
}

// imported emits a function of another package that gives a slice, or that the survey has seen
// change. The call is nil if the function is only named.
func (l *lister) imported(name *ast.Ident, call *ast.CallExpr, declaration text) {
	function, ok := l.info.Uses[name].(*types.Func)
	if !ok || function.Pkg() == nil || function.Pkg().Path() == l.pkg.Path() {
		return
	}
	found := importedCall{Callee: qualified(function), CalleePackage: function.Pkg().Path()}
	found.GivesSlice = anyIn(l.resultsOf(name), carriesSlice)
	if !found.GivesSlice && !(job.Surveyed[found.Callee] && l.mayGrowAnArgument(call)) {
		return
	}
	found.IsModelled = libraryCalls[function.FullName()] != ""
	if call == nil {
		found.Text = l.locate(declaration, name)
	} else {
		found.Text = l.locate(declaration, call)
	}
	emit("Call", found)
}

// qualified spells a function as the survey does: `strings.Split` or `encoding/csv.Reader.Read`.
func qualified(function *types.Func) string {
	if receiver := receiverOf(function); receiver != nil {
		return function.Pkg().Path() + "." + receiver.Obj().Name() + "." + function.Name()
	}
	return function.Pkg().Path() + "." + function.Name()
}

// mayGrowAnArgument is false for a call that writes only to files, or that decodes into no slice.
func (l *lister) mayGrowAnArgument(call *ast.CallExpr) bool {
	if call == nil {
		return true
	}
	var writers, targets []types.Type
	parameters := l.info.TypeOf(call.Fun).(*types.Signature).Params()
	for i, argument := range l.argumentTypes(call) {
		if i >= parameters.Len() {
			i = parameters.Len() - 1
		}
		switch parameters.At(i).Type().String() {
		case "io.Writer", "[]io.Writer":
			writers = append(writers, argument)
		case "any", "[]any", "interface{}", "[]interface{}":
			targets = append(targets, argument)
		}
	}
	for _, writer := range writers {
		if writer.String() != "*os.File" {
			return true
		}
	}
	if writers != nil {
		return false
	}
	for _, target := range targets {
		if mayLeadToSlice(target, map[string]bool{}) {
			return true
		}
	}
	return targets == nil
}

// carriesSlice tells whether a result is a slice, or a collection or an iterator of slices.
func carriesSlice(t types.Type) bool {
	// A type can be its own element.
	const deepest = 4
	for depth := 0; depth < deepest && !canBe(t, isSlice); depth++ {
		switch u := t.Underlying().(type) {
		case interface{ Elem() types.Type }:
			t = u.Elem()
		case *types.Signature:
			if u.Params().Len() != 1 {
				return false
			}
			yield, ok := u.Params().At(0).Type().Underlying().(*types.Signature)
			return ok && anyIn(yield.Params(), isSlice)
		default:
			return false
		}
	}
	return canBe(t, isSlice)
}

func mayLeadToSlice(t types.Type, seen map[string]bool) bool {
	key := typeKey(t)
	if seen[key] {
		return false
	}
	seen[key] = true
	switch u := t.Underlying().(type) {
	case *types.Slice, *types.Interface:
		return true
	case interface{ Elem() types.Type }:
		return mayLeadToSlice(u.Elem(), seen)
	case *types.Struct:
		return anyField(u, func(field types.Type) bool { return mayLeadToSlice(field, seen) })
	}
	return false
}

func anyIn(list *types.Tuple, test func(types.Type) bool) bool {
	for i := 0; i < list.Len(); i++ {
		if test(list.At(i).Type()) {
			return true
		}
	}
	return false
}
