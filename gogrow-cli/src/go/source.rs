//! Telling code from comments and strings in Go source.

/// `source` with spaces for its comments, and for what stands between quotes. Every byte and every
/// line keeps its place.
pub fn code_only(source: &str) -> String {
    let (mut code, mut rest) = (String::with_capacity(source.len()), source);
    while let Some(start) = rest.find(['/', '"', '\'', '`']) {
        code += &rest[..start];
        rest = &rest[start..];
        let up_to =
            |end: &str, from: usize| rest[from..].find(end).map(|len| from + len + end.len());
        let (len, is_quoted) = match rest.as_bytes() {
            [b'/', b'/', ..] => (rest.find('\n'), false),
            [b'/', b'*', ..] => (up_to("*/", 2), false),
            [b'/', ..] => (Some(1), true),
            [b'`', ..] => (up_to("`", 1), true),
            quoted => (quoted_len(quoted), true),
        };
        let (hidden, after) = rest.split_at(len.unwrap_or(rest.len()));
        for (index, byte) in hidden.bytes().enumerate() {
            let is_quote =
                is_quoted && byte.is_ascii() && (index == 0 || index == hidden.len() - 1);
            code.push(if is_quote || byte == b'\n' { byte.into() } else { ' ' });
        }
        rest = after;
    }
    code + rest
}

fn quoted_len(bytes: &[u8]) -> Option<usize> {
    let mut len = 1;
    while *bytes.get(len)? != bytes[0] {
        len += if bytes[len] == b'\\' { 2 } else { 1 };
    }
    Some(len + 1)
}
