//! A compile error on one of the user's tokens.

use gogrow_core::internal::{MESSAGE_SIZE, Text, advise};
use proc_macro::{Delimiter, Literal, Span, TokenStream};

use crate::tokens::Tokens;

pub type Result<T> = std::result::Result<T, Error>;

pub struct Error {
    span: Span,
    message: String,
}

impl Error {
    pub fn new(span: Span, message: &str) -> Self {
        Self { span, message: message.to_owned() }
    }

    pub fn of_core(span: Span, error: &gogrow_core::Error) -> Self {
        let mut buffer = [0; MESSAGE_SIZE];
        let mut text = Text::new(&mut buffer);
        advise(error, &mut text);
        Self::new(span, text.as_str())
    }

    pub fn into_compile_error(self) -> TokenStream {
        let message = Tokens::new().tree(Literal::string(&self.message).into());
        let call = Tokens::new().word("compile_error").symbols("!");
        call.group(Delimiter::Brace, message).at(self.span).into_stream()
    }
}
