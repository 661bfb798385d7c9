//! `go_type!`

use gogrow_core::Arch;
use gogrow_core::internal::parse_go_type;
use proc_macro::{Delimiter, Literal, Span, TokenStream, TokenTree};

use crate::Invocation;
use crate::error::{Error, Result};
use crate::tokens::Tokens;
use crate::value::Written;

pub fn expand(Invocation { facade, settings, written }: &Invocation) -> Result<TokenStream> {
    let (text, span) = match written {
        [only] => (Written::new(only).string(), Written::new(only).span()),
        _ => (None, written.first().map_or_else(Span::call_site, TokenTree::span)),
    };
    let Some(text) = text else {
        return Err(Error::new(span, "put one Go type in quotes, as in `go_type!(\"[]byte\")`"));
    };
    let go_type = parse_go_type(&text).map_err(|error| Error::of_core(span, &error.into()))?;

    let (mut sizes, mut aligns, mut pointers) = (Vec::new(), Vec::new(), false);
    for &arch in Arch::ALL {
        let (size, align) = match go_type.layout(arch) {
            Ok(layout) if settings.on_target(layout.size).is_ok() => {
                pointers = layout.pointers;
                (layout.size, layout.align as u8)
            }
            _ => (0, 0),
        };
        sizes.push(Tokens::number(size));
        aligns.push(align);
    }
    let parts = vec![
        Tokens::new().list(Delimiter::Bracket, sizes),
        Tokens::new().tree(Literal::byte_string(&aligns).into()),
        Tokens::boolean(pointers),
    ];
    let value = Tokens::path(facade, &["__private", "go_type"]).call(parts);
    Ok(Tokens::new().word("const").group(Delimiter::Brace, value).into_stream())
}
