//! `gogrow max`

use anyhow::{Result, ensure};
use clap::Args;
use gogrow::__private::CATALOG;
use gogrow::{Error, Query, Releases};
use gogrow_core::internal::Catalog;
use serde_json::json;

use crate::flags::{ArchFlag, QueryFlags, Subject, count};
use crate::output::{JsonFlag, Report};

#[derive(Args)]
#[command(after_help = "\
It covers every value of --pointers and --escape that you leave out.

Examples:
  gogrow max --elem int --upto 1124 --go 1.18..=1.27
  gogrow max --op io.ReadAll --upto 1000")]
// A site has one compiler's form, and a bound must hold for every compiler's.
#[command(mut_arg("at", |at| at.hide(true)))]
pub struct Max {
    #[command(flatten)]
    query: QueryFlags,

    /// The most elements that the slice ever holds, in place of --old, --len, --add and --times
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    upto: Option<usize>,

    /// The releases, as 1.24, 1.18..=1.27 or 1.18.. [default: all that have the operation]
    #[arg(long, value_name = "RANGE")]
    go: Option<Releases>,

    #[command(flatten)]
    arch: ArchFlag,

    #[command(flatten)]
    format: JsonFlag,
}

impl Max {
    pub fn run(self) -> Result<Report> {
        ensure!(
            !self.query.names_a_site(),
            "a bound holds wherever the slice grows, so it takes no --at; give --elem"
        );
        let subject = self.query.subject(self.arch.arch)?;
        let query = Query { upto: self.upto, ..subject.query };
        let releases = self.go.unwrap_or(Releases::since(query.op.since()));
        let json = |cap: Option<usize>| json!({ "cap": cap, "go": releases.to_string(), "arch": subject.arch.name() });
        match largest(&subject, &query, releases) {
            Ok(cap) => Ok(self.format.choose(format!("{cap}\n"), json(Some(cap)))),
            Err(panic @ Error::OutOfRange { .. }) => {
                Ok(self.format.choose(String::new(), json(None)).ending_in(panic))
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// The table of `--goroot` counts as that of `GOGROW_GOROOT` does, beside the published ones. If its
/// own release is not among `releases`, it counts for each of them, so that it is never ignored.
fn largest(subject: &Subject, query: &Query, releases: Releases) -> Result<usize, Error> {
    let own_release = subject.checkout.as_ref().and_then(|checkout| checkout.release().ok());
    let own_release = own_release.filter(|release| releases.as_slice().contains(release));
    let mut largest = 0;
    for &release in own_release.map_or(releases, Releases::only).as_slice() {
        let catalog = Catalog { release, own_table: subject.own_table, ..*CATALOG };
        largest = largest.max(catalog.max_capacity(query, Some(releases), subject.arch)?);
    }
    Ok(largest)
}
