//! The parser's place in the tokens, and the ways to move on from it.

use super::layout::Layout;
use super::lexer::{Kind, Token};
use crate::terms::Arch;
use crate::terms::type_error::{Cause, Fault};
use crate::text::between;

/// A copy of a parser looks ahead without moving the original.
#[derive(Clone, Copy)]
pub(super) struct Parser<'source> {
    source: &'source [u8],
    pub arch: Arch,
    pub token: Token,
    /// Where the previous token ends.
    consumed: usize,
}

impl<'source> Parser<'source> {
    pub const fn new(source: &'source [u8], arch: Arch) -> Result<Self, Fault> {
        Ok(Self { source, arch, token: tri!(Token::START.next(source)), consumed: 0 })
    }

    pub const fn advance(&mut self) -> Result<Token, Fault> {
        let token = self.token;
        self.token = tri!(token.next(self.source));
        self.consumed = token.end;
        Ok(token)
    }

    pub const fn peek(&self) -> Result<Kind, Fault> {
        Ok(tri!(self.token.next(self.source)).kind)
    }

    pub const fn text(&self, token: Token) -> &'source [u8] {
        between(self.source, token.start, token.end)
    }

    pub const fn eat(&mut self, symbol: u8) -> Result<bool, Fault> {
        let found = matches!(self.token.kind, Kind::Symbol(found) if found == symbol);
        if found {
            tri!(self.advance());
        }
        Ok(found)
    }

    pub const fn expect(&mut self, symbol: u8, what: &'static str) -> Result<(), Fault> {
        if tri!(self.eat(symbol)) { Ok(()) } else { self.expected(what) }
    }

    pub const fn expected<T>(&self, what: &'static str) -> Result<T, Fault> {
        Err(self.token.fault(Cause::Expected(what)))
    }

    pub const fn name(&mut self) -> Result<&'source [u8], Fault> {
        if !matches!(self.token.kind, Kind::Name) {
            return self.expected("a name");
        }
        let token = tri!(self.advance());
        Ok(self.text(token))
    }

    pub const fn skip_semicolons(&mut self) -> Result<(), Fault> {
        while matches!(self.token.kind, Kind::Semicolon) {
            tri!(self.advance());
        }
        Ok(())
    }

    /// Moves from `[` to past its `]`, and tells whether a name stood between.
    pub const fn skip_brackets(&mut self) -> Result<bool, Fault> {
        let opener = tri!(self.advance());
        let mut open = 1;
        let mut saw_name = false;
        while open > 0 {
            match tri!(self.advance()).kind {
                Kind::Symbol(b'[') => open += 1,
                Kind::Symbol(b']') => open -= 1,
                Kind::Name => saw_name = true,
                Kind::End => return Err(opener.fault(Cause::Unclosed("`[`"))),
                _ => {}
            }
            if open > Layout::MAX_DEPTH {
                return Err(opener.fault(Cause::TooDeep(Layout::MAX_DEPTH)));
            }
        }
        Ok(saw_name)
    }

    /// A fault in all that was read from `start` on.
    pub const fn since(&self, start: usize, cause: Cause) -> Fault {
        Fault { cause, start, end: self.consumed }
    }
}
