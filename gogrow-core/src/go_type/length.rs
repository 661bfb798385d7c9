//! Constant integer expressions, such as the length in `[4 << 10]byte`.

use super::cursor::Parser;
use super::lexer::Kind;
use crate::terms::type_error::{Cause, Fault};
use crate::text::leading_number;

/// The most parentheses and signs around a number. Each costs frames in const evaluation, of which
/// rustc allows 128.
const MAX_DEPTH: usize = 16;

/// `None` is a value that is no whole number, or is written in a way that gogrow does not follow.
type Value = Option<i128>;

#[derive(Clone, Copy)]
struct Operand {
    value: Value,
    /// Whether it is written like `1e3`. Go divides those without rounding.
    is_float: bool,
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
        match tri!(self.expression(0, 0)).value {
            Some(len @ 0..) if len <= self.arch.max_int() as i128 => {
                tri!(self.expect(b']', "`]`"));
                Ok(Ok(len as u64))
            }
            Some(_) => Err(self.since(start, Cause::BadLength)),
            None => Err(self.since(start, Cause::UnsupportedLength)),
        }
    }

    /// An expression whose operators all bind tighter than `weakest`.
    const fn expression(&mut self, weakest: u8, depth: usize) -> Result<Operand, Fault> {
        let mut left = tri!(self.operand(depth));
        while precedence(self.token.kind) > weakest {
            let operator = tri!(self.advance()).kind;
            let right = tri!(self.expression(precedence(operator), depth));
            left.is_float |= right.is_float;
            let divides_exactly = left.is_float && matches!(operator, Kind::Symbol(b'/'));
            left.value = match (left.value, right.value) {
                (Some(a), Some(b)) if divides_exactly && !matches!(a.checked_rem(b), Some(0)) => {
                    None
                }
                (Some(a), Some(b)) => apply(operator, a, b),
                _ => None,
            };
        }
        Ok(left)
    }

    const fn operand(&mut self, depth: usize) -> Result<Operand, Fault> {
        if depth > MAX_DEPTH {
            return Err(self.token.fault(Cause::TooDeep(MAX_DEPTH)));
        }
        Ok(match self.token.kind {
            Kind::Rune => {
                let token = tri!(self.advance());
                let value =
                    if let [_, ascii, _] = self.text(token) { Some(*ascii as i128) } else { None };
                Operand { value, is_float: false }
            }
            Kind::Number => {
                let token = tri!(self.advance());
                number(self.text(token))
            }
            Kind::Symbol(b'(') => {
                tri!(self.advance());
                let inner = tri!(self.expression(0, depth + 1));
                tri!(self.expect(b')', "`)`"));
                inner
            }
            sign @ Kind::Symbol(b'+' | b'-' | b'^') => {
                tri!(self.advance());
                let inner = tri!(self.operand(depth + 1));
                let left = if let Kind::Symbol(b'^') = sign { -1 } else { 0 };
                let value =
                    if let Some(value) = inner.value { apply(sign, left, value) } else { None };
                Operand { value, ..inner }
            }
            _ => return self.expected("an array length"),
        })
    }
}

const fn precedence(kind: Kind) -> u8 {
    match kind {
        Kind::Symbol(b'*' | b'/' | b'%' | b'&') => 2,
        Kind::ShiftLeft | Kind::ShiftRight | Kind::AndNot => 2,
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
    if let Some(value) = decimal_float(literal) {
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

/// The value of `2.0`, `1e3` or `1.5e+3`, or `None` if the literal is not of this form.
const fn decimal_float(mut literal: &[u8]) -> Option<Value> {
    let mut digits = 0i128;
    let mut decimals = None;
    loop {
        match (literal, decimals) {
            ([digit @ b'0'..=b'9', ..], _) if digits < 1 << 64 => {
                digits = digits * 10 + (*digit - b'0') as i128;
                if let Some(count) = decimals {
                    decimals = Some(count + 1u32);
                }
            }
            ([b'.', ..], None) => decimals = Some(0),
            _ => break,
        }
        literal = literal.split_at(1).1;
    }
    let (up, down) = match (literal, decimals) {
        ([], Some(decimals)) => (0, decimals),
        ([b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..], _) => {
            let Some((exponent @ ..=18, [])) = leading_number(exponent) else { return Some(None) };
            let decimals = or!(decimals, 0);
            if literal[1] == b'-' { (0, decimals + exponent) } else { (exponent, decimals) }
        }
        _ => return None,
    };
    match (digits.checked_mul(10i128.pow(up)), 10i128.checked_pow(down)) {
        (Some(scaled), Some(divisor)) if scaled % divisor == 0 => Some(Some(scaled / divisor)),
        _ => Some(None),
    }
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
