//! The flags that several commands share: the macro's keys, and the choice of a Go.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gogrow::{
    Arch, Checkout, Element, Escape, Key, Layout, Op, Query, Release, Runtime, SizeClasses,
};

use crate::output::JsonFlag;

/// The keys of a query that say what is called.
#[derive(Args)]
pub struct CallFlags {
    /// The element: a Go type such as string, or its size in bytes
    #[arg(long, value_name = "TYPE|BYTES", allow_negative_numbers = true)]
    elem: Option<String>,

    /// Whether an element given in bytes holds pointers [default: false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    pointers: Option<bool>,

    /// Elements in one append [default: 1]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    add: Option<usize>,

    /// Where the slice goes, which decides on the stack buffer [default: heap]
    #[arg(long, value_parser = one_of(Escape::ALL, Escape::name, Escape::parse))]
    escape: Option<Escape>,

    /// The operation
    #[arg(long, default_value_t, value_parser = one_of(Op::ALL, Op::name, Op::parse))]
    op: Op,

    /// The GOARCH
    #[arg(long, default_value_t, value_parser = arch_parser())]
    pub arch: Arch,
}

impl CallFlags {
    pub fn query(&self) -> Result<Query> {
        let elem = match self.elem.as_deref() {
            Some(text)
                if text.starts_with(|first: char| first.is_ascii_digit() || first == '-') =>
            {
                Some(Element::Bytes(
                    count(text).map_err(|error| anyhow::anyhow!("--elem {text}: {error}"))?,
                ))
            }
            Some(go_type) => Some(Element::Type(Layout::parse(go_type, self.arch)?.elem())),
            None => None,
        };
        let Self { op, pointers, add, escape, .. } = *self;
        Ok(Query { op, elem, pointers, add, escape, ..Query::EMPTY })
    }
}

/// Every key of a query but `go`.
#[derive(Args)]
pub struct QueryFlags {
    #[command(flatten)]
    pub call: CallFlags,

    /// The capacity before [default: --len, or 0]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    old: Option<usize>,

    /// The length before [default: --old]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    len: Option<usize>,

    /// The number of appends [default: 1]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    times: Option<usize>,
}

impl QueryFlags {
    pub fn query(&self) -> Result<Query> {
        Ok(Query { old: self.old, len: self.len, times: self.times, ..self.call.query()? })
    }
}

#[derive(Args)]
pub struct GorootFlag {
    /// A Go checkout, its src folder or a sizeclasses.go, to take the size classes from
    #[arg(long, value_name = "PATH")]
    goroot: Option<PathBuf>,
}

impl GorootFlag {
    pub fn checkout(&self) -> Result<Option<Checkout>> {
        Ok(self.goroot.as_ref().map(Checkout::open).transpose()?)
    }
}

/// The choice of one Go.
#[derive(Args)]
pub struct GoFlags {
    /// The Go release whose rules apply [default: that of --goroot, else 1.27]
    #[arg(long, value_name = "RELEASE", value_parser = Release::parse)]
    pub go: Option<Release>,

    #[command(flatten)]
    pub goroot: GorootFlag,
}

impl GoFlags {
    /// Not `gogrow::DEFAULT`, which would depend on the variables at the time of installation.
    pub fn release(&self, checkout: Option<&Checkout>) -> Result<Release> {
        Ok(Release::choose(self.go, checkout, "--go")?)
    }
}

/// One query for one Go.
#[derive(Args)]
pub struct Question {
    #[command(flatten)]
    pub query: QueryFlags,
    #[command(flatten)]
    go: GoFlags,
    #[command(flatten)]
    pub format: JsonFlag,
}

impl Question {
    pub fn runtime(&self) -> Result<Runtime> {
        let checkout = self.go.goroot.checkout()?;
        let release = self.go.release(checkout.as_ref())?;
        Ok(runtime(release, self.query.call.arch, checkout.map(|checkout| checkout.table.leak())))
    }
}

pub fn runtime(release: Release, arch: Arch, own_table: Option<&'static SizeClasses>) -> Runtime {
    match own_table {
        Some(table) => Runtime::new(release, arch, table),
        None => gogrow::runtime(release, arch),
    }
}

/// The keys that `query` gives, with their values. An element must be in bytes.
pub fn given_keys(query: &Query) -> Vec<(Key, String)> {
    let number = |number: Option<usize>| number.map(|number| number.to_string());
    let values = [
        (Key::Op, (query.op != Op::Append).then(|| query.op.to_string())),
        (Key::Elem, number(query.elem.map(|_| query.element().size))),
        (Key::Pointers, query.pointers.map(|pointers| pointers.to_string())),
        (Key::Len, number(query.len)),
        (Key::Old, number(query.old)),
        (Key::Add, number(query.add)),
        (Key::Times, number(query.times)),
        (Key::Escape, query.escape.map(|escape| escape.to_string())),
    ];
    values.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

pub fn count(text: &str) -> Result<usize, String> {
    text.replace('_', "")
        .parse()
        .map_err(|_| format!("expected a whole number from 0 to {}", usize::MAX))
}

pub fn arch_parser() -> impl TypedValueParser<Value = Arch> {
    one_of(Arch::ALL, Arch::name, Arch::parse)
}

/// A parser that also gives its values to the help and to shell completions.
fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
    parse: fn(&str) -> Result<T, gogrow::Error>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |text| parse(&text))
}
