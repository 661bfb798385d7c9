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
		return !isNeverOnHeap(u.Elem())
	case *types.Slice:
		return !isNeverOnHeap(u.Elem())
	case *types.Array:
		return u.Len() > 0 && holdsPointers(u.Elem())
	case *types.Struct:
		return anyField(u, holdsPointers)
	}
	return true
}

// isNeverOnHeap knows the runtime's mark, which an incomplete C type has too. Before Go 1.20, cgo
// writes such a type as an empty struct.
func isNeverOnHeap(t types.Type) bool {
	if array, ok := t.Underlying().(*types.Array); ok {
		return isNeverOnHeap(array.Elem())
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok || fields.NumFields() > 0 {
		return ok && anyField(fields, isNeverOnHeap)
	}
	name := types.TypeString(unalias(t), func(*types.Package) string { return "" })
	isEarly := strings.HasPrefix(runtime.Version(), "go1.18") || strings.HasPrefix(runtime.Version(), "go1.19")
	return strings.HasSuffix(t.String(), "/sys.nih") || isEarly && strings.HasPrefix(name, "_Ctype_")
}

func anyField(s *types.Struct, test func(types.Type) bool) (found bool) {
	for _, field := range fieldsOf(s) {
		found = found || test(field.Type())
	}
	return found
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
		offset := p.Offsetsof(fields)[len(fields)-1]
		size := p.Sizeof(fields[len(fields)-1].Type())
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
