//! The lists inside a type: fields, methods and parameters.

use super::cursor::Parser;
use super::error::Fault;
use super::grammar::Shape;
use super::layout::Layout;
use super::lexer::Kind;

impl Parser<'_> {
    pub const fn struct_type(&mut self) -> Result<Shape, Fault> {
        let start = tri!(self.advance()).start;
        tri!(self.expect(b'{', "`{`"));
        let mut fields = Ok(Layout::EMPTY_STRUCT);
        let mut last = Layout::EMPTY_STRUCT;
        while tri!(self.has_member()) {
            let (mut count, shape) = tri!(self.field());
            while count > 0 {
                fields = match (fields, shape) {
                    (Ok(fields), Ok(field)) => {
                        last = field;
                        tri!(self.fitting(fields.with_field(field, self.arch), start))
                    }
                    (Err(unknown), _) | (_, Err(unknown)) => Err(unknown),
                };
                count -= 1;
            }
            tri!(self.end_member());
        }
        match fields {
            Ok(fields) => self.fitting(fields.padded(last, self.arch), start),
            unknown => Ok(unknown),
        }
    }

    /// One line of a struct: how many fields it declares, and their type.
    const fn field(&mut self) -> Result<(usize, Shape), Fault> {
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
        let shape = tri!(self.go_type());
        if matches!(self.token.kind, Kind::Tag) {
            tri!(self.advance());
        }
        Ok((count, shape))
    }

    pub const fn interface_type(&mut self) -> Result<(), Fault> {
        tri!(self.advance());
        tri!(self.expect(b'{', "`{`"));
        while tri!(self.has_member()) {
            match (self.token.kind, tri!(self.peek())) {
                (Kind::Name, Kind::Symbol(b'(')) => {
                    tri!(self.advance());
                    tri!(self.signature());
                }
                (Kind::Name | Kind::Interface, _) => tri!(self.skip_type()),
                _ => return self.expected("a method or `}`"),
            }
            tri!(self.end_member());
        }
        Ok(())
    }

    pub const fn signature(&mut self) -> Result<(), Fault> {
        tri!(self.parameters());
        match self.token.kind {
            Kind::Symbol(b'(') => self.parameters(),
            _ if self.starts_type() => self.skip_type(),
            _ => Ok(()),
        }
    }

    /// In `a, b int` the `a` passes as a type, which changes no layout.
    const fn parameters(&mut self) -> Result<(), Fault> {
        tri!(self.expect(b'(', "`(`"));
        while !tri!(self.eat(b')')) {
            tri!(self.skip_member_name());
            if matches!(self.token.kind, Kind::Ellipsis) {
                tri!(self.advance());
            }
            tri!(self.skip_type());
            if !matches!(self.token.kind, Kind::Symbol(b')')) {
                tri!(self.expect(b',', "`,` or `)`"));
            }
        }
        Ok(())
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
