//! The flags that make the compiler show its work, beside the user's own.

use anyhow::Result;

use crate::go::flags::{Flag, split};

/// `-W` prints the syntax trees, and `-d=append` the appends that update a slice in memory.
const SHOW: &str = "-W -d=append";

/// What the user's flags do to the stack buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum Buffers {
    Usual,
    /// `-N`
    Off,
    /// A debug flag changes it, or only some packages have `-N`.
    Altered,
}

/// The last `-gcflags` that matches a package wins, so each of the user's is repeated with ours.
pub fn for_scan(goflags: &[Flag]) -> Result<(Vec<String>, Buffers)> {
    let mut arguments = vec![format!("-gcflags={SHOW}")];
    let mut buffers = Buffers::Usual;
    for flag in goflags.iter().filter(|flag| flag.name == "gcflags") {
        let own = flag.value.as_deref().unwrap_or_default().trim();
        let (pattern, list) =
            own.split_once('=').filter(|_| !own.starts_with('-')).unwrap_or(("", own));
        let flags = split(list)?;
        let is_opaque =
            list.contains("variablemake") || flags.iter().any(|flag| flag.name.starts_with('@'));
        let is_off = flags.iter().rfind(|flag| flag.name == "N").is_some_and(Flag::is_on);
        let effect = match (is_opaque, is_off) {
            (true, _) => Buffers::Altered,
            (_, true) => Buffers::Off,
            _ => Buffers::Usual,
        };
        if ["", "all"].contains(&pattern) {
            // Without a pattern, ours reach only the packages that are scanned.
            arguments.push(format!("-gcflags={SHOW} {list}"));
            buffers = effect;
        } else {
            arguments.push(format!("-gcflags={pattern}={SHOW} {list}"));
            buffers = if effect == buffers { effect } else { Buffers::Altered };
        }
    }
    Ok((arguments, buffers))
}
