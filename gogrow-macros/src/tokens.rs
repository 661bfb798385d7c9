//! Building the tokens of an expansion.

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

pub fn trees(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

#[derive(Clone)]
pub struct Tokens(Vec<TokenTree>);

impl Tokens {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// `$crate::a::b`
    pub fn path(facade: &TokenTree, names: &[&str]) -> Self {
        let mut path = Self::new().tree(facade.clone());
        for name in names {
            path = path.symbols("::").word(name);
        }
        path
    }

    pub fn number(number: usize) -> Self {
        Self::new().tree(Literal::usize_suffixed(number).into())
    }

    pub fn boolean(value: bool) -> Self {
        Self::new().word(if value { "true" } else { "false" })
    }

    pub fn tree(mut self, tree: TokenTree) -> Self {
        self.0.push(tree);
        self
    }

    pub fn word(self, word: &str) -> Self {
        self.tree(Ident::new(word, Span::call_site()).into())
    }

    pub fn symbols(mut self, symbols: &str) -> Self {
        let mut symbols = symbols.as_bytes();
        while let [symbol, rest @ ..] = symbols {
            let spacing = if rest.is_empty() { Spacing::Alone } else { Spacing::Joint };
            self = self.tree(Punct::new(char::from(*symbol), spacing).into());
            symbols = rest;
        }
        self
    }

    pub fn then(mut self, mut other: Self) -> Self {
        self.0.append(&mut other.0);
        self
    }

    pub fn group(self, delimiter: Delimiter, inner: Self) -> Self {
        self.tree(Group::new(delimiter, inner.into_stream()).into())
    }

    /// A group of `items`, with commas between.
    pub fn list(self, delimiter: Delimiter, items: Vec<Self>) -> Self {
        let mut inner = Self::new();
        for item in items {
            inner = if inner.0.is_empty() { item } else { inner.symbols(",").then(item) };
        }
        self.group(delimiter, inner)
    }

    pub fn call(self, arguments: Vec<Self>) -> Self {
        self.list(Delimiter::Parenthesis, arguments)
    }

    pub fn at(mut self, span: Span) -> Self {
        for tree in &mut self.0 {
            tree.set_span(span);
        }
        self
    }

    pub fn into_stream(self) -> TokenStream {
        self.0.into_iter().collect()
    }
}
