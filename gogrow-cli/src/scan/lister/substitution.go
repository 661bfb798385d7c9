package main

import "go/types"

// substitution leads from type parameters to their arguments.
type substitution map[types.Type]types.Type

// bind with asShapes takes the underlying types, for which the compiler builds generic code.
func bind(parameters []*types.TypeParam, arguments []types.Type, asShapes bool) substitution {
	given := substitution{}
	for i, parameter := range parameters {
		given[parameter] = arguments[i]
		if asShapes {
			given[parameter] = arguments[i].Underlying()
		}
	}
	return given
}

// apply also drops aliases, which only some releases keep. It leaves out functions, channels and
// interfaces, whose parts play no part in a layout.
func (given substitution) apply(t types.Type) types.Type {
	t = unalias(t)
	if given[t] != nil {
		return given[t]
	}
	switch u := t.(type) {
	case *types.Pointer:
		return types.NewPointer(given.apply(u.Elem()))
	case *types.Slice:
		return types.NewSlice(given.apply(u.Elem()))
	case *types.Array:
		return types.NewArray(given.apply(u.Elem()), u.Len())
	case *types.Map:
		return types.NewMap(given.apply(u.Key()), given.apply(u.Elem()))
	case *types.Struct:
		fields := fieldsOf(u)
		var tags []string
		for i, field := range fields {
			fields[i] = types.NewField(field.Pos(), field.Pkg(), field.Name(), given.apply(field.Type()), field.Embedded())
			tags = append(tags, u.Tag(i))
		}
		return types.NewStruct(fields, tags)
	case *types.Named:
		return given.named(u)
	}
	return t
}

func (given substitution) named(t *types.Named) types.Type {
	// A type that is declared in a generic function can be made of that function's parameters.
	if name := t.Obj(); len(given) > 0 && isLocal(name) {
		twin := types.NewNamed(types.NewTypeName(name.Pos(), name.Pkg(), name.Name(), nil), nil, nil)
		given[t] = twin
		twin.SetUnderlying(given.apply(t.Underlying()))
		return twin
	}
	arguments := typesIn(t.TypeArgs())
	if arguments == nil {
		return t
	}
	for i, argument := range arguments {
		arguments[i] = given.apply(argument)
	}
	instance, err := types.Instantiate(nil, t.Origin(), arguments, false)
	must(err)
	return instance
}

func isLocal(object types.Object) bool {
	return object.Pkg() != nil && object.Parent() != object.Pkg().Scope()
}

// unalias is types.Unalias, which came in Go 1.22.
func unalias(t types.Type) types.Type {
	if alias, ok := t.(interface{ Rhs() types.Type }); ok {
		return unalias(alias.Rhs())
	}
	return t
}
