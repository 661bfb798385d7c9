//! The `type Name` that may stand before a type.

use super::Layout;
use super::cursor::Parser;
use super::lexer::Kind;
use crate::terms::Arch;
use crate::terms::type_error::{Cause, Fault};

/// Whether `name` is a type that Go itself declares.
pub const fn is_predeclared(name: &str) -> bool {
    Layout::predeclared(name.as_bytes(), Arch::Amd64).is_some()
}

impl Parser<'_> {
    /// `type Name`, with any type parameters and `=`.
    pub const fn declaration_head(&mut self) -> Result<(), Fault> {
        tri!(self.advance());
        tri!(self.name());
        if matches!((self.token.kind, tri!(self.peek())), (Kind::Symbol(b'['), Kind::Name)) {
            let mut ahead = *self;
            if tri!(ahead.type_parameters()) {
                *self = ahead;
            }
        }
        tri!(self.eat(b'='));
        Ok(())
    }

    /// Moves past brackets that start with a name, and tells whether they hold type parameters.
    /// If not, they hold an array's length, as in `[N]` or `[N * 2]`.
    const fn type_parameters(&mut self) -> Result<bool, Fault> {
        let mut inside = *self;
        tri!(self.skip_brackets());
        tri!(inside.advance());
        let mut are_parameters = match tri!(inside.peek()) {
            Kind::Symbol(symbol) => matches!(symbol, b'~' | b'['),
            Kind::ShiftLeft | Kind::ShiftRight | Kind::AndNot => false,
            _ => true,
        };
        let mut open = 0;
        let mut is_first_word = true;
        let mut shadowed = None;
        while inside.token.start < self.token.start {
            let token = tri!(inside.advance());
            let is_known = Layout::predeclared(self.text(token), self.arch).is_some();
            match token.kind {
                Kind::Symbol(b'[' | b'(' | b'{') => open += 1,
                Kind::Symbol(b']' | b')' | b'}') => open -= 1,
                _ if is_first_word && is_known => shadowed = Some(token.fault(Cause::ShadowedName)),
                _ => {}
            }
            is_first_word = open == 0 && matches!(token.kind, Kind::Symbol(b','));
            are_parameters |= is_first_word;
        }
        match shadowed {
            Some(fault) if are_parameters => Err(fault),
            _ => Ok(are_parameters),
        }
    }
}
