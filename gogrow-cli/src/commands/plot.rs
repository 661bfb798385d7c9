//! `gogrow plot`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gogrow::{Checkout, Query, Release, Releases, Runtime, Slice};

use crate::chart::{Chart, Line};
use crate::flags::{CallFlags, GorootFlag, count, runtime};
use crate::output::{Report, write_file};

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
    #[arg(long, value_name = "RELEASES", value_parser = Releases::parse, value_delimiter = ',')]
    go: Vec<Releases>,

    #[command(flatten)]
    goroot: GorootFlag,

    /// The smallest old capacity. Each slice is full
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count)]
    from: usize,

    /// The largest old capacity
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = count)]
    to: usize,

    /// Draw the growth factor, not the new capacity
    #[arg(long)]
    factor: bool,

    /// Draw the capacity that append wants, before it rounds up to a block
    #[arg(long, conflicts_with_all = ["op", "escape"])]
    unrounded: bool,

    /// The file to write
    #[arg(short, long, value_name = "FILE.svg")]
    output: PathBuf,
}

impl Plot {
    pub fn run(self) -> Result<Report> {
        ensure!(self.from < self.to, "--from must be below --to, which is {}", self.to);
        ensure!(self.from > 0 || !self.factor, "a factor needs an old capacity; use --from 1");
        let query = self.call.query()?;
        query.check_keys()?;

        let mut lines = Vec::new();
        for (releases, points) in self.distinct_curves(query)? {
            lines.push(Line { label: format!("Go {releases}"), points });
        }
        let elem = query.element();
        let pointers = if elem.pointers { " with pointers" } else { "" };
        let quantity = if self.factor { "growth factor" } else { "new capacity" };
        let chart = Chart {
            title: format!(
                "{} of {} to a full slice of {}-byte elements{pointers}, on {}",
                query.op,
                query.add.unwrap_or(1),
                elem.size,
                self.call.arch
            ),
            x_label: "old capacity".into(),
            y_label: format!("{quantity}{}", if self.unrounded { ", before rounding" } else { "" }),
            lines,
        };
        write_file(&self.output, &chart.to_svg()?)?;
        Ok(Report::new(String::new()))
    }

    fn releases(&self, query: Query, checkout: Option<&Checkout>) -> Result<Vec<Release>> {
        if !self.go.is_empty() {
            let mut named: Vec<Release> =
                self.go.iter().flat_map(|range| range.as_slice()).copied().collect();
            named.sort();
            named.dedup();
            return Ok(named);
        }
        Ok(match checkout {
            Some(checkout) => vec![checkout.release("--go")?],
            None if query.op.exists_in(Release::Go1_17) => vec![Release::Go1_17, Release::Go1_18],
            None => vec![Release::STANDARD],
        })
    }

    /// Consecutive releases with the same curve share it, as one would hide the other.
    fn distinct_curves(&self, query: Query) -> Result<Vec<(Releases, Curve)>> {
        let mut curves: Vec<(Releases, Curve)> = Vec::new();
        let checkout = self.goroot.checkout()?;
        let releases = self.releases(query, checkout.as_ref())?;
        let own_table = checkout.map(|checkout| checkout.table.leak());
        for release in releases {
            let curve = self.curve(runtime(release, self.call.arch, own_table), query)?;
            match curves.last_mut() {
                Some((releases, same))
                    if *same == curve && releases.last().minor() + 1 == release.minor() =>
                {
                    *releases = Releases::between(releases.first(), release)?;
                }
                _ => curves.push((Releases::only(release), curve)),
            }
        }
        Ok(curves)
    }

    fn curve(&self, go: Runtime, query: Query) -> Result<Curve> {
        let span = (self.to - self.from) as u128;
        let intervals = span.min(MAX_POINTS as u128 - 1);
        let point = |index| {
            let old = self.from + (span * index / intervals) as usize;
            let cap = if self.unrounded {
                go.next_slice_cap(Slice::full(old), query.add.unwrap_or(1))
            } else {
                Query { old: Some(old), ..query }.capacity(go)
            };
            let cap = cap
                .with_context(|| format!("in Go {} at old capacity {old}", go.release()))?
                as f64;
            Ok((old as f64, if self.factor { cap / old as f64 } else { cap }))
        };
        (0..=intervals).map(point).collect()
    }
}

type Curve = Vec<(f64, f64)>;
