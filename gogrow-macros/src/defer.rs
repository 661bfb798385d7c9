//! Emits a call with constant expressions for the compiler to evaluate.

use gogrow_core::internal::{GoIndex, Key, Value, Variant, get, go_index};
use gogrow_core::{Elem, Element, Releases};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use crate::arguments::Arguments;
use crate::keys::Macro;

pub fn to_compiler(arguments: &Arguments, gogrow: &Ident) -> TokenStream {
    let emit = Emitter { arguments, gogrow };
    let call = arguments.call;
    let private = quote_spanned!(call=> #gogrow::__private);
    match arguments.kind {
        Macro::Capacity if emit.is_one_append() => {
            let go = emit.runtime();
            let old = emit.number(Key::Old, 0);
            let add = emit.number(Key::Add, 1);
            let append = emit.on_elem(quote_spanned!(call=> append(elem_value, #go, #old, #add)));
            quote_spanned!(call=> const #append)
        }
        Macro::Capacity => {
            let query = emit.query();
            let go = emit.runtime();
            quote_spanned!(call=> const { #private::capacity(#query, #go) })
        }
        Macro::Growth => {
            let query = emit.query();
            let go = emit.runtime();
            quote_spanned!(call=> const { #private::growth::<{ #private::growth_len(#query, #go) }>(#query, #go) })
        }
        Macro::Max => {
            let query = emit.query();
            let releases = emit.releases();
            let arch = emit.path(arguments.arch);
            quote_spanned!(call=> const { #private::maximum(#query, #releases, #arch) })
        }
        Macro::Assert => {
            let query = emit.query();
            let releases = emit.releases();
            let arch = emit.path(arguments.arch);
            let expect = emit.number(Key::Expect, 0);
            quote_spanned!(call=> const _: () = #private::assertion(#query, #releases, #arch, #expect);)
        }
    }
}

struct Emitter<'call> {
    arguments: &'call Arguments,
    gogrow: &'call Ident,
}

impl Emitter<'_> {
    /// Whether it is the usual call, which the compiler gets through far sooner without a query.
    fn is_one_append(&self) -> bool {
        let is_usual = |key| matches!(key, Key::Elem | Key::Old | Key::Add | Key::Go | Key::Arch);
        let has_pointers =
            matches!(self.arguments.query.elem, Some(Element::Type(elem)) if elem.pointers);
        self.arguments.keys().all(is_usual) && !has_pointers
    }

    fn query(&self) -> TokenStream {
        let fields = self.arguments.keys().filter_map(|key| {
            let value = match get(&self.arguments.query, key)? {
                Value::Op(op) => {
                    let op = self.path(op);
                    return Some(quote!(op: #op));
                }
                Value::Element(_) => self.element(),
                Value::Bool(literal) => self.expression_or(key, literal),
                Value::Number(literal) => self.expression_or(key, literal),
                Value::Escape(escape) => self.path(escape),
            };
            let name = format_ident!("{key}");
            Some(quote!(#name: ::core::option::Option::Some(#value)))
        });
        let gogrow = self.gogrow;
        quote!(#gogrow::Query { #(#fields,)* ..#gogrow::Query::EMPTY })
    }

    fn element(&self) -> TokenStream {
        let gogrow = self.gogrow;
        let call = self.arguments.call;
        let Some(Element::Type(Elem { size, pointers })) = self.arguments.query.elem else {
            return self.on_elem(quote_spanned!(call=> element(elem_value)));
        };
        quote!(#gogrow::Element::Type(#gogrow::Elem { size: #size, pointers: #pointers }))
    }

    /// A block that calls a method for the type of `elem`, whose value is in `elem_value`.
    fn on_elem(&self, method: TokenStream) -> TokenStream {
        let gogrow = self.gogrow;
        let call = self.arguments.call;
        let value = self.number(Key::Elem, 0);
        // Any other type is an error here, so this stands where the value does.
        let place = call.located_at(self.arguments.span_of(Key::Elem));
        let slot = quote_spanned!(place=> <_ as #gogrow::ElemValue>::SLOT);
        quote_spanned!(call=> {
            let (elem_kind, mut elem_value) = #slot;
            elem_value = #value;
            elem_kind.#method
        })
    }

    fn runtime(&self) -> GoIndex {
        go_index(self.arguments.releases.map(Releases::first), self.arguments.arch)
    }

    fn releases(&self) -> TokenStream {
        let Some(named) = self.arguments.releases else {
            return quote!(::core::option::Option::None);
        };
        let gogrow = self.gogrow;
        let first = self.path(named.first());
        let last = self.path(named.last());
        quote!(#gogrow::__private::between(#first, #last))
    }

    fn number(&self, key: Key, default: usize) -> TokenStream {
        self.expression_or(key, self.arguments.number(key).unwrap_or(default))
    }

    fn expression_or(&self, key: Key, literal: impl ToTokens) -> TokenStream {
        match self.arguments.expression(key) {
            Some(expression) => expression.to_token_stream(),
            None => literal.to_token_stream(),
        }
    }

    fn path(&self, variant: impl Variant) -> TokenStream {
        let gogrow = self.gogrow;
        let [kind, name] = variant.path().map(|name| format_ident!("{name}"));
        quote!(#gogrow::#kind::#name)
    }
}
