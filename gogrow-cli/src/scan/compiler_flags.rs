//! The flags that make the compiler show its work, beside the user's own.

use crate::go::Build;

/// `-W` prints the syntax trees, and `-d=append` the appends that update a slice in memory.
const SHOW: &str = "-W -d=append";

/// What the user's flags do to the stack buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum Buffers {
    Usual,
    /// `-race` and its like replace appends with calls that have none.
    Instrumented,
    /// `-N`
    Off,
    /// A debug flag changes it, or only some packages have `-N`.
    Altered,
}

/// The last `-gcflags` that matches a package wins, so each of the user's is repeated with ours.
pub fn for_scan(build: &Build) -> (Vec<String>, Buffers) {
    let (mut flags, mut buffers) = (vec![format!("-gcflags={SHOW}")], Buffers::Usual);
    let user_flags = build.user_flags();
    for own in user_flags.iter().filter_map(|flag| flag.strip_prefix("-gcflags=")) {
        let (pattern, list) =
            own.split_once('=').filter(|_| !own.starts_with('-')).unwrap_or(("", own));
        let is_unoptimised =
            list.split_whitespace().any(|flag| flag == "-N" || flag.starts_with("-N="));
        buffers = match pattern {
            _ if list.contains("variablemake") || list.contains("-N=") => Buffers::Altered,
            "" | "all" if is_unoptimised => Buffers::Off,
            "" | "all" => Buffers::Usual,
            _ if is_unoptimised || buffers != Buffers::Usual => Buffers::Altered,
            _ => Buffers::Usual,
        };
        flags.push(format!("-gcflags={own} {SHOW}"));
    }
    let instruments =
        |flag: &String| ["-race", "-msan", "-asan"].contains(&flag.trim_end_matches("=true"));
    if buffers == Buffers::Usual && user_flags.iter().any(instruments) {
        buffers = Buffers::Instrumented;
    }
    (flags, buffers)
}
