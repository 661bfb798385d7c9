//! `#[derive(GoElem)]`
//!
//! A derive gets no `$crate`, and the user may have renamed the dependency. So what it emits names only
//! the trait, which was imported with it, and reaches `GoType` through that.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Field, GenericParam};

const ONLY_STRUCTS: &str = "`GoElem` can be derived only for a struct. For another type, implement it with \
                            `GO_TYPE`, such as `go_type!(\"int\")` for an enum of Go constants, and `zero`";

pub fn expand(input: DeriveInput) -> syn::Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::new(input.ident.span(), ONLY_STRUCTS));
    };
    let layouts = data.fields.iter().map(|field| from_trait(field, quote!(GO_TYPE)));
    let zeros = data.fields.iter().map(|field| from_trait(field, quote!(zero())));
    let members = data.fields.members();

    let name = &input.ident;
    let (parameters, arguments, given) = input.generics.split_for_impl();
    let given = given.iter().flat_map(|clause| &clause.predicates);
    let needed = bounds(&input, data.fields.iter());
    Ok(quote! {
        #[automatically_derived]
        impl #parameters GoElem for #name #arguments where #(#given,)* #(#needed,)* {
            const GO_TYPE: Self::__GoType = <Self::__GoType>::struct_of(&[#(#layouts),*]);

            fn zero() -> Self {
                Self { #(#members: #zeros),* }
            }
        }
    })
}

/// An item of the field's own `GoElem`. If it has none, the error stands on the field.
fn from_trait(Field { ty, .. }: &Field, item: TokenStream) -> TokenStream {
    quote_spanned!(ty.span()=> <#ty as GoElem>::#item)
}

/// A bound for each field that depends on a parameter. The parameter itself need be no element, as in
/// `Option<Rc<T>>`. A field that holds the struct again gets none, for it would go round in a circle.
fn bounds<'input>(
    input: &DeriveInput,
    fields: impl Iterator<Item = &'input Field>,
) -> Vec<TokenStream> {
    let is_parameter = |word: &Ident| {
        input.generics.params.iter().any(|parameter| match parameter {
            GenericParam::Type(parameter) => parameter.ident == *word,
            GenericParam::Const(parameter) => parameter.ident == *word,
            GenericParam::Lifetime(_) => false,
        })
    };
    let is_the_struct = |word: &Ident| *word == input.ident || word == "Self";
    let mut bounds = Vec::new();
    for Field { ty, .. } in fields {
        let words = words(ty.to_token_stream());
        if words.iter().any(is_parameter) && !words.iter().any(is_the_struct) {
            bounds.push(quote_spanned!(ty.span()=> #ty: GoElem));
        }
    }
    if !input.generics.params.is_empty() {
        bounds.push(quote!(Self: ::core::clone::Clone));
    }
    bounds
}

fn words(tokens: TokenStream) -> Vec<Ident> {
    let mut all = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Ident(word) => all.push(word),
            TokenTree::Group(group) => all.extend(words(group.stream())),
            _ => {}
        }
    }
    all
}
