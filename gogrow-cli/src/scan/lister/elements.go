package main

import (
	"go/types"
	"reflect"
	"strings"
)

// element is `Element` in source.rs, which describes the fields.
type element struct {
	Type, Shape                        string
	Size                               int64
	Pointers, IsUnknown, IsInInterface bool
}

// addElements notes what the site works on, given the type arguments of its function.
func (s *site) addElements(arguments []types.Type, parameters []*types.TypeParam) {
	if s.subject == nil {
		s.note(element{IsUnknown: true})
		return
	}
	given := bind(parameters, arguments, false)
	subject := given.apply(s.subject)
	switch {
	case s.operand != nil && !(isString(given.apply(s.operand)) && isSlice(subject)):
	case types.IsInterface(subject):
		s.note(element{IsUnknown: true})
	case s.Op == "json.Unmarshal":
		s.addDecoded(subject, map[string]bool{})
	case isSlice(subject):
		found := s.elementOf(subject)
		if parameters != nil {
			found.Shape = bind(parameters, arguments, true).apply(s.subject).String()
		}
		s.note(found)
	}
}

// addDecoded notes each slice type that the decoder can reach from t.
func (s *site) addDecoded(t types.Type, seen map[string]bool) {
	if named, ok := t.(*types.Named); ok {
		// Local types of one name differ in what they are made of.
		key := named.String() + " " + named.Underlying().String()
		if seen[key] || hasMethod(t, "UnmarshalJSON") || hasMethod(t, "UnmarshalText") {
			return
		}
		seen[key] = true
	}
	switch u := substitution(nil).apply(t.Underlying()).(type) {
	case *types.Slice:
		s.note(s.elementOf(u))
		s.addDecoded(u.Elem(), seen)
	case *types.Chan:
	case interface{ Elem() types.Type }:
		s.addDecoded(u.Elem(), seen)
	case *types.Struct:
		for i, field := range fieldsOf(u) {
			if (field.Exported() || field.Embedded()) && reflect.StructTag(u.Tag(i)).Get("json") != "-" {
				s.addDecoded(field.Type(), seen)
			}
		}
	case *types.Interface:
		if u.Empty() {
			found := s.elementOf(types.NewSlice(u))
			found.IsInInterface = true
			s.note(found)
		}
	}
}

func (s *site) note(found element) {
	for _, known := range s.Elements {
		if known == found {
			return
		}
	}
	s.Elements = append(s.Elements, found)
}

func (s *site) elementOf(slice types.Type) element {
	elem := slice.Underlying().(*types.Slice).Elem()
	name := types.TypeString(elem, func(p *types.Package) string {
		if p.Path() == s.pkg.Path() {
			return ""
		}
		return p.Name()
	})
	name = strings.NewReplacer("interface{}", "any", "_Ctype_", "C.").Replace(name)
	return element{Type: name, Shape: slice.String(), Size: sizes.Sizeof(elem), Pointers: holdsPointers(elem)}
}

// canBe tells whether t, or a type that the parameter t allows, passes the test.
func canBe(t types.Type, test func(types.Type) bool) bool {
	if _, ok := unalias(t).(*types.TypeParam); ok {
		return allows(t.Underlying(), test)
	}
	return test(t)
}

func allows(constraint types.Type, test func(types.Type) bool) (found bool) {
	switch u := constraint.Underlying().(type) {
	case *types.Interface:
		for i := 0; i < u.NumEmbeddeds(); i++ {
			found = found || allows(u.EmbeddedType(i), test)
		}
	case *types.Union:
		for i := 0; i < u.Len(); i++ {
			found = found || allows(u.Term(i).Type(), test)
		}
	}
	return found || test(constraint)
}

func isString(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

func isRunes(t types.Type) bool {
	slice, ok := t.Underlying().(*types.Slice)
	return ok && types.Identical(slice.Elem().Underlying(), types.Typ[types.Rune])
}

func hasMethod(t types.Type, name string) bool {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, ok := found.(*types.Func)
	return ok
}

func fieldsOf(s *types.Struct) (all []*types.Var) {
	for i := 0; i < s.NumFields(); i++ {
		all = append(all, s.Field(i))
	}
	return all
}
