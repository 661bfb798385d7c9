//! Emits a call with constant expressions for the compiler to evaluate.

use gogrow_core::{Appends, Arch, Call, Element, Key, Op, Query, Release};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::arguments::Arguments;
use crate::keys::Macro;

pub fn to_compiler(arguments: &Arguments, facade: &TokenTree) -> TokenStream {
    let emit = Emitter { arguments, facade };
    if let Some(call) = emit.plain_append() {
        return call;
    }
    let private = quote!(#facade::__private);
    let query = emit.query();
    match arguments.kind {
        Macro::Capacity => {
            let go = emit.runtime();
            quote!(const { #private::capacity(#go, #query) })
        }
        Macro::Growth => {
            let go = emit.runtime();
            quote!(const { #private::growth::<{ #private::growth_len(#go, #query) }>(#go, #query) })
        }
        Macro::Max => {
            let (releases, arch) = (emit.releases(), emit.arch());
            quote!(const { #private::maximum(#query, #releases, #arch) })
        }
        Macro::Assert => {
            let (releases, arch) = (emit.releases(), emit.arch());
            let expect = emit.number(Key::Expect, arguments.expect.unwrap_or_default());
            quote!(const _: () = #private::assertion(#query, #releases, #arch, #expect);)
        }
    }
}

/// A value on its way to the compiler.
enum Given<'call> {
    Bool(bool),
    Number { number: usize, facade: &'call TokenTree },
    Expression(&'call [TokenTree]),
}

impl ToTokens for Given<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match *self {
            Self::Bool(value) => value.to_tokens(tokens),
            Self::Number { number, .. } if number <= u32::MAX as usize => number.to_tokens(tokens),
            Self::Number { number, facade } => {
                let number = number as u64;
                tokens.extend(quote!(#facade::__private::narrow(#number)));
            }
            Self::Expression(expression) => tokens.extend(expression.iter().cloned()),
        }
    }
}

struct Emitter<'call> {
    arguments: &'call Arguments<'call>,
    facade: &'call TokenTree,
}

impl Emitter<'_> {
    /// The user's expression for `key`, or else its literal.
    fn number(&self, key: Key, number: usize) -> Given<'_> {
        let literal = Given::Number { number, facade: self.facade };
        self.arguments.expression(key).map_or(literal, Given::Expression)
    }

    fn pointers(&self, literal: bool) -> Given<'_> {
        self.arguments.expression(Key::Pointers).map_or(Given::Bool(literal), Given::Expression)
    }

    /// The usual call, in a form that the compiler gets through twice as fast as a query.
    fn plain_append(&self) -> Option<TokenStream> {
        let Arguments { kind: Macro::Capacity, ref query, releases, arch, .. } = *self.arguments
        else {
            return None;
        };
        let Query { op: Op::Append, times: None, escape: None, .. } = query else { return None };
        let Ok(Call::Append(Appends { elem, start, add, .. })) = query.to_call() else {
            return None;
        };
        let facade = self.facade;
        let (size, add) = (self.number(Key::Elem, elem.size), self.number(Key::Add, add));
        // Each of `old` and `len` stands in for the other.
        let cap = self.number(if query.old.is_some() { Key::Old } else { Key::Len }, start.cap);
        let len = self.number(if query.len.is_some() { Key::Len } else { Key::Old }, start.len);
        let is_full = query.old.is_none() || query.len.is_none();
        let has_defaults = releases.is_none()
            && arch == Arch::default()
            && query.pointers.is_none()
            && !elem.pointers;
        if is_full && has_defaults {
            return Some(quote!(const { #facade::__private::append_to_full(#size, #cap, #add) }));
        }
        let (go, pointers) = (self.runtime(), self.pointers(elem.pointers));
        Some(quote!(const { #facade::__private::append(#go, #size, #pointers, #len, #cap, #add) }))
    }

    fn query(&self) -> TokenStream {
        let (facade, query) = (self.facade, &self.arguments.query);
        let elem = query.elem.map(|elem| match elem {
            Element::Bytes(size) => {
                let size = self.number(Key::Elem, size);
                quote!(#facade::Element::Bytes(#size))
            }
            Element::Type(gogrow_core::Elem { size, pointers }) => {
                let size = self.number(Key::Elem, size);
                quote!(#facade::Element::Type(#facade::Elem { size: #size, pointers: #pointers }))
            }
        });
        let number = |key, number: Option<usize>| {
            (key, number.map(|number| self.number(key, number).into_token_stream()))
        };
        let given = [
            (Key::Elem, elem),
            (
                Key::Pointers,
                query.pointers.map(|pointers| self.pointers(pointers).into_token_stream()),
            ),
            (Key::Escape, query.escape.map(|escape| self.variant("Escape", &escape))),
            number(Key::Old, query.old),
            number(Key::Len, query.len),
            number(Key::Add, query.add),
            number(Key::Times, query.times),
            number(Key::Upto, query.upto),
        ];
        let mut fields = TokenStream::new();
        for (key, value) in given {
            if let Some(value) = value {
                let field = Ident::new(key.name(), Span::call_site());
                fields.extend(quote!(#field: #facade::__private::Some(#value),));
            }
        }
        let op = self.variant("Op", &query.op);
        quote!(#facade::Query { op: #op, #fields ..#facade::Query::EMPTY })
    }

    fn runtime(&self) -> TokenStream {
        let facade = self.facade;
        match self.arguments.releases {
            Some(releases) => {
                let (release, arch) = (releases.first() as usize, self.arguments.arch as usize);
                quote!(#facade::__private::Named::<#release, #arch>::BUILT_IN)
            }
            None if self.arguments.arch == Arch::default() => quote!(#facade::DEFAULT),
            None => {
                let arch = self.arch();
                quote!(#facade::DEFAULT.with_arch(#arch))
            }
        }
    }

    fn releases(&self) -> TokenStream {
        let facade = self.facade;
        match self.arguments.releases {
            Some(releases) => {
                let (first, last) = (self.release(releases.first()), self.release(releases.last()));
                quote!(#facade::__private::between(#first, #last))
            }
            None => quote!(#facade::__private::None),
        }
    }

    fn release(&self, release: Release) -> TokenStream {
        self.variant("Release", &release)
    }

    fn arch(&self) -> TokenStream {
        self.variant("Arch", &self.arguments.arch)
    }

    /// The path of a variant without fields, whose `Debug` form is its name.
    fn variant(&self, enum_name: &str, value: &dyn std::fmt::Debug) -> TokenStream {
        let enum_name = Ident::new(enum_name, Span::call_site());
        let variant = Ident::new(&format!("{value:?}"), Span::call_site());
        let facade = self.facade;
        quote!(#facade::#enum_name::#variant)
    }
}
