//! The macro's keys as flags.

use anyhow::{Result, anyhow};
use clap::Args;
use gogrow::{Arch, Checkout, Element, Error, Escape, Op, Query, Release, Runtime, SizeClasses};
use gogrow_core::internal::{Key, Value, get};
use serde_json::json;

use super::{ArchFlag, BuildFlags, GorootFlag, ReleaseFlag, count, one_of, runtime};
use crate::go::Toolchain;
use crate::layout::{TypeText, layouts};
use crate::output::{JsonFlag, Report};
use crate::scan::{At, site_at};

/// The keys of a query that say what is called.
#[derive(Args)]
pub struct CallFlags {
    /// The element: a Go type such as string or ./store.Record, or its size in bytes
    #[arg(long, value_name = "TYPE|BYTES", allow_negative_numbers = true)]
    elem: Option<String>,

    /// Whether an element given in bytes holds pointers [default: false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    pointers: Option<bool>,

    /// Elements in one append [default: 1]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    add: Option<usize>,

    /// The form that the compiler chose, as scan reports it [default: heap]
    #[arg(long, value_parser = one_of(Escape::ALL, Escape::name))]
    escape: Option<Escape>,

    /// The operation [default: append]
    #[arg(long, value_parser = one_of(Op::ALL, Op::name))]
    op: Option<Op>,

    /// Take the keys and the release from this site in your Go code, as scan lists it
    #[arg(long, value_name = "FILE:LINE[:COLUMN]", conflicts_with = "op")]
    at: Option<At>,

    #[command(flatten)]
    goroot: GorootFlag,

    #[command(flatten)]
    build: BuildFlags,
}

/// What the flags ask about, once files have been read and Go has been asked.
pub struct Subject {
    pub query: Query,
    pub arch: Arch,
    /// The release of the toolchain that compiled the site of `--at`.
    pub compiled_by: Option<Release>,
    pub checkout: Option<Checkout>,
    pub own_table: Option<&'static SizeClasses>,
}

impl Subject {
    pub fn on(&self, release: Release) -> Runtime {
        runtime(release, self.arch, self.own_table)
    }

    /// The one release that is meant, given the value of `--go`.
    pub fn release(&self, named: Option<Release>) -> Result<Release> {
        ReleaseFlag { go: named.or(self.compiled_by) }.or_that_of(self.checkout.as_ref())
    }
}

impl CallFlags {
    pub fn subject(&self, arch: Option<Arch>) -> Result<Subject> {
        let checkout = self.goroot.checkout()?;
        // A checkout of just the source lends its table, and the `go` on `PATH` compiles.
        let root = checkout.as_ref().and_then(|checkout| checkout.root.as_deref());
        let root = root.filter(|root| root.join("bin").is_dir());
        let toolchain = || Toolchain::of_user(root);
        let compiler = self.at.is_some().then(toolchain).transpose()?;
        let arch = match (arch, &compiler) {
            (None, Some(compiler)) => compiler.arch()?,
            (named, _) => named.unwrap_or_default(),
        };

        let element = |text: &str| {
            if text.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
                return count(text)
                    .map(Element::Bytes)
                    .map_err(|why| anyhow!("--elem {text}: {why}"));
            }
            let found = layouts(&[&TypeText::parse(text)?], &[arch], toolchain, &self.build)?;
            Ok(Element::Type(found.by_type[0][0].elem()))
        };
        let elem = self.elem.as_deref().map(element).transpose()?;
        let Self { pointers, add, escape, .. } = *self;
        let op = self.op.unwrap_or_default();
        let mut query = Query { op, elem, pointers, add, escape, ..Query::EMPTY };
        let mut own_table = checkout.as_ref().map(|checkout| checkout.table.clone().leak());
        let mut compiled_by = None;
        if let Some((at, compiler)) = self.at.as_ref().zip(compiler) {
            query = site_at(at, query, &compiler.build(arch, &self.build))?;
            compiled_by = Some(compiler.release()?);
            if own_table.is_none() {
                own_table = compiler.patched_table()?;
            }
        }
        Ok(Subject { query, arch, compiled_by, checkout, own_table })
    }
}

/// Every key of a query but `go` and `arch`.
#[derive(Args)]
pub struct QueryFlags {
    #[command(flatten)]
    call: CallFlags,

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
    pub fn names_a_site(&self) -> bool {
        self.call.at.is_some()
    }

    pub fn subject(&self, arch: Option<Arch>) -> Result<Subject> {
        let subject = self.call.subject(arch)?;
        let &Self { old, len, times, .. } = self;
        Ok(Subject { query: Query { old, len, times, ..subject.query }, ..subject })
    }
}

/// One query for one Go.
#[derive(Args)]
pub struct Question {
    #[command(flatten)]
    query: QueryFlags,
    #[command(flatten)]
    go: ReleaseFlag,
    #[command(flatten)]
    arch: ArchFlag,
    #[command(flatten)]
    format: JsonFlag,
}

/// The text for people, and the JSON object for programs.
pub type Answer = (String, serde_json::Value);

impl Question {
    /// Reports what `ask` finds. Where Go panics, JSON has `null` for the slice.
    pub fn report(&self, ask: fn(Runtime, Query) -> Result<Answer, Error>) -> Result<Report> {
        let subject = self.query.subject(self.arch.arch)?;
        let go = subject.on(subject.release(self.go.go)?);
        let report = |text, mut json: serde_json::Value| {
            json["go"] = go.release().name().into();
            json["arch"] = go.arch().name().into();
            self.format.choose(text, json)
        };
        match ask(go, subject.query) {
            Ok((text, json)) => Ok(report(text, json)),
            Err(panic @ Error::OutOfRange { .. }) => {
                Ok(report(String::new(), json!({ "len": null, "cap": null })).ending_in(panic))
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// The keys that `query` gives, with their values. An element must be in bytes.
pub fn given_keys(query: &Query) -> Vec<(&'static str, String)> {
    let text = |key| match get(query, key)? {
        Value::Op(op) => Some(op.to_string()),
        Value::Bool(value) => Some(value.to_string()),
        Value::Number(number) | Value::Element(Element::Bytes(number)) => Some(number.to_string()),
        Value::Escape(escape) => Some(escape.to_string()),
        Value::Element(_) => None,
    };
    Key::ALL.iter().filter_map(|&key| Some((key.name(), text(key)?))).collect()
}
