//! The flags in `GOFLAGS` and in `-gcflags`, read as Go reads them.

use anyhow::{Context, Result};

/// These would change what `go list` and `go build` print, or move the source that is compiled.
/// `-cover` does the latter, and changes no capacity of the program itself.
const IN_THE_WAY: &str = "compiled cover covermode coverpkg deps e export f find json m n o retracted reuse test u v versions x";

/// `-name` or `-name=value`, with one dash or two.
#[derive(Clone)]
pub struct Flag {
    pub name: String,
    pub value: Option<String>,
}

impl Flag {
    /// Whether a flag that may stand alone is switched on.
    pub fn is_on(&self) -> bool {
        !matches!(self.value.as_deref(), Some("0" | "f" | "F" | "false" | "False" | "FALSE"))
    }
}

/// Spaces part the flags. A quote counts only at the start of one, and nothing is escaped.
pub fn split(list: &str) -> Result<Vec<Flag>> {
    let is_space = |c| matches!(c, ' ' | '\t' | '\n' | '\r');
    let mut flags = Vec::new();
    let mut rest = list.trim_start_matches(is_space);
    let unclosed = || format!("a quote is never closed in {list}");
    while let Some(first) = rest.chars().next() {
        let (word, after) = match first {
            '"' | '\'' => rest[1..].split_once(first).with_context(unclosed)?,
            _ => rest.split_once(is_space).unwrap_or((rest, "")),
        };
        let mut parts = word.trim_start_matches('-').splitn(2, '=').map(str::to_owned);
        flags.push(Flag { name: parts.next().unwrap_or_default(), value: parts.next() });
        rest = after.trim_start_matches(is_space);
    }
    Ok(flags)
}

/// The flags of `GOFLAGS` that gogrow builds with.
pub fn for_building(goflags: &str) -> Result<Vec<Flag>> {
    let mut flags = split(goflags).context("GOFLAGS")?;
    flags.retain(|flag| IN_THE_WAY.split(' ').all(|name| name != flag.name));
    for flag in &mut flags {
        // That would let Go rewrite go.mod.
        if flag.name == "mod" && flag.value.as_deref() == Some("mod") {
            flag.value = Some("readonly".into());
        }
    }
    Ok(flags)
}

/// A value for `GOFLAGS`. It is never empty, for Go would then take the one of `go env -w`.
pub fn join<'flags>(flags: impl IntoIterator<Item = &'flags Flag>) -> String {
    let mut list = String::from(" ");
    for Flag { name, value } in flags {
        let word = value.as_ref().map_or(format!("-{name}"), |value| format!("-{name}={value}"));
        let quote = if !word.contains(char::is_whitespace) {
            ""
        } else if word.contains('"') {
            "'"
        } else {
            "\""
        };
        list += &format!("{quote}{word}{quote} ");
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_pass_through_as_go_splits_them() {
        let goflags = r#"--tags=it's -json -overlay=C:\a\b.json '-gcflags=-N "-D=a b"' -mod=mod"#;
        assert_eq!(
            join(&for_building(goflags).unwrap()),
            r#" -tags=it's -overlay=C:\a\b.json '-gcflags=-N "-D=a b"' -mod=readonly "#
        );
        assert!(split("'-tags=a").is_err());
    }
}
