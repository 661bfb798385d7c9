package main

import (
	"fmt"
	"go/types"
)

// generic is the declaration of a generic function or type, or of a method of such a type.
type generic struct {
	name       string
	parameters []*types.TypeParam
	sites      []*site
	uses       []instance
}

// instance names a generic function or type, with its type arguments.
type instance struct {
	path, name string
	arguments  []types.Type
}

// home holds the generic code of a package. Its sites are complete only when all users are read.
type home struct {
	// A type's entry holds its methods too.
	declared map[string][]*generic
	sites    []*site
	// Instances wait here until the package has been read.
	waiting []instance
	isRead  bool
}

var (
	homes    = map[string]*home{}
	followed = map[string]bool{}
)

// declare gives nil for what is not generic.
func declare(object types.Object) *generic {
	var own *types.TypeParamList
	if t, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		own = t.TypeParams()
	}
	d := &generic{name: object.Name()}
	if receiver := receiverOf(object); receiver != nil {
		d.parameters = parametersIn(object.Type().(*types.Signature).RecvTypeParams())
		d.name = receiver.Obj().Name()
		if own.Len() > 0 {
			d.name += "." + object.Name()
		}
	}
	d.parameters = append(d.parameters, parametersIn(own)...)
	if d.parameters == nil {
		return nil
	}
	return d
}

// keep passes over a declaration that can lead to no site, for it would hold its package in memory.
func (h *home) keep(d *generic) {
	if d != nil && len(d.sites)+len(d.uses) > 0 {
		h.declared[d.name] = append(h.declared[d.name], d)
		h.sites = append(h.sites, d.sites...)
	}
}

func use(object types.Object, arguments *types.TypeList, owner *generic) {
	used := instance{object.Pkg().Path(), object.Name(), typesIn(arguments)}
	if receiver := receiverOf(object); receiver != nil {
		used.name = receiver.Obj().Name() + "." + used.name
		used.arguments = append(typesIn(receiver.TypeArgs()), used.arguments...)
	} else if isLocal(object) {
		return
	}
	if homes[used.path] != nil && owner != nil {
		owner.uses = append(owner.uses, used)
	} else if homes[used.path] != nil {
		used.follow(nil)
	}
}

func add(s *site, owner *generic) {
	s.IsUnused = owner != nil && s.subject != nil && s.subject != libraryBytes
	if s.IsUnused {
		owner.sites = append(owner.sites, s)
		return
	}
	s.addElements(nil, nil)
	emit("Site", s)
}

func (h *home) markRead() {
	h.isRead = true
	for _, used := range h.waiting {
		used.follow(nil)
	}
	h.waiting = nil
}

// close emits the sites, and forgets the declarations.
func (h *home) close() {
	for _, s := range h.sites {
		emit("Site", s)
	}
	h.sites = nil
	h.declared = nil
}

// follow notes an instance's elements, there and in all the generic code that it uses.
func (used instance) follow(outer substitution) {
	key := used.path + "." + used.name
	arguments := make([]types.Type, len(used.arguments))
	for i, argument := range used.arguments {
		arguments[i] = outer.apply(argument)
		// Types of one name, such as those of two commands, differ in what they are made of.
		key += fmt.Sprint(" ", arguments[i], arguments[i].Underlying(), sizes.Sizeof(arguments[i]))
	}
	h := homes[used.path]
	if !h.isRead {
		h.waiting = append(h.waiting, instance{used.path, used.name, arguments})
	} else if !followed[key] {
		followed[key] = true
		for _, d := range h.declared[used.name] {
			for _, s := range d.sites {
				s.IsUnused = false
				s.addElements(arguments, d.parameters)
			}
			for _, inner := range d.uses {
				inner.follow(bind(d.parameters, arguments, false))
			}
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
