package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

// text is `Text` in source.rs, which describes the fields.
type text struct {
	Package, File             int
	Open, Operand, Close      place
	ShownStart, ShownOpen     place
	ShownFile, Function, Code string
}

// site is `Written` there.
type site struct {
	Text                           text
	Op, ReturnedBy                 string
	Add                            *int
	IsConstant, IsGlobal, IsUnused bool
	Elements                       []element

	pkg *types.Package
	// The slice's type, or what is decoded into. It is nil if only the running program knows it.
	subject types.Type
	// The operand of a conversion.
	operand types.Type
	// Whether what is decoded into is surely a zero value.
	startsZero bool
	noted      map[element]bool
}

type place struct{ Line, Column int }

// libraryCalls gives the operation for each function that gogrow models.
var libraryCalls = map[string]string{
	"io.ReadAll":                      "io.ReadAll",
	"io/ioutil.ReadAll":               "io.ReadAll",
	"os.ReadFile":                     "os.ReadFile",
	"io/ioutil.ReadFile":              "os.ReadFile",
	"bytes.Clone":                     "bytes.Clone",
	"(*bytes.Buffer).Grow":            "bytes.Buffer.Grow",
	"(*bytes.Buffer).WriteRune":       "bytes.Buffer.Grow",
	"(*bytes.Buffer).Write":           "bytes.Buffer.Write",
	"(*bytes.Buffer).WriteString":     "bytes.Buffer.Write",
	"(*bytes.Buffer).WriteByte":       "bytes.Buffer.Write",
	"(*bytes.Buffer).ReadFrom":        "bytes.Buffer.ReadFrom",
	"(*strings.Builder).Grow":         "strings.Builder.Grow",
	"slices.Grow":                     "slices.Grow",
	"slices.Clone":                    "slices.Clone",
	"slices.Insert":                   "slices.Insert",
	"slices.Concat":                   "slices.Concat",
	"reflect.Append":                  "reflect.Append",
	"reflect.AppendSlice":             "reflect.Append",
	"encoding/json.Unmarshal":         "json.Unmarshal",
	"(*encoding/json.Decoder).Decode": "json.Unmarshal",
}

// libraryBytes is the subject of the calls that always work on bytes.
var libraryBytes types.Type = types.NewSlice(types.Universe.Lookup("byte").Type())

type lister struct {
	positions *token.FileSet
	info      *types.Info
	pkg       *types.Package
	isFromCgo bool
	// returnedBy has, for a conversion, the function that only returns it.
	returnedBy map[*ast.CallExpr]string
}

// file lists a file's sites, each starting as a copy of blank.
func (l *lister) file(file *ast.File, blank site) {
	blank.pkg = l.pkg
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			blank.Text.Function = functionName(d)
			blank.IsGlobal = false
			l.noteReturned(qualified(l.info.Defs[d.Name].(*types.Func)), d.Body)
			l.declaration(d, blank, declare(l.info.Defs[d.Name]))
		case *ast.GenDecl:
			blank.Text.Function = "init"
			blank.IsGlobal = true
			l.noteCalls(initializers, d)
			for _, spec := range d.Specs {
				var owner *generic
				if named, ok := spec.(*ast.TypeSpec); ok && named.TypeParams != nil {
					owner = declare(l.info.Defs[named.Name])
				}
				l.declaration(spec, blank, owner)
			}
		}
	}
}

// declaration lists the sites below root. The owner is nil unless root is generic.
func (l *lister) declaration(root ast.Node, blank site, owner *generic) {
	// A call is met before the name that it calls.
	calls := map[*ast.Ident]*ast.CallExpr{}
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.TypeSpec:
			// Nothing gives a value to the parameters of a local generic type.
			return n == root || n.TypeParams == nil
		case *ast.CallExpr:
			calls[calledName(n.Fun)] = n
			if s := blank; l.conversion(n, &s) || l.append(n, &s) {
				add(l.placed(s, n), owner)
			}
		case *ast.Ident:
			if instance, ok := l.info.Instances[n]; ok {
				use(l.info.Uses[n], instance.TypeArgs, owner)
			}
			l.imported(n, calls[n], blank.Text)
			if s := blank; calls[n] != nil && l.libraryCall(n, calls[n], &s) {
				arguments := calls[n].Args
				s.startsZero = s.Op == "json.Unmarshal" && l.isZero(arguments[len(arguments)-1], root)
				add(l.placed(s, calls[n]), owner)
			} else if l.libraryCall(n, nil, &s) {
				add(l.placed(s, n), owner)
			}
		}
		return true
	})
	homes[l.pkg.Path()].keep(owner)
}

func (l *lister) append(call *ast.CallExpr, s *site) bool {
	builtin, ok := l.info.Uses[calledName(call.Fun)].(*types.Builtin)
	if !ok || builtin.Name() != "append" {
		return false
	}
	s.Op = "append"
	s.subject = l.info.TypeOf(call)
	s.Add = l.listedValues(call, 1)
	return true
}

func (l *lister) conversion(call *ast.CallExpr, s *site) bool {
	if !l.info.Types[call.Fun].IsType() || !canBe(l.info.TypeOf(call.Args[0]), isString) {
		return false
	}
	s.Op = "[]byte(string)"
	s.subject = l.info.TypeOf(call)
	s.operand = l.info.TypeOf(call.Args[0])
	s.ReturnedBy = l.returnedBy[call]
	if canBe(s.subject, isRunes) {
		s.Op = "[]rune(string)"
	}
	s.IsConstant = l.info.Types[call.Args[0]].Value != nil
	return canBe(s.subject, isSlice)
}

// libraryCall also takes a function that is only named, for which call is nil.
func (l *lister) libraryCall(name *ast.Ident, call *ast.CallExpr, s *site) bool {
	function := l.functionOf(name)
	s.Op = libraryCalls[function]
	switch {
	case s.Op == "":
		return false
	case strings.HasPrefix(s.Op, "slices."):
		s.subject = l.resultsOf(name).At(0).Type()
	case s.Op != "json.Unmarshal" && s.Op != "reflect.Append":
		s.subject = libraryBytes
	case call != nil && s.Op == "reflect.Append":
		s.subject = l.reflected(call.Args[0])
	case call != nil:
		arguments := l.argumentTypes(call)
		s.subject = arguments[len(arguments)-1]
	}
	if call != nil && function == "slices.Insert" {
		s.Add = l.listedValues(call, 2)
	} else if call != nil && function == "reflect.Append" {
		s.Add = l.listedValues(call, 1)
	}
	return true
}

// resultsOf gives the results of the named function, with its type arguments filled in.
func (l *lister) resultsOf(name *ast.Ident) *types.Tuple {
	signature := l.info.TypeOf(name)
	if instance, ok := l.info.Instances[name]; ok {
		signature = instance.Type
	}
	return signature.(*types.Signature).Results()
}

func (l *lister) functionOf(name *ast.Ident) string {
	if function, ok := l.info.Uses[name].(*types.Func); ok {
		return function.FullName()
	}
	return ""
}

// reflected gives the type in `reflect.ValueOf(s)` or `reflect.ValueOf(&s).Elem()`, or nil.
func (l *lister) reflected(value ast.Expr) types.Type {
	call, ok := value.(*ast.CallExpr)
	if !ok {
		return nil
	}
	switch l.functionOf(calledName(call.Fun)) {
	case "reflect.ValueOf":
		return l.info.TypeOf(call.Args[0])
	case "reflect.Append", "reflect.AppendSlice":
		return l.reflected(call.Args[0])
	case "(reflect.Value).Elem":
		if method, ok := call.Fun.(*ast.SelectorExpr); ok {
			if pointer, ok := l.reflected(method.X).(*types.Pointer); ok {
				return pointer.Elem()
			}
		}
	}
	return nil
}

// argumentTypes spreads out the results of g in `f(g())`.
func (l *lister) argumentTypes(call *ast.CallExpr) (all []types.Type) {
	for _, argument := range call.Args {
		if results, ok := l.info.TypeOf(argument).(*types.Tuple); ok {
			for i := 0; i < results.Len(); i++ {
				all = append(all, results.At(i).Type())
			}
		} else {
			all = append(all, l.info.TypeOf(argument))
		}
	}
	return all
}

// listedValues counts the arguments after the fixed ones. It is nil for `t...`.
func (l *lister) listedValues(call *ast.CallExpr, fixed int) *int {
	if call.Ellipsis.IsValid() {
		return nil
	}
	count := len(l.argumentTypes(call)) - fixed
	return &count
}

func (l *lister) placed(s site, expression ast.Expr) *site {
	s.Text = l.locate(s.Text, expression)
	s.Elements = []element{}
	return &s
}

// locate adds the place and the code of an expression to what is known of its declaration.
func (l *lister) locate(t text, expression ast.Expr) text {
	open := expression.Pos()
	operand := expression.Pos()
	if call, ok := expression.(*ast.CallExpr); ok {
		open = call.Lparen
		operand = call.Rparen
		if len(call.Args) > 0 {
			operand = call.Args[0].Pos()
		}
	}
	at := func(pos token.Pos, followsDirectives bool) place {
		position := l.positions.PositionFor(pos, followsDirectives)
		return place{position.Line, position.Column}
	}
	t.Open = at(open, false)
	t.Operand = at(operand, false)
	t.Close = at(expression.End()-1, false)
	t.ShownStart = at(expression.Pos(), l.isFromCgo)
	t.ShownOpen = at(open, l.isFromCgo)
	t.ShownFile = filepath.Base(l.positions.PositionFor(open, l.isFromCgo).Filename)
	t.Code = fmt.Sprintf("%.120s", types.ExprString(expression))
	return t
}

// calledName gives the f of `f`, `(f)`, `p.f` or `f[T]`, or nil.
func calledName(function ast.Expr) *ast.Ident {
	switch f := function.(type) {
	case *ast.Ident:
		return f
	case *ast.SelectorExpr:
		return f.Sel
	case *ast.ParenExpr:
		return calledName(f.X)
	case *ast.StarExpr:
		return calledName(f.X)
	case *ast.IndexExpr:
		return calledName(f.X)
	case *ast.IndexListExpr:
		return calledName(f.X)
	}
	return nil
}

// functionName spells it as the compiler does: `F`, `T.M` or `(*T).M`.
func functionName(d *ast.FuncDecl) string {
	if d.Recv == nil {
		return d.Name.Name
	}
	receiver := d.Recv.List[0].Type
	if strings.Contains(types.ExprString(receiver), "*") {
		return "(*" + calledName(receiver).Name + ")." + d.Name.Name
	}
	return calledName(receiver).Name + "." + d.Name.Name
}
