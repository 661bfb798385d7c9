//! Text handling that works in `const fn`, so that a failed constant says what a macro would.

/// Room for the longest message: an assertion on which every release differs.
pub const MESSAGE_SIZE: usize = 16 * 1024;

/// Room for an error.
const LINE_SIZE: usize = 1024;

const CUT: &str = " [the message is cut here]";

/// A message under construction in a borrowed buffer. One that outgrows it ends by saying so.
pub struct Text<'buffer> {
    buffer: &'buffer mut [u8],
    len: usize,
    is_cut: bool,
}

impl<'buffer> Text<'buffer> {
    /// An empty message.
    pub const fn new(buffer: &'buffer mut [u8]) -> Self {
        Self { buffer, len: 0, is_cut: false }
    }

    /// The message so far.
    pub const fn as_str(&self) -> &str {
        whole_characters(self.buffer.split_at(self.len).0)
    }

    const fn push(&mut self, mut bytes: &[u8]) {
        if self.is_cut {
            return;
        }
        if self.len + bytes.len() + CUT.len() > self.buffer.len() {
            bytes = CUT.as_bytes();
            self.is_cut = true;
        }
        for_each!(&byte in bytes => {
            self.buffer[self.len] = byte;
            self.len += 1;
        });
    }
}

/// Displays the line that `describe` writes.
pub(crate) fn display(
    f: &mut core::fmt::Formatter<'_>,
    describe: impl FnOnce(&mut Text),
) -> core::fmt::Result {
    let mut buffer = [0; LINE_SIZE];
    let mut text = Text::new(&mut buffer);
    describe(&mut text);
    f.write_str(text.as_str())
}

/// Picks a way to print by type, as a trait would outside `const fn`.
pub(crate) struct Piece<T>(pub T);

impl Piece<&str> {
    pub(crate) const fn say(self, text: &mut Text) {
        text.push(self.0.as_bytes());
    }
}

impl Piece<u64> {
    pub(crate) const fn say(self, text: &mut Text) {
        if self.0 >= 10 {
            Piece(self.0 / 10).say(text);
        }
        text.push(&[b'0' + (self.0 % 10) as u8]);
    }
}

impl Piece<usize> {
    pub(crate) const fn say(self, text: &mut Text) {
        Piece(self.0 as u64).say(text);
    }
}

/// `bytes` as a string, without a character that was cut in two at the end.
pub(crate) const fn whole_characters(bytes: &[u8]) -> &str {
    match core::str::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => whole_characters(bytes.split_at(error.valid_up_to()).0),
    }
}

/// `bytes[start..end]`
pub(crate) const fn between(bytes: &[u8], start: usize, end: usize) -> &[u8] {
    bytes.split_at(end).0.split_at(start).1
}

/// `bytes == name.as_bytes()`
pub(crate) const fn same(bytes: &[u8], name: &str) -> bool {
    let name = name.as_bytes();
    if bytes.len() != name.len() {
        return false;
    }
    let mut index = 0;
    while index < name.len() && bytes[index] == name[index] {
        index += 1;
    }
    index == name.len()
}

/// Splits off a leading decimal number, which saturates.
pub const fn leading_number(mut bytes: &[u8]) -> Option<(u32, &[u8])> {
    if !matches!(bytes, [b'0'..=b'9', ..]) {
        return None;
    }
    let mut number = 0u32;
    while let [digit @ b'0'..=b'9', rest @ ..] = bytes {
        number = number.saturating_mul(10).saturating_add((*digit - b'0') as u32);
        bytes = rest;
    }
    Some((number, bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_that_does_not_fit_says_so() {
        let mut buffer = [0; CUT.len() + 6];
        let mut text = Text::new(&mut buffer);
        say!(&mut text, "four", 5usize, "too long", "x");
        assert_eq!(text.as_str(), "four5 [the message is cut here]");
    }
}
