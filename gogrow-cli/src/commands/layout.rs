//! `gogrow layout`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use gogrow::{Arch, Layout};
use serde_json::json;

use crate::flags::arch_parser;
use crate::go::{NamedType, Toolchain};
use crate::output::{JsonFlag, Report};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow layout 'struct{ ok bool; id int64 }' --arch 386
  gogrow layout time.Time
  gogrow layout ./store.Record")]
pub struct LayoutOf {
    /// A Go type, or PACKAGE.Name to ask the Go toolchain from the current folder
    #[arg(value_name = "TYPE", required_unless_present = "elem")]
    go_type: Option<String>,

    /// The same, under the flag that the other commands use
    #[arg(long, value_name = "TYPE", conflicts_with = "go_type")]
    elem: Option<String>,

    /// The GOARCH
    #[arg(long, default_value_t, value_parser = arch_parser())]
    arch: Arch,

    /// The Go toolchain for a named type [default: go on PATH]
    #[arg(long, value_name = "PATH")]
    goroot: Option<PathBuf>,

    #[command(flatten)]
    format: JsonFlag,
}

impl LayoutOf {
    pub fn run(self) -> Result<Report> {
        let text = self.go_type.as_deref().or(self.elem.as_deref()).unwrap_or_default();
        let Layout { size, align, pointers } =
            match (Layout::parse(text, self.arch), NamedType::parse(text)) {
                (Err(_), Some(named)) => Toolchain::find(self.goroot.as_deref())
                    .and_then(|toolchain| named.layout(&toolchain, self.arch))
                    .with_context(|| format!("only Go knows the layout of `{text}`"))?,
                (layout, _) => layout?,
            };
        let arch = if self.arch == Arch::default() {
            String::new()
        } else {
            format!(", arch = \"{}\"", self.arch)
        };
        Ok(self.format.choose(
            format!("elem = {size}, pointers = {pointers}{arch} /* align {align} */\n"),
            json!({ "arch": self.arch.name(), "size": size, "align": align, "pointers": pointers }),
        ))
    }
}
