//! Text handling that works in `const fn`, so that a failed constant says what a macro would.

/// A message under construction in a borrowed buffer. A piece that does not fit is dropped.
pub struct Text<'buffer> {
    buffer: &'buffer mut [u8],
    len: usize,
}

impl<'buffer> Text<'buffer> {
    /// An empty message.
    pub const fn new(buffer: &'buffer mut [u8]) -> Self {
        Self { buffer, len: 0 }
    }

    /// The message so far.
    pub const fn as_str(&self) -> &str {
        whole_characters(self.buffer.split_at(self.len).0)
    }

    const fn push(&mut self, bytes: &[u8]) {
        if bytes.len() > self.buffer.len() - self.len {
            return;
        }
        let mut index = 0;
        while index < bytes.len() {
            self.buffer[self.len] = bytes[index];
            self.len += 1;
            index += 1;
        }
    }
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
pub(crate) const fn leading_number(mut bytes: &[u8]) -> Option<(u32, &[u8])> {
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
