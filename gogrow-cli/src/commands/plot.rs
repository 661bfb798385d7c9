//! `gogrow plot`

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gogrow::{Call, Query, Release, Releases};
use gogrow_core::internal::{Comparison, Key, Measure, answer, arguments, check_keys, takes};

use crate::chart::{Chart, Line};
use crate::destination::Destination;
use crate::flags::{ArchFlag, CallFlags, Subject, count};
use crate::output::{Report, in_words};

/// A wider range is sampled at this many points, which is more than the picture has pixels.
const MAX_POINTS: usize = 2048;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow plot --elem int -o growth.svg
  gogrow plot --elem string --go 1.15,1.21,1.27 --to 1000000 --factor -o factor.svg")]
pub struct Plot {
    #[command(flatten)]
    call: CallFlags,

    /// The releases or ranges, with commas between [default: that of --goroot, else 1.17,1.18]
    #[arg(long, value_name = "RELEASES", value_delimiter = ',')]
    go: Vec<Releases>,

    #[command(flatten)]
    arch: ArchFlag,

    /// The smallest old capacity of a full slice, or length for an operation that makes a new one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count)]
    from: usize,

    /// The largest
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = count)]
    to: usize,

    /// Draw the growth factor, not the new capacity
    #[arg(long)]
    factor: bool,

    /// Draw the capacity that append wants, before it rounds up to a block
    #[arg(long, conflicts_with_all = ["op", "escape", "at"])]
    unrounded: bool,

    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE.svg")]
    output: PathBuf,
}

impl Plot {
    pub fn run(self) -> Result<Report> {
        ensure!(self.from < self.to, "--from must be below --to, which is {}", self.to);
        ensure!(self.from > 0 || !self.factor, "a factor needs an old capacity; use --from 1");
        let subject = self.call.subject(self.arch.arch)?;
        let query = subject.query;
        check_keys(&query)?;
        let grows = takes(query.op, Key::Old);
        let samples = self.samples();
        let call_at = |&x: &usize| {
            let query = if grows {
                Query { old: Some(x), ..query }
            } else {
                Query { len: Some(x), ..query }
            };
            query.to_call()
        };
        let calls = samples.iter().map(call_at).collect::<Result<Vec<Call>, _>>()?;
        let runtimes =
            Vec::from_iter(self.releases(&subject)?.into_iter().map(|go| subject.on(go)));
        let x_label = if grows { "old capacity" } else { "length" };

        // Consecutive releases with the same curve share it, as one would hide the other.
        let measure = if self.unrounded { Measure::Wanted } else { Measure::Capacity };
        let mut lines = Vec::new();
        for group in (Comparison { runtimes: &runtimes, calls: &calls, measure }) {
            let group = group?;
            let point = |(&x, call): (&usize, &Call)| {
                let cap = answer(group.first, call, measure)?.with_context(|| {
                    format!("Go panics in {} at {x_label} {x}; lower --to", group.first.release())
                })? as f64;
                Ok((x as f64, if self.factor { cap / x as f64 } else { cap }))
            };
            let points = samples.iter().zip(&calls).map(point).collect::<Result<_>>()?;
            lines.push(Line { label: format!("Go {}", in_words(group.releases())), points });
        }

        let call = arguments(&query, subject.arch)?;
        let pointers = if call.elem.pointers { " with pointers" } else { "" };
        let elements = format!(" of {}-byte elements{pointers}", call.elem.size);
        let what = match (grows, query.elem) {
            (true, _) => format!(" of {} to a full slice{elements}", call.add),
            (false, Some(_)) => elements,
            (false, None) => String::new(),
        };
        let quantity = if self.factor { "growth factor" } else { "new capacity" };
        let chart = Chart {
            title: format!("{}{what}, on {}", query.op, subject.arch),
            x_label: x_label.into(),
            y_label: format!("{quantity}{}", if self.unrounded { ", before rounding" } else { "" }),
            lines,
        };
        Destination::open(&self.output)?.write(chart.to_svg()?)
    }

    fn releases(&self, subject: &Subject) -> Result<BTreeSet<Release>> {
        let names_one = subject.checkout.is_some() || subject.compiled_by.is_some();
        Ok(if !self.go.is_empty() {
            self.go.iter().flat_map(|range| range.as_slice()).copied().collect()
        } else if names_one || !subject.query.op.exists_in(Release::Go1_17) {
            [subject.release(None)?].into()
        } else {
            [Release::Go1_17, Release::Go1_18].into()
        })
    }

    fn samples(&self) -> Vec<usize> {
        let span = (self.to - self.from) as u128;
        let intervals = span.min(MAX_POINTS as u128 - 1);
        (0..=intervals).map(|index| self.from + (span * index / intervals) as usize).collect()
    }
}
