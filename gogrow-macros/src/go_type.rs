//! `go_type!`

use gogrow_core::Arch;
use gogrow_core::internal::parse_go_type;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote_spanned;
use syn::parse::ParseStream;

use crate::settings::Settings;
use crate::value::{Written, refusal};

const USAGE: &str = "put one Go type in quotes, as in `go_type!(\"[]byte\")`";

pub fn expand(input: ParseStream) -> syn::Result<TokenStream> {
    let gogrow: Ident = input.parse()?;
    let settings: Settings = input.parse()?;
    let written: Written = input.parse().map_err(|_| syn::Error::new(gogrow.span(), USAGE))?;
    let text = written.string().filter(|_| input.is_empty()).ok_or_else(|| written.error(USAGE))?;
    let go_type = parse_go_type(&text).map_err(|error| refusal(written.span(), error.into()))?;

    let layout =
        |&arch| go_type.layout(arch).ok().filter(|layout| settings.on_target(layout.size).is_ok());
    let layouts = Vec::from_iter(Arch::ALL.iter().map(layout));
    let sizes = layouts.iter().map(|layout| layout.map_or(0, |layout| layout.size));
    let aligns = layouts.iter().map(|layout| layout.map_or(0, |layout| layout.align as u8));
    let aligns = Literal::byte_string(&Vec::from_iter(aligns));
    let pointers = layouts.iter().flatten().any(|layout| layout.pointers);
    Ok(quote_spanned! {gogrow.span()=>
        const { #gogrow::__private::go_type([#(#sizes),*], #aligns, #pointers) }
    })
}
