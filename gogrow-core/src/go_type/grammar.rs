//! The grammar of Go types.
//!
//! The parser keeps a stack of its own, because rustc allows const evaluation only 128 frames.

use super::cursor::Parser;
use super::layout::{Layout, MAX_CHANNEL_ELEMENT, MAX_MAP_ELEMENT};
use super::lexer::Kind;
use super::members::{Fields, Signature};
use super::shape::{Shape, is_c_number};
use crate::terms::Arch;
use crate::terms::type_error::{Cause, Fault};
use crate::text::same;

/// What the parser does next.
#[derive(Clone, Copy)]
pub(super) enum Next {
    /// Read a type that is this part of the current one.
    Part(Part),
    /// Read the next member of an interface.
    Method,
    /// Finish the current type.
    Done(Shape),
}

/// The place of a type within another, with what is known of that one so far.
#[derive(Clone, Copy)]
pub(super) enum Part {
    InParentheses,
    /// What a pointer or a slice of so many words refers to.
    Target {
        words: usize,
    },
    /// The element of a map or a channel.
    Element {
        max_size: u64,
    },
    MapKey,
    ArrayElement {
        len: Result<u64, Fault>,
    },
    TypeArgument,
    Field(Fields),
    EmbeddedInterface,
    Parameter(Signature),
    OnlyResult(Signature),
}

impl<'source> Parser<'source> {
    pub const fn whole_type(source: &'source [u8], arch: Arch) -> Result<Layout, Fault> {
        let mut parser = tri!(Self::new(source, arch));
        if matches!(parser.token.kind, Kind::Type) {
            tri!(parser.declaration_head());
        }
        let shape = tri!(parser.go_type());
        tri!(parser.skip_semicolons());
        match shape {
            _ if !matches!(parser.token.kind, Kind::End) => parser.expected("the end"),
            Shape::Known(layout) => Ok(layout),
            Shape::PointersUnknown(_, name) | Shape::Hidden(name) => Err(name),
        }
    }

    const fn go_type(&mut self) -> Result<Shape, Fault> {
        // The unfinished types around the current one, each with its start.
        let mut outer = [None; Layout::MAX_DEPTH];
        let mut depth = 0;
        let mut start = self.token.start;
        let mut next = tri!(self.begin());
        loop {
            next = match next {
                Next::Part(_) if depth == Layout::MAX_DEPTH => {
                    return Err(self.token.fault(Cause::TooDeep(Layout::MAX_DEPTH)));
                }
                Next::Part(part) => {
                    outer[depth] = Some((part, start));
                    depth += 1;
                    start = self.token.start;
                    tri!(self.begin())
                }
                Next::Method => tri!(self.method()),
                Next::Done(shape) if depth == 0 => return Ok(shape),
                Next::Done(shape) => {
                    let Some((part, outer_start)) = outer[depth - 1] else { return Ok(shape) };
                    depth -= 1;
                    start = outer_start;
                    tri!(self.resume(part, shape, start))
                }
            };
        }
    }

    pub const fn starts_type(&self) -> bool {
        use Kind::{Arrow, Chan, Func, Interface, Map, Name, Struct, Symbol};
        matches!(
            self.token.kind,
            Name | Struct | Interface | Func | Map | Chan | Arrow | Symbol(b'*' | b'[' | b'(')
        )
    }

    /// Reads a type up to its first part.
    const fn begin(&mut self) -> Result<Next, Fault> {
        match self.token.kind {
            _ if !self.starts_type() => return self.expected("a type"),
            Kind::Name => return self.named_type(),
            Kind::Symbol(b'[') if !matches!(tri!(self.peek()), Kind::Symbol(b']')) => {
                return Ok(Next::Part(Part::ArrayElement { len: tri!(self.array_length()) }));
            }
            _ => {}
        }
        let opener = tri!(self.advance());
        Ok(Next::Part(match (opener.kind, self.token.kind) {
            (Kind::Struct, _) => return self.first_field(opener.start),
            (Kind::Func, _) => return self.signature(Signature::OF_FUNCTION),
            (Kind::Interface, _) => {
                tri!(self.expect(b'{', "`{`"));
                return Ok(Next::Method);
            }
            (Kind::Map, _) => {
                tri!(self.expect(b'[', "`[`"));
                Part::MapKey
            }
            (Kind::Chan, Kind::Arrow) | (Kind::Arrow, Kind::Chan) => {
                tri!(self.advance());
                Part::Element { max_size: MAX_CHANNEL_ELEMENT }
            }
            (Kind::Chan, _) => Part::Element { max_size: MAX_CHANNEL_ELEMENT },
            (Kind::Arrow, _) => return self.expected("`chan`"),
            (Kind::Symbol(b'('), _) => Part::InParentheses,
            (Kind::Symbol(b'*'), _) => Part::Target { words: 1 },
            _ => {
                tri!(self.advance());
                Part::Target { words: 3 }
            }
        }))
    }

    /// Goes on with the type that began at `start`, after a `part` that has this `shape`.
    const fn resume(&mut self, part: Part, shape: Shape, start: usize) -> Result<Next, Fault> {
        let size = if let Some(layout) = shape.layout() { layout.size as u64 } else { 0 };
        Ok(match part {
            Part::InParentheses => {
                tri!(self.expect(b')', "`)`"));
                Next::Done(shape)
            }
            Part::Target { words } => Next::Done(shape.behind(words, self.arch)),
            Part::Element { max_size } if size <= max_size => self.words(1),
            Part::MapKey if size <= MAX_MAP_ELEMENT => {
                tri!(self.expect(b']', "`]`"));
                Next::Part(Part::Element { max_size: MAX_MAP_ELEMENT })
            }
            Part::Element { .. } | Part::MapKey => return Err(self.since(start, Cause::TooLarge)),
            Part::ArrayElement { len } => Next::Done(match (len, shape.layout()) {
                (Ok(len), Some(element)) => {
                    shape.beside(shape, tri!(self.fitting(element.array(len, self.arch), start)))
                }
                (Ok(_), None) => shape,
                (Err(name), _) => Shape::Hidden(name).beside(shape, Layout::EMPTY_STRUCT),
            }),
            Part::TypeArgument if tri!(self.eat(b',')) && self.starts_type() => Next::Part(part),
            Part::TypeArgument => {
                tri!(self.expect(b']', "`]`"));
                Next::Done(Shape::Hidden(self.since(start, Cause::UnknownName)))
            }
            Part::Field(fields) => tri!(self.after_field(fields, shape, start)),
            Part::EmbeddedInterface => tri!(self.after_method()),
            Part::Parameter(signature) => tri!(self.after_parameter(signature)),
            Part::OnlyResult(signature) => tri!(self.after_signature(signature)),
        })
    }

    const fn named_type(&mut self) -> Result<Next, Fault> {
        let start = self.token.start;
        let first = tri!(self.name());
        let mut cause = Cause::UnknownName;
        if tri!(self.eat(b'.')) {
            let second = tri!(self.name());
            if same(first, "unsafe") && same(second, "Pointer") {
                return Ok(self.words(1));
            }
            if same(first, "C") && !is_c_number(second) {
                cause = Cause::CName;
            }
        } else if let Some(layout) = Layout::predeclared(first, self.arch) {
            return Ok(Next::Done(Shape::Known(layout)));
        }
        Ok(if tri!(self.eat(b'[')) {
            Next::Part(Part::TypeArgument)
        } else {
            Next::Done(Shape::Hidden(self.since(start, cause)))
        })
    }

    /// Ends a type of so many words that holds a pointer.
    pub const fn words(&self, count: usize) -> Next {
        Next::Done(Shape::Known(Layout::words(count, self.arch)))
    }

    /// Reports a missing layout as too large for the type that began at `start`.
    pub const fn fitting(&self, layout: Option<Layout>, start: usize) -> Result<Layout, Fault> {
        match layout {
            Some(layout) => Ok(layout),
            None => Err(self.since(start, Cause::TooLarge)),
        }
    }
}
