package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
)

// reach is how the JSON decoder has come to a type.
type reach struct {
	// path names the field, as in `m/store.Doc.IDs`. It is empty outside any struct.
	path string
	// isZero tells that nothing is there yet, so no interface can hold a pointer to decode into.
	isZero bool
}

// addDecoded notes each slice that the decoder can fill from t on.
func (s *site) addDecoded(t types.Type, at reach, seen map[reach]bool) {
	owner := at.path
	if named, ok := t.(*types.Named); ok {
		if decodesItself(t) {
			return
		}
		key := reach{typeKey(named), at.isZero}
		if seen[key] {
			return
		}
		seen[key] = true
		owner = named.String()
	} else if owner == "" {
		owner = s.pkg.Path() + "." + s.Text.Function
	}
	switch u := substitution(nil).apply(t.Underlying()).(type) {
	case *types.Slice:
		found := s.elementOf(u)
		found.Field = at.path
		found.IsBase64 = types.Identical(u.Elem().Underlying(), types.Typ[types.Byte]) && !decodesItself(u.Elem())
		s.note(found)
		if at.path != "" {
			at.path += "[]"
		}
		s.addDecoded(u.Elem(), at, seen)
	case *types.Map:
		// The decoder makes each value anew.
		s.addDecoded(u.Elem(), reach{at.path, true}, seen)
	case *types.Chan:
	case interface{ Elem() types.Type }:
		s.addDecoded(u.Elem(), at, seen)
	case *types.Struct:
		for i, field := range fieldsOf(u) {
			if (field.Exported() || field.Embedded()) && reflect.StructTag(u.Tag(i)).Get("json") != "-" {
				s.addDecoded(field.Type(), reach{owner + "." + field.Name(), at.isZero}, seen)
			}
		}
	case *types.Interface:
		if u.Empty() {
			found := s.elementOf(types.NewSlice(u))
			found.IsInInterface = true
			s.note(found)
		}
		if !at.isZero {
			s.note(element{IsUnknown: true})
		}
	}
}

// typeKey also tells local types of one name apart, by what they are made of.
func typeKey(t types.Type) string { return t.String() + " " + t.Underlying().String() }

func decodesItself(t types.Type) bool {
	return !types.IsInterface(t) && (hasMethod(t, "UnmarshalJSON") || hasMethod(t, "UnmarshalText"))
}

// isZero tells whether an expression in root surely is a zero value, or points to one.
func (l *lister) isZero(expression ast.Expr, root ast.Node) bool {
	switch e := expression.(type) {
	case *ast.CompositeLit:
		return len(e.Elts) == 0
	case *ast.CallExpr:
		builtin, ok := l.info.Uses[calledName(e.Fun)].(*types.Builtin)
		return ok && (builtin.Name() == "new" || builtin.Name() == "make") && l.info.Types[e.Args[0]].IsType()
	case *ast.UnaryExpr:
		return e.Op == token.AND && l.isZero(e.X, root)
	case *ast.SelectorExpr:
		return l.isZero(e.X, root)
	case *ast.Ident:
		return l.isUntouched(e, root)
	}
	return false
}

// isUntouched tells whether a local variable starts as zero, and nothing can use it before name does.
func (l *lister) isUntouched(name *ast.Ident, root ast.Node) bool {
	variable, ok := l.info.Uses[name].(*types.Var)
	if !ok || !isLocal(variable) {
		return false
	}
	holds := func(node ast.Node, at token.Pos) bool { return node.Pos() <= at && at < node.End() }
	startsZero := false
	mayBeUsed := false
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Ident:
			mayBeUsed = mayBeUsed || l.info.Uses[n] == variable && n.Pos() < name.Pos()
		case *ast.BranchStmt:
			mayBeUsed = mayBeUsed || n.Tok == token.GOTO
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit, *ast.DeferStmt, *ast.GoStmt:
			// In these, code further down can run first.
			mayBeUsed = mayBeUsed || holds(n, name.Pos()) && !holds(n, variable.Pos())
		case *ast.FuncType:
			startsZero = startsZero || n.Results != nil && holds(n.Results, variable.Pos())
		case *ast.ValueSpec:
			if len(n.Values) == 0 && holds(n, variable.Pos()) {
				startsZero = true
			} else if len(n.Values) == 1 && n.Names[0].Pos() == variable.Pos() {
				startsZero = l.isNew(n.Values[0])
			}
		case *ast.AssignStmt:
			if n.Lhs[0].Pos() == variable.Pos() {
				startsZero = l.isNew(n.Rhs[0])
			}
		}
		return true
	})
	return startsZero && !mayBeUsed
}

// isNew is isZero for a value that no other variable has.
func (l *lister) isNew(expression ast.Expr) bool { return l.isZero(expression, &ast.EmptyStmt{}) }
