package main

import (
	"fmt"
	"go/types"
)

// generic is the declaration of a generic function or type, or of a method of such a type.
type generic struct {
	parameters []*types.TypeParam
	sites      []*site
	uses       []instance
}

// instance names a generic function or type, with its type arguments.
type instance struct {
	path, name string
	arguments  []types.Type
}

// generics follows each instance into the declarations that it uses, and notes their elements.
type generics struct {
	// A type's entry holds its methods too.
	declared map[[2]string][]*generic
	// An instance waits until the package that declares it has been read.
	isRead  map[string]bool
	waiting []instance
	seen    map[string]bool
	// sites are those in generic code, which are complete only at the end.
	sites []*site
}

func newGenerics(packages []packageRequest) *generics {
	all := &generics{declared: map[[2]string][]*generic{}, isRead: map[string]bool{}, seen: map[string]bool{}}
	for _, wanted := range packages {
		all.isRead[wanted.Path] = false
	}
	return all
}

// declare gives nil for what is not generic.
func (all *generics) declare(object types.Object) *generic {
	var own *types.TypeParamList
	if t, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		own = t.TypeParams()
	}
	name, declaration := object.Name(), &generic{}
	if receiver := receiverOf(object); receiver != nil {
		declaration.parameters = parametersIn(object.Type().(*types.Signature).RecvTypeParams())
		if name = receiver.Obj().Name(); own.Len() > 0 {
			name += "." + object.Name()
		}
	}
	if declaration.parameters = append(declaration.parameters, parametersIn(own)...); declaration.parameters == nil {
		return nil
	}
	key := [2]string{object.Pkg().Path(), name}
	all.declared[key] = append(all.declared[key], declaration)
	return declaration
}

func (all *generics) use(object types.Object, arguments *types.TypeList, owner *generic) {
	used := instance{object.Pkg().Path(), object.Name(), typesIn(arguments)}
	if receiver := receiverOf(object); receiver != nil {
		used.name = receiver.Obj().Name() + "." + used.name
		used.arguments = append(typesIn(receiver.TypeArgs()), used.arguments...)
	} else if isLocal(object) {
		return
	}
	if _, isRequested := all.isRead[used.path]; isRequested && owner != nil {
		owner.uses = append(owner.uses, used)
	} else if isRequested {
		all.waiting = append(all.waiting, used)
	}
}

func (all *generics) add(s *site, owner *generic) {
	if owner != nil && s.subject != nil && s.subject != libraryBytes {
		s.IsUnused = true
		owner.sites, all.sites = append(owner.sites, s), append(all.sites, s)
		return
	}
	s.addElements(nil, nil)
	emit(s)
}

// finish follows all instances that can be followed, now that the package has been read.
func (all *generics) finish(path string) {
	all.isRead[path] = true
	waiting := all.waiting
	all.waiting = nil
	for _, used := range waiting {
		all.follow(used, nil)
	}
}

func (all *generics) follow(used instance, outer substitution) {
	key, arguments := used.path+"."+used.name, make([]types.Type, len(used.arguments))
	for i, argument := range used.arguments {
		arguments[i] = outer.apply(argument)
		// Types of one name, such as those of two commands, differ in what they are made of.
		key += fmt.Sprint(" ", arguments[i], arguments[i].Underlying(), sizes.Sizeof(arguments[i]))
	}
	if !all.isRead[used.path] {
		all.waiting = append(all.waiting, instance{used.path, used.name, arguments})
		return
	}
	if all.seen[key] {
		return
	}
	all.seen[key] = true
	for _, declaration := range all.declared[[2]string{used.path, used.name}] {
		for _, s := range declaration.sites {
			s.IsUnused = false
			s.addElements(arguments, declaration.parameters)
		}
		for _, inner := range declaration.uses {
			all.follow(inner, bind(declaration.parameters, arguments, false))
		}
	}
}

func receiverOf(object types.Object) *types.Named {
	signature, ok := object.Type().(*types.Signature)
	if !ok || signature.Recv() == nil {
		return nil
	}
	receiver := unalias(signature.Recv().Type())
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = unalias(pointer.Elem())
	}
	named, _ := receiver.(*types.Named)
	return named
}

func parametersIn(list *types.TypeParamList) (all []*types.TypeParam) {
	for i := 0; i < list.Len(); i++ {
		all = append(all, list.At(i))
	}
	return all
}

func typesIn(list *types.TypeList) (all []types.Type) {
	for i := 0; i < list.Len(); i++ {
		all = append(all, list.At(i))
	}
	return all
}
