//! Emits a call with constant expressions for the compiler to evaluate.

use gogrow_core::{Appends, Call, Element, Key, Op, Query, Release};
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
            let expect = emit.value(Key::Expect, arguments.expect);
            quote!(const _: () = #private::assertion(#query, #releases, #arch, #expect);)
        }
    }
}

struct Emitter<'call> {
    arguments: &'call Arguments<'call>,
    facade: &'call TokenTree,
}

impl Emitter<'_> {
    /// The user's expression for `key`, or else its literal.
    fn value(&self, key: Key, literal: Option<impl ToTokens>) -> Option<TokenStream> {
        self.arguments.expression(key).cloned().or_else(|| literal.map(ToTokens::into_token_stream))
    }

    /// The usual call, in a form that the compiler checks and evaluates three times as fast as a query.
    fn plain_append(&self) -> Option<TokenStream> {
        let Arguments { kind: Macro::Capacity, ref query, .. } = *self.arguments else {
            return None;
        };
        let Query { op: Op::Append, times: None, escape: None, .. } = query else { return None };
        let Ok(Call::Append(Appends { elem, start, add, .. })) = query.to_call() else {
            return None;
        };
        let size = self.value(Key::Elem, Some(elem.size));
        let pointers = self.value(Key::Pointers, Some(elem.pointers));
        let add = self.value(Key::Add, Some(add));
        let (facade, go) = (self.facade, self.runtime());
        Some(match (self.value(Key::Len, query.len), self.value(Key::Old, query.old)) {
            (Some(len), Some(old)) => {
                quote!(const { #facade::__private::append(#go, #size, #pointers, #len, #old, #add) })
            }
            (len, old) => {
                let both = len.or(old).unwrap_or_else(|| start.cap.into_token_stream());
                quote!(const { #facade::__private::append_to_full(#go, #size, #pointers, #both, #add) })
            }
        })
    }

    fn query(&self) -> TokenStream {
        let (facade, query) = (self.facade, &self.arguments.query);
        let elem = query.elem.map(|elem| match elem {
            Element::Bytes(size) => {
                let size = self.value(Key::Elem, Some(size));
                quote!(#facade::Element::Bytes(#size))
            }
            Element::Type(gogrow_core::Elem { size, pointers }) => {
                quote!(#facade::Element::Type(#facade::Elem { size: #size, pointers: #pointers }))
            }
        });
        let given = [
            (Key::Elem, elem),
            (Key::Pointers, self.value(Key::Pointers, query.pointers)),
            (Key::Old, self.value(Key::Old, query.old)),
            (Key::Len, self.value(Key::Len, query.len)),
            (Key::Add, self.value(Key::Add, query.add)),
            (Key::Times, self.value(Key::Times, query.times)),
            (Key::Upto, self.value(Key::Upto, query.upto)),
            (Key::Escape, query.escape.map(|escape| self.variant("Escape", escape))),
        ];
        let mut fields = TokenStream::new();
        for (key, value) in given {
            if let Some(value) = value {
                let field = Ident::new(key.name(), Span::call_site());
                fields.extend(quote!(#field: #facade::__private::Some(#value),));
            }
        }
        let op = self.variant("Op", query.op);
        quote!(#facade::Query { op: #op, #fields ..#facade::Query::EMPTY })
    }

    fn runtime(&self) -> TokenStream {
        let facade = self.facade;
        match self.arguments.releases {
            Some(releases) => {
                let (release, arch) = (self.release(releases.first()), self.arch());
                quote!(#facade::runtime(#release, #arch))
            }
            None if self.arguments.arch == Default::default() => quote!(#facade::DEFAULT),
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
        self.variant("Release", release)
    }

    fn arch(&self) -> TokenStream {
        self.variant("Arch", self.arguments.arch)
    }

    /// The path of a variant without fields, whose `Debug` form is its name.
    fn variant(&self, enum_name: &str, value: impl std::fmt::Debug) -> TokenStream {
        let [enum_name, variant] =
            [enum_name, &format!("{value:?}")].map(|name| Ident::new(name, Span::call_site()));
        let facade = self.facade;
        quote!(#facade::#enum_name::#variant)
    }
}
