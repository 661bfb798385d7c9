package main

import (
	"go/types"
	"strings"
)

// element is `Element` in source.rs, which describes the fields.
type element struct {
	Type, Shape, Field                           string
	Size                                         int64
	Pointers, IsUnknown, IsInInterface, IsBase64 bool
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
		s.addDecoded(subject, reach{isZero: s.startsZero}, map[reach]bool{})
	case isSlice(subject):
		found := s.elementOf(subject)
		if parameters != nil {
			found.Shape = bind(parameters, arguments, true).apply(s.subject).String()
		}
		s.note(found)
	}
}

func (s *site) note(found element) {
	if s.noted == nil {
		s.noted = map[element]bool{}
	}
	if !s.noted[found] {
		s.noted[found] = true
		s.Elements = append(s.Elements, found)
	}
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
