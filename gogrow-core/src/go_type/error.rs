//! Why a Go type has no layout.

use super::Layout;
use crate::text::{between, whole_characters};

const EXCERPT_BYTES: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Expected(&'static str),
    Unclosed(&'static str),
    UnknownName,
    UnknownLength,
    BadLength,
    TooLarge,
    TooLong,
    TooDeep,
}

/// A cause, and the bytes of the source that it is about.
#[derive(Clone, Copy)]
pub(super) struct Fault {
    pub cause: Cause,
    pub start: usize,
    pub end: usize,
}

/// Why the text of a Go type gives no layout. It displays the cause, the place and the fix.
#[derive(Clone, PartialEq, Eq)]
pub struct TypeError {
    cause: Cause,
    line: usize,
    column: usize,
    // A copy, so that the error outlives the text without allocating.
    excerpt: [u8; EXCERPT_BYTES],
    excerpt_len: usize,
}

impl TypeError {
    pub(super) const fn new(fault: Fault, source: &[u8]) -> Self {
        let mut error = Self {
            cause: fault.cause,
            line: 1,
            column: 1,
            excerpt: [0; EXCERPT_BYTES],
            excerpt_len: 0,
        };
        let mut before = between(source, 0, fault.start);
        while let [byte, rest @ ..] = before {
            match byte {
                b'\n' => (error.line, error.column) = (error.line + 1, 1),
                0x80..=0xbf => {} // The rest of a character.
                _ => error.column += 1,
            }
            before = rest;
        }
        let mut culprit = between(source, fault.start, fault.end);
        while let [byte, rest @ ..] = culprit {
            if error.excerpt_len == EXCERPT_BYTES || (*byte == b'\n' && error.excerpt_len > 0) {
                break;
            }
            error.excerpt[error.excerpt_len] = *byte;
            error.excerpt_len += 1;
            culprit = rest;
        }
        error
    }

    /// The line of the fault within the type, from 1.
    pub const fn line(&self) -> usize {
        self.line
    }

    /// The character of the fault within its line, from 1.
    pub const fn column(&self) -> usize {
        self.column
    }
}

impl core::fmt::Display for TypeError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        if self.cause == Cause::TooLong {
            let limit = Layout::MAX_SOURCE_BYTES;
            return write!(f, "the Go type is longer than {limit} bytes; give its size in bytes");
        }
        let excerpt = whole_characters(&self.excerpt[..self.excerpt_len]);
        write!(f, "in the Go type at line {}, column {}: ", self.line, self.column)?;
        match self.cause {
            Cause::Expected(what) => match excerpt {
                "" => write!(f, "expected {what}, but the type ends"),
                "\n" => write!(f, "expected {what}, but the line ends"),
                "\u{a0}" => write!(f, "expected {what}, found a no-break space; use a plain one"),
                _ => write!(f, "expected {what}, found `{}`", excerpt.escape_debug()),
            },
            Cause::Unclosed(what) => write!(f, "this {what} is never closed"),
            Cause::UnknownName => write!(
                f,
                "the layout of `{excerpt}` cannot be known from its name; write out its \
                 underlying type, or give `elem` in bytes and `pointers`, which `gogrow layout` \
                 prints for a named type"
            ),
            Cause::UnknownLength => {
                write!(f, "the value of `{excerpt}` cannot be known; write the length as a number")
            }
            Cause::BadLength => {
                write!(f, "`{excerpt}` is no array length; use a whole number that fits in `int`")
            }
            Cause::TooLarge => write!(f, "`{excerpt}` is too large for Go on this architecture"),
            Cause::TooDeep | Cause::TooLong => {
                write!(f, "nested more than {} deep; give its size in bytes", Layout::MAX_DEPTH)
            }
        }
    }
}

impl core::fmt::Debug for TypeError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "TypeError({self})")
    }
}

impl core::error::Error for TypeError {}
