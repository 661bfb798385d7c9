package main

import (
	"go/types"
	"runtime"
	"strings"
)

func holdsPointers(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return u.Kind() == types.String || u.Kind() == types.UnsafePointer
	case *types.Pointer:
		return !contains(u.Elem(), isNeverOnHeap)
	case *types.Slice:
		return !contains(u.Elem(), isNeverOnHeap)
	case *types.Array:
		return u.Len() > 0 && holdsPointers(u.Elem())
	case *types.Struct:
		for _, field := range fieldsOf(u) {
			if holdsPointers(field.Type()) {
				return true
			}
		}
		return false
	}
	return true
}

// isNeverOnHeap knows the runtime's mark, which an incomplete C type has too. Before Go 1.20, cgo
// writes such a type as an empty struct.
func isNeverOnHeap(t types.Type) bool {
	named, ok := unalias(t).(*types.Named)
	if !ok || named.Underlying().String() != "struct{}" {
		return false
	}
	isEarly := strings.HasPrefix(runtime.Version(), "go1.18") || strings.HasPrefix(runtime.Version(), "go1.19")
	return strings.HasSuffix(named.String(), "/sys.nih") || isEarly && strings.HasPrefix(named.Obj().Name(), "_Ctype_")
}

// contains tells whether t or a part of its value passes the test.
func contains(t types.Type, test func(types.Type) bool) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return contains(u.Elem(), test)
	case *types.Struct:
		for _, field := range fieldsOf(u) {
			if contains(field.Type(), test) {
				return true
			}
		}
	}
	return test(t)
}

// paddedSizes adds the padding at a struct's end, which go/types leaves out before Go 1.22
// (golang/go#60431).
type paddedSizes struct{ types.Sizes }

func (p paddedSizes) Sizeof(t types.Type) int64 {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return u.Len() * p.Sizeof(u.Elem())
	case *types.Struct:
		fields := fieldsOf(u)
		if len(fields) == 0 {
			return 0
		}
		offset, size := p.Offsetsof(fields)[len(fields)-1], p.Sizeof(fields[len(fields)-1].Type())
		if offset > 0 && size == 0 {
			size = 1
		}
		return roundUp(offset+size, p.Alignof(t))
	}
	return p.Sizes.Sizeof(t)
}

func (p paddedSizes) Offsetsof(fields []*types.Var) (offsets []int64) {
	end := int64(0)
	for i, field := range fields {
		offsets = append(offsets, roundUp(end, p.Alignof(field.Type())))
		if i < len(fields)-1 {
			end = offsets[i] + p.Sizeof(field.Type())
		}
	}
	return offsets
}

func roundUp(size, align int64) int64 { return (size + align - 1) / align * align }
