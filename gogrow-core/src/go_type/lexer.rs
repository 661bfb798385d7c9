//! The tokens of a Go type.

use crate::terms::type_error::{Cause, Fault};
use crate::text::between;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Name,
    Number,
    /// A character in single quotes.
    Rune,
    /// A string, which in a type can only be a field's tag.
    Tag,
    Struct,
    Interface,
    Func,
    Map,
    Chan,
    Type,
    /// `;`, or a line break that stands for one.
    Semicolon,
    Arrow,
    Ellipsis,
    ShiftLeft,
    ShiftRight,
    AndNot,
    /// Any other character, by its first byte.
    Symbol(u8),
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    /// Stands before the first token.
    pub const START: Self = Self { kind: Kind::Semicolon, start: 0, end: 0 };

    pub const fn fault(self, cause: Cause) -> Fault {
        Fault { cause, start: self.start, end: self.end }
    }

    /// The token after this one in `source`.
    pub const fn next(self, source: &[u8]) -> Result<Self, Fault> {
        let line_break_counts = matches!(
            self.kind,
            Kind::Name | Kind::Number | Kind::Rune | Kind::Tag | Kind::Symbol(b')' | b']' | b'}')
        );
        let mut start = self.end;
        loop {
            let rest = source.split_at(start).1;
            let (skipped, breaks_line) = match rest {
                [b' ' | b'\t' | b'\r', ..] => (1, false),
                [b'\n', ..] => (1, true),
                [0xef, 0xbb, 0xbf, ..] if start == 0 => (3, false),
                [b'/', b'/', ..] => (line_len(rest), false),
                [b'/', b'*', ..] => match block_comment_len(rest) {
                    Some(len) => (len, line_len(rest.split_at(len).0) < len),
                    None => return Err(unclosed("comment", start)),
                },
                _ => {
                    let Some((kind, len)) = first_token(rest) else {
                        return Err(unclosed("string", start));
                    };
                    return Ok(Self { kind, start, end: start + len });
                }
            };
            if breaks_line && line_break_counts {
                return Ok(Self { kind: Kind::Semicolon, start, end: start + skipped });
            }
            start += skipped;
        }
    }
}

/// Where the tokens of `text` stand, apart from strings. It ends early at one that is never closed.
pub fn code_spans(text: &str) -> impl Iterator<Item = core::ops::Range<usize>> {
    core::iter::successors(Some(Token::START), |token| token.next(text.as_bytes()).ok())
        .take_while(|token| !matches!(token.kind, Kind::End))
        // A semicolon may be a comment that holds a line break.
        .filter(|token| !matches!(token.kind, Kind::Tag | Kind::Rune | Kind::Semicolon))
        .map(|token| token.start..token.end)
}

const fn unclosed(what: &'static str, start: usize) -> Fault {
    Fault { cause: Cause::Unclosed(what), start, end: start }
}

/// The kind and length of the token that `bytes` starts with, or `None` for an unclosed string.
const fn first_token(bytes: &[u8]) -> Option<(Kind, usize)> {
    Some(match bytes {
        [] => (Kind::End, 0),
        [b';', ..] => (Kind::Semicolon, 1),
        [b'<', b'-', ..] => (Kind::Arrow, 2),
        [b'<', b'<', ..] => (Kind::ShiftLeft, 2),
        [b'>', b'>', ..] => (Kind::ShiftRight, 2),
        [b'&', b'^', ..] => (Kind::AndNot, 2),
        [b'.', b'.', b'.', ..] => (Kind::Ellipsis, 3),
        [quote @ (b'"' | b'`' | b'\''), ..] => match string_len(bytes) {
            Some(len) => (if *quote == b'\'' { Kind::Rune } else { Kind::Tag }, len),
            None => return None,
        },
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_len(bytes)),
        [0xc2, 0xa0, ..] => (Kind::Symbol(0xc2), 2),
        [first, ..] => match word_len(bytes) {
            0 => (Kind::Symbol(*first), 1),
            len => (word_kind(between(bytes, 0, len)), len),
        },
    })
}

const fn word_kind(word: &[u8]) -> Kind {
    match word {
        b"struct" => Kind::Struct,
        b"interface" => Kind::Interface,
        b"func" => Kind::Func,
        b"map" => Kind::Map,
        b"chan" => Kind::Chan,
        b"type" => Kind::Type,
        _ => Kind::Name,
    }
}

/// Characters beyond ASCII count as letters, but for the no-break space that web pages hold.
const fn word_len(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80.., tail @ ..] = rest {
        if matches!(rest, [0xc2, 0xa0, ..]) {
            break;
        }
        rest = tail;
    }
    bytes.len() - rest.len()
}

const fn number_len(bytes: &[u8]) -> usize {
    let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let mut rest = bytes;
    loop {
        rest = match (is_hex, rest) {
            (false, [b'e' | b'E', b'+' | b'-', tail @ ..])
            | (true, [b'p' | b'P', b'+' | b'-', tail @ ..])
            | (_, [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.', tail @ ..]) => tail,
            _ => return bytes.len() - rest.len(),
        };
    }
}

const fn line_len(bytes: &[u8]) -> usize {
    let mut len = 0;
    while len < bytes.len() && bytes[len] != b'\n' {
        len += 1;
    }
    len
}

const fn block_comment_len(bytes: &[u8]) -> Option<usize> {
    let mut rest = bytes.split_at(2).1;
    loop {
        match rest {
            [] => return None,
            [b'*', b'/', tail @ ..] => return Some(bytes.len() - tail.len()),
            [_, tail @ ..] => rest = tail,
        }
    }
}

const fn string_len(bytes: &[u8]) -> Option<usize> {
    let quote = bytes[0];
    let mut rest = bytes.split_at(1).1;
    loop {
        match (quote, rest) {
            (_, []) | (b'"' | b'\'', [b'\n', ..]) => return None,
            (_, [byte, tail @ ..]) if *byte == quote => return Some(bytes.len() - tail.len()),
            (b'"' | b'\'', [b'\\', _, tail @ ..]) | (_, [_, tail @ ..]) => rest = tail,
        }
    }
}
