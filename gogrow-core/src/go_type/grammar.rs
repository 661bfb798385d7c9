//! The grammar of Go types.

use super::cursor::Parser;
use super::error::{Cause, Fault};
use super::layout::{Layout, MAX_CHANNEL_ELEMENT, MAX_MAP_ELEMENT};
use super::lexer::Kind;
use crate::Arch;
use crate::text::same;

/// A layout, or the name that hides it. That is no error yet, as a pointer may be in front.
pub(super) type Shape = Result<Layout, Fault>;

impl<'source> Parser<'source> {
    pub const fn whole_type(source: &'source [u8], arch: Arch) -> Result<Layout, Fault> {
        let mut parser = tri!(Self::new(source, arch));
        if matches!(parser.token.kind, Kind::Type) {
            tri!(parser.declaration_head());
        }
        let shape = tri!(parser.go_type());
        tri!(parser.skip_semicolons());
        if matches!(parser.token.kind, Kind::End) { shape } else { parser.expected("the end") }
    }

    /// `type Name`, with any type parameters and `=`.
    const fn declaration_head(&mut self) -> Result<(), Fault> {
        tri!(self.advance());
        tri!(self.name());
        let mut ahead = *self;
        if tri!(ahead.eat(b'[')) && matches!(ahead.token.kind, Kind::Name) {
            tri!(ahead.advance());
            if let Kind::Name | Kind::Interface | Kind::Symbol(b',' | b'~') = ahead.token.kind {
                tri!(self.skip_brackets());
            }
        }
        tri!(self.eat(b'='));
        Ok(())
    }

    pub const fn go_type(&mut self) -> Result<Shape, Fault> {
        tri!(self.enter());
        let start = self.token.start;
        let shape = match self.token.kind {
            Kind::Name => tri!(self.named_type()),
            Kind::Struct => tri!(self.struct_type()),
            Kind::Symbol(b'[') => tri!(self.array_or_slice()),
            Kind::Symbol(b'(') => {
                tri!(self.advance());
                let inner = tri!(self.go_type());
                tri!(self.expect(b')', "`)`"));
                inner
            }
            Kind::Interface => {
                tri!(self.interface_type());
                Ok(Layout::words(2, self.arch))
            }
            _ => {
                tri!(self.reference_type(start));
                Ok(Layout::words(1, self.arch))
            }
        };
        self.leave();
        Ok(shape)
    }

    pub const fn starts_type(&self) -> bool {
        use Kind::{Arrow, Chan, Func, Interface, Map, Name, Struct, Symbol};
        matches!(
            self.token.kind,
            Name | Struct | Interface | Func | Map | Chan | Arrow | Symbol(b'*' | b'[' | b'(')
        )
    }

    /// A pointer, function, map or channel: one word, whatever it refers to.
    const fn reference_type(&mut self, start: usize) -> Result<(), Fault> {
        if !self.starts_type() {
            return self.expected("a type");
        }
        match tri!(self.advance()).kind {
            Kind::Func => self.signature(),
            Kind::Map => {
                tri!(self.expect(b'[', "`[`"));
                tri!(self.referent(start, MAX_MAP_ELEMENT));
                tri!(self.expect(b']', "`]`"));
                self.referent(start, MAX_MAP_ELEMENT)
            }
            opener @ (Kind::Chan | Kind::Arrow) => {
                match (opener, self.token.kind) {
                    (Kind::Chan, Kind::Arrow) | (Kind::Arrow, Kind::Chan) => {
                        _ = tri!(self.advance())
                    }
                    (Kind::Arrow, _) => return self.expected("`chan`"),
                    _ => {}
                }
                self.referent(start, MAX_CHANNEL_ELEMENT)
            }
            _ => self.referent(start, usize::MAX),
        }
    }

    /// A type whose layout matters only if it is too large for the type that began at `start`.
    const fn referent(&mut self, start: usize, max_size: usize) -> Result<(), Fault> {
        match tri!(self.go_type()) {
            Ok(layout) if layout.size > max_size => Err(self.since(start, Cause::TooLarge)),
            _ => Ok(()),
        }
    }

    /// A type whose layout does not matter.
    pub const fn skip_type(&mut self) -> Result<(), Fault> {
        self.referent(self.token.start, usize::MAX)
    }

    const fn named_type(&mut self) -> Result<Shape, Fault> {
        let start = self.token.start;
        let first = tri!(self.name());
        let mut known = Layout::predeclared(first, self.arch);
        if tri!(self.eat(b'.')) {
            let is_pointer = same(tri!(self.name()), "Pointer") && same(first, "unsafe");
            known = if is_pointer { Some(Layout::words(1, self.arch)) } else { None };
        }
        if let Some(layout) = known {
            return Ok(Ok(layout));
        }
        if tri!(self.eat(b'[')) {
            tri!(self.skip_type());
            while tri!(self.eat(b',')) && self.starts_type() {
                tri!(self.skip_type());
            }
            tri!(self.expect(b']', "`]`"));
        }
        Ok(Err(self.since(start, Cause::UnknownName)))
    }

    const fn array_or_slice(&mut self) -> Result<Shape, Fault> {
        let start = self.token.start;
        if matches!(tri!(self.peek()), Kind::Symbol(b']')) {
            tri!(self.skip_brackets());
            tri!(self.skip_type());
            return Ok(Ok(Layout::words(3, self.arch)));
        }
        match (tri!(self.array_length()), tri!(self.go_type())) {
            (Ok(len), Ok(element)) => self.fitting(element.array(len, self.arch), start),
            (Err(unknown), _) | (_, Err(unknown)) => Ok(Err(unknown)),
        }
    }

    /// Reports a missing layout as too large for the type that began at `start`.
    pub const fn fitting(&self, layout: Option<Layout>, start: usize) -> Result<Shape, Fault> {
        match layout {
            Some(layout) => Ok(Ok(layout)),
            None => Err(self.since(start, Cause::TooLarge)),
        }
    }
}
