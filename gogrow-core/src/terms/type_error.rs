//! Why a Go type has no layout.

use super::spelling::{go_name_of_rust_type, misspelt_type};
use crate::text::{Text, between, display, whole_characters};

const EXCERPT_BYTES: usize = 47;

const BY_SIZE: &str = "; give its size in bytes";
const ASK_GO: &str = "; `gogrow layout` asks your Go compiler, and writes a constant for `elem`";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Expected(&'static str),
    Unclosed(&'static str),
    UnknownName,
    /// A name from the package `C`. It may be an incomplete type, to which no pointer counts.
    CName,
    ShadowedName,
    UnknownLength,
    BadLength,
    UnsupportedLength,
    TooLarge,
    TooLong(usize),
    TooDeep(usize),
}

/// A cause, and the bytes of the source that it is about.
#[derive(Clone, Copy)]
pub(crate) struct Fault {
    pub cause: Cause,
    pub start: usize,
    pub end: usize,
}

/// Why the text of a Go type gives no layout. It displays the cause, the place and the fix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TypeError {
    cause: Cause,
    line: u32,
    column: u32,
    // A copy, so that the error outlives the text without allocating.
    excerpt: [u8; EXCERPT_BYTES],
    excerpt_len: u8,
}

impl TypeError {
    pub(crate) const fn new(fault: Fault, source: &[u8]) -> Self {
        let mut line = 1;
        let mut column = 1;
        for_each!(byte in between(source, 0, fault.start) => {
            match byte {
                b'\n' => {
                    line += 1;
                    column = 1;
                }
                0x80..=0xbf => {} // The rest of a character.
                _ => column += 1,
            }
        });
        let mut excerpt = [0; EXCERPT_BYTES];
        let mut len = 0;
        for_each!(&byte in between(source, fault.start, fault.end) => {
            if len == EXCERPT_BYTES || (byte == b'\n' && len > 0) {
                break;
            }
            excerpt[len] = if byte.is_ascii_control() && byte != b'\n' { b' ' } else { byte };
            len += 1;
        });
        Self { cause: fault.cause, line, column, excerpt, excerpt_len: len as u8 }
    }

    /// The line of the fault within the type, from 1.
    pub const fn line(&self) -> usize {
        self.line as usize
    }

    /// The character of the fault within its line, from 1.
    ///
    /// ```
    /// # use gogrow::*;
    /// assert_eq!(DEFAULT.elem("struct {\n  at time.Time\n}").unwrap_err().column(), 6);
    /// ```
    pub const fn column(&self) -> usize {
        self.column as usize
    }

    const fn excerpt(&self) -> &str {
        whole_characters(self.excerpt.split_at(self.excerpt_len as usize).0)
    }

    pub(crate) const fn describe(&self, text: &mut Text) {
        let excerpt = self.excerpt();
        if !matches!(self.cause, Cause::TooLong(_)) {
            say!(text, "in the Go type at line ", self.line(), ", column ", self.column(), ": ");
        }
        match self.cause {
            Cause::Expected(what) => match excerpt.as_bytes() {
                b"" => say!(text, "expected ", what, ", but the type ends"),
                b"\n" => say!(text, "expected ", what, ", but the line ends"),
                [0xc2, 0xa0] => {
                    say!(text, "expected ", what, ", found a no-break space; use a plain one")
                }
                b"&" | b"<" => {
                    say!(text, "expected ", what, ", found `", excerpt, "`; write the type ");
                    say!(
                        text,
                        "as Go does, such as `string` for `&str` and `[]byte` for `Vec<u8>`"
                    );
                }
                _ => say!(text, "expected ", what, ", found `", excerpt, "`"),
            },
            Cause::Unclosed(what) => say!(text, "this ", what, " is never closed"),
            Cause::UnknownName => {
                if let Some(name) = go_name_of_rust_type(excerpt) {
                    say!(text, "`", excerpt, "` is a Rust type; in Go it is `", name, "`");
                } else if let Some(name) = misspelt_type(excerpt) {
                    say!(text, "`", excerpt, "` is not one of Go's own types; did you mean `");
                    say!(text, name, "`?");
                } else {
                    say!(text, "the layout of `", excerpt, "` cannot be known from its name");
                    say!(text, ASK_GO);
                }
            }
            Cause::CName => {
                say!(text, "the layout depends on the C type `", excerpt, "`, and Go does not ");
                say!(text, "count a pointer to an incomplete one", ASK_GO);
            }
            Cause::ShadowedName => {
                say!(text, "the type parameter `", excerpt, "` hides the predeclared type; ");
                say!(text, "rename it");
            }
            Cause::UnknownLength => {
                say!(text, "the value of `", excerpt, "` cannot be known; ");
                say!(text, "write the length as a number");
            }
            Cause::BadLength => {
                say!(text, "`", excerpt, "` is no array length; ");
                say!(text, "use a whole number that fits in `int`");
            }
            Cause::UnsupportedLength => {
                say!(text, "the length `", excerpt, "` is not supported; ");
                say!(text, "write it as a whole number");
            }
            Cause::TooLarge => {
                say!(text, "`", excerpt, "` is too large for Go on this architecture")
            }
            Cause::TooDeep(max) => say!(text, "nested more than ", max, " deep", BY_SIZE),
            Cause::TooLong(max) => {
                say!(text, "the Go type is longer than ", max, " bytes", BY_SIZE)
            }
        }
    }
}

/// Whether the text is a well-formed type, and only a name in it hides the layout.
pub const fn is_about_a_name(error: &TypeError) -> bool {
    matches!(error.cause, Cause::UnknownName | Cause::CName | Cause::UnknownLength)
}

/// Whether the message names the type of Go's own that was probably meant.
pub const fn suggests_a_name(error: &TypeError) -> bool {
    let name = error.excerpt();
    matches!(error.cause, Cause::UnknownName)
        && (go_name_of_rust_type(name).is_some() || misspelt_type(name).is_some())
}

impl core::fmt::Display for TypeError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        display(f, |text| self.describe(text))
    }
}

impl core::fmt::Debug for TypeError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "TypeError({self})")
    }
}

impl core::error::Error for TypeError {}
