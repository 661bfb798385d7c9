//! The lists inside a type: fields, methods and parameters.

use super::cursor::Parser;
use super::grammar::{Next, Part};
use super::layout::Layout;
use super::lexer::Kind;
use super::shape::Shape;
use crate::terms::type_error::Fault;

/// A struct up to the type in one of its lines.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    earlier: Shape,
    /// How many fields the line declares.
    count: usize,
}

/// A place in the parameters and results of a function or a method.
#[derive(Clone, Copy)]
pub(super) struct Signature {
    is_method: bool,
    in_results: bool,
}

impl Signature {
    pub const OF_FUNCTION: Self = Self { is_method: false, in_results: false };
}

impl Parser<'_> {
    pub const fn first_field(&mut self, start: usize) -> Result<Next, Fault> {
        tri!(self.expect(b'{', "`{`"));
        self.field(Shape::Known(Layout::EMPTY_STRUCT), Layout::EMPTY_STRUCT, start)
    }

    /// Reads one line of a struct up to its type, or else ends the struct after its `last` field.
    const fn field(&mut self, earlier: Shape, last: Layout, start: usize) -> Result<Next, Fault> {
        if !tri!(self.has_member()) {
            let Some(layout) = earlier.layout() else { return Ok(Next::Done(earlier)) };
            let padded = tri!(self.fitting(layout.padded(last, self.arch), start));
            return Ok(Next::Done(earlier.beside(earlier, padded)));
        }
        let mut count = 1;
        match (self.token.kind, tri!(self.peek())) {
            (Kind::Name, Kind::Symbol(b',')) => {
                tri!(self.advance());
                while tri!(self.eat(b',')) {
                    tri!(self.name());
                    count += 1;
                }
            }
            (Kind::Name, _) | (Kind::Symbol(b'*'), Kind::Name) => tri!(self.skip_member_name()),
            _ => return self.expected("a field or `}`"),
        }
        Ok(Next::Part(Part::Field(Fields { earlier, count })))
    }

    pub const fn after_field(
        &mut self,
        fields: Fields,
        shape: Shape,
        start: usize,
    ) -> Result<Next, Fault> {
        let Fields { earlier, mut count } = fields;
        let mut layout = or!(earlier.layout(), Layout::EMPTY_STRUCT);
        let field = or!(shape.layout(), Layout::EMPTY_STRUCT);
        while count > 0 {
            layout = tri!(self.fitting(layout.with_field(field, self.arch), start));
            count -= 1;
        }
        if matches!(self.token.kind, Kind::Tag) {
            tri!(self.advance());
        }
        tri!(self.end_member());
        self.field(earlier.beside(shape, layout), field, start)
    }

    pub const fn method(&mut self) -> Result<Next, Fault> {
        if !tri!(self.has_member()) {
            return Ok(self.words(2));
        }
        match (self.token.kind, tri!(self.peek())) {
            (Kind::Name, Kind::Symbol(b'(')) => {
                tri!(self.advance());
                self.signature(Signature { is_method: true, in_results: false })
            }
            (Kind::Name | Kind::Interface, _) => Ok(Next::Part(Part::EmbeddedInterface)),
            _ => self.expected("a method or `}`"),
        }
    }

    pub const fn after_method(&self) -> Result<Next, Fault> {
        tri!(self.end_member());
        Ok(Next::Method)
    }

    /// Opens a list of parameters or results.
    pub const fn signature(&mut self, signature: Signature) -> Result<Next, Fault> {
        tri!(self.expect(b'(', "`(`"));
        self.parameter(signature)
    }

    /// In `a, b int` the `a` passes as a type, which changes no layout.
    const fn parameter(&mut self, signature: Signature) -> Result<Next, Fault> {
        if tri!(self.eat(b')')) {
            return match self.token.kind {
                _ if signature.in_results || !self.starts_type() => self.after_signature(signature),
                Kind::Symbol(b'(') => self.signature(Signature { in_results: true, ..signature }),
                _ => Ok(Next::Part(Part::OnlyResult(signature))),
            };
        }
        tri!(self.skip_member_name());
        if matches!(self.token.kind, Kind::Ellipsis) {
            tri!(self.advance());
        }
        Ok(Next::Part(Part::Parameter(signature)))
    }

    pub const fn after_parameter(&mut self, signature: Signature) -> Result<Next, Fault> {
        if !matches!(self.token.kind, Kind::Symbol(b')')) {
            tri!(self.expect(b',', "`,` or `)`"));
        }
        self.parameter(signature)
    }

    pub const fn after_signature(&self, signature: Signature) -> Result<Next, Fault> {
        if signature.is_method { self.after_method() } else { Ok(self.words(1)) }
    }

    /// Skips a name if a type follows it, as in `a [3]int`, but not if it is one, as `List[int]`.
    const fn skip_member_name(&mut self) -> Result<(), Fault> {
        if !matches!(self.token.kind, Kind::Name) {
            return Ok(());
        }
        let mut after_name = *self;
        tri!(after_name.advance());
        let mut ahead = after_name;
        if matches!(ahead.token.kind, Kind::Symbol(b'[')) {
            tri!(ahead.skip_brackets());
        }
        if ahead.starts_type() || matches!(ahead.token.kind, Kind::Ellipsis) {
            *self = after_name;
        }
        Ok(())
    }

    /// Whether a field or method follows. If not, this moves past the `}`.
    const fn has_member(&mut self) -> Result<bool, Fault> {
        tri!(self.skip_semicolons());
        Ok(!tri!(self.eat(b'}')))
    }

    const fn end_member(&self) -> Result<(), Fault> {
        match self.token.kind {
            Kind::Semicolon | Kind::Symbol(b'}') => Ok(()),
            _ => self.expected("`;`, a new line or `}`"),
        }
    }
}
