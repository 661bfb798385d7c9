package main

import (
	"go/ast"
	"go/constant"
	"go/types"
)

// The compiler may work out `var b = bytesOf("abc")` ahead, if the function only returns an
// expression. It then prints no copy of that function's conversions. This finds the functions
// that an initializer may reach in that way.

// initializers stands for the values of all packages' variables.
const initializers = "initializers"

type edge struct {
	callee string
	// Only a constant string can be converted ahead.
	hasConstant bool
}

// edges has the calls in the initializers, and in each function that only returns.
var edges = map[string][]edge{}

// noteReturned notes the calls and conversions in a function, if it only returns.
func (l *lister) noteReturned(function string, body *ast.BlockStmt) {
	if body == nil {
		return
	}
	for _, statement := range body.List {
		switch s := statement.(type) {
		case *ast.ReturnStmt, *ast.DeclStmt, *ast.EmptyStmt, *ast.BlockStmt:
		case *ast.IfStmt:
			if l.info.Types[s.Cond].Value == nil {
				return
			}
		default:
			return
		}
	}
	l.noteCalls(function, body)
}

func (l *lister) noteCalls(caller string, root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			_, isClosure := node.(*ast.FuncLit)
			return !isClosure
		}
		callee := call.Fun
		for paren, ok := callee.(*ast.ParenExpr); ok; paren, ok = callee.(*ast.ParenExpr) {
			callee = paren.X
		}
		if closure, ok := callee.(*ast.FuncLit); ok {
			name := l.positions.PositionFor(closure.Pos(), false).String()
			edges[caller] = append(edges[caller], edge{name, l.hasConstantString(call)})
			l.noteReturned(name, closure.Body)
		} else if function, ok := l.info.Uses[calledName(callee)].(*types.Func); ok && function.Pkg() != nil {
			edges[caller] = append(edges[caller], edge{qualified(function), l.hasConstantString(call)})
		} else {
			l.returnedBy[call] = caller
		}
		return true
	})
}

func (l *lister) hasConstantString(root ast.Node) (found bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		if expression, ok := node.(ast.Expr); ok {
			value := l.info.Types[expression].Value
			found = found || value != nil && value.Kind() == constant.String
		}
		return !found
	})
	return found
}

// emitWorkedOut names each function that a constant may reach from an initializer.
func emitWorkedOut(from edge, seen map[edge]bool) {
	if seen[from] {
		return
	}
	seen[from] = true
	if from.hasConstant {
		emit("WorkedOut", from.callee)
	}
	for _, next := range edges[from.callee] {
		emitWorkedOut(edge{next.callee, from.hasConstant || next.hasConstant}, seen)
	}
}
