//! Slices of bytes and of runes, and text.

use alloc::vec::Vec;
use core::fmt;

use super::This;
use crate::Escape;
use crate::slices::GoRuntime;
use crate::slices::growth::or_panic;

/// `[]byte(text)`, on the heap.
impl<G: GoRuntime> From<&str> for This<u8, G> {
    #[track_caller]
    fn from(text: &str) -> Self {
        let header = or_panic(G::RUNTIME.string_to_bytes(text.len(), Escape::Heap));
        let mut bytes = Vec::with_capacity(header.cap);
        bytes.extend_from_slice(text.as_bytes());
        Self::holding(bytes, header, header.cap)
    }
}

/// `[]rune(text)`, on the heap.
impl<G: GoRuntime> From<&str> for This<char, G> {
    #[track_caller]
    fn from(text: &str) -> Self {
        let header = or_panic(G::RUNTIME.string_to_runes(text.chars().count(), Escape::Heap));
        let mut runes = Vec::with_capacity(header.cap);
        runes.extend(text.chars());
        Self::holding(runes, header, header.cap)
    }
}

/// Each call is one append. So is a whole `write!`, as `fmt.Appendf` is.
impl<G: GoRuntime> fmt::Write for This<u8, G> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.extend_from_slice(text.as_bytes());
        Ok(())
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> fmt::Result {
        let mut text = alloc::string::String::new();
        text.write_fmt(arguments)?;
        self.write_str(&text)
    }
}

/// Each call is one append. So is a whole `write!`, as `fmt.Appendf` is.
#[cfg(feature = "std")]
impl<G: GoRuntime> std::io::Write for This<u8, G> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> std::io::Result<()> {
        fmt::Write::write_fmt(self, arguments).map_err(std::io::Error::other)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
