//! Constant integer expressions, such as the length in `[4 << 10]byte`.

use super::cursor::Parser;
use super::error::{Cause, Fault};
use super::lexer::Kind;
use crate::text::leading_number;

/// `None` is a value that gogrow cannot hold exactly, or that Go refuses.
type Value = Option<i128>;

#[derive(Clone, Copy)]
struct Operand {
    value: Value,
    /// Whether it is written like `1e3`. Go divides those without rounding.
    is_float: bool,
}

/// The value of a whole constant expression made of numbers.
#[cfg(feature = "std")]
pub(crate) fn constant(source: &str) -> Option<u64> {
    let mut parser = Parser::new(source.as_bytes(), crate::Arch::Amd64).ok()?;
    let value = parser.expression(0).ok()?.value?;
    matches!(parser.token.kind, Kind::End).then_some(value)?.try_into().ok()
}

impl Parser<'_> {
    /// Reads `[length]`. The inner error is a name that hides the length.
    pub const fn array_length(&mut self) -> Result<Result<u64, Fault>, Fault> {
        let mut past_brackets = *self;
        let has_name = tri!(past_brackets.skip_brackets());
        tri!(self.advance());
        let start = self.token.start;
        if has_name {
            *self = past_brackets;
            let mut unknown = self.since(start, Cause::UnknownLength);
            unknown.end -= "]".len();
            return Ok(Err(unknown));
        }
        match tri!(self.expression(0)).value {
            Some(len @ 0..) if len <= self.arch.max_int() as i128 => {
                tri!(self.expect(b']', "`]`"));
                Ok(Ok(len as u64))
            }
            _ => Err(self.since(start, Cause::BadLength)),
        }
    }

    /// An expression whose operators all bind tighter than `weakest`.
    const fn expression(&mut self, weakest: u8) -> Result<Operand, Fault> {
        let mut left = tri!(self.operand());
        while precedence(self.token.kind) > weakest {
            let operator = tri!(self.advance()).kind;
            let right = tri!(self.expression(precedence(operator)));
            left.is_float |= right.is_float;
            left.value =
                match (left.value, right.value) {
                    (Some(a), Some(b))
                        if left.is_float && matches!(operator, Kind::Symbol(b'/')) =>
                    {
                        if let Some(0) = a.checked_rem(b) { a.checked_div(b) } else { None }
                    }
                    (Some(a), Some(b)) => apply(operator, a, b),
                    _ => None,
                };
        }
        Ok(left)
    }

    const fn operand(&mut self) -> Result<Operand, Fault> {
        tri!(self.enter());
        let operand = match self.token.kind {
            Kind::Number => {
                let token = tri!(self.advance());
                number(self.text(token))
            }
            Kind::Symbol(b'(') => {
                tri!(self.advance());
                let inner = tri!(self.expression(0));
                tri!(self.expect(b')', "`)`"));
                inner
            }
            sign @ Kind::Symbol(b'+' | b'-') => {
                tri!(self.advance());
                let inner = tri!(self.operand());
                let value =
                    if let Some(value) = inner.value { apply(sign, 0, value) } else { None };
                Operand { value, ..inner }
            }
            _ => return self.expected("an array length"),
        };
        self.leave();
        Ok(operand)
    }
}

const fn precedence(kind: Kind) -> u8 {
    match kind {
        Kind::Symbol(b'*' | b'/' | b'%' | b'&')
        | Kind::ShiftLeft
        | Kind::ShiftRight
        | Kind::AndNot => 2,
        Kind::Symbol(b'+' | b'-' | b'|' | b'^') => 1,
        _ => 0,
    }
}

const fn apply(operator: Kind, a: i128, b: i128) -> Value {
    match (operator, b) {
        (Kind::Symbol(b'+'), _) => a.checked_add(b),
        (Kind::Symbol(b'-'), _) => a.checked_sub(b),
        (Kind::Symbol(b'*'), _) => a.checked_mul(b),
        (Kind::Symbol(b'/'), _) => a.checked_div(b),
        (Kind::Symbol(b'%'), _) => a.checked_rem(b),
        (Kind::Symbol(b'&'), _) => Some(a & b),
        (Kind::Symbol(b'|'), _) => Some(a | b),
        (Kind::Symbol(b'^'), _) => Some(a ^ b),
        (Kind::AndNot, _) => Some(a & !b),
        (Kind::ShiftLeft, 0..127) => a.checked_mul(1 << b),
        (Kind::ShiftRight, 0..128) => Some(a >> b),
        _ => None,
    }
}

const fn number(literal: &[u8]) -> Operand {
    if let Some((mantissa @ ..1_000_000_000, [b'e' | b'E', exponent @ ..])) =
        leading_number(literal)
    {
        let value = match leading_number(exponent) {
            Some((exponent @ ..=20, [])) => Some(mantissa as i128 * 10i128.pow(exponent)),
            _ => None,
        };
        return Operand { value, is_float: true };
    }
    let value = match literal {
        [b'0', b'x' | b'X', digits @ ..] => in_radix(digits, 16),
        [b'0', b'b' | b'B', digits @ ..] => in_radix(digits, 2),
        [b'0', b'o' | b'O', digits @ ..] => in_radix(digits, 8),
        [b'0', ..] => in_radix(literal, 8),
        _ => in_radix(literal, 10),
    };
    Operand { value, is_float: false }
}

const fn in_radix(mut digits: &[u8], radix: u32) -> Value {
    let mut value = None;
    // One underscore may stand before any digit.
    while let [b'_', digit, rest @ ..] | [digit, rest @ ..] = digits {
        value = match ((*digit as char).to_digit(radix), value) {
            (Some(digit), None) => Some(digit as i128),
            (Some(digit), Some(so_far @ ..0x1_0000_0000_0000_0000)) => {
                Some(so_far * radix as i128 + digit as i128)
            }
            _ => return None,
        };
        digits = rest;
    }
    value
}
