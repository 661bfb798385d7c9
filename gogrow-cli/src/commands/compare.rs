//! `gogrow compare`

use anyhow::Result;
use clap::Args;
use gogrow::Releases;
use serde_json::{Value, json};

use crate::flags::{GorootFlag, QueryFlags, runtime};
use crate::output::{BOLD, JsonFlag, Report};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gogrow compare --elem int --old 1024
  gogrow compare --elem 24 --pointers --add 32 --go 1.21..=1.22 --check")]
pub struct Compare {
    #[command(flatten)]
    query: QueryFlags,

    /// The releases, as 1.18..=1.27 or 1.18.. [default: all that have the operation]
    #[arg(long, value_name = "RANGE", value_parser = Releases::parse)]
    go: Option<Releases>,

    #[command(flatten)]
    goroot: GorootFlag,

    /// Exit with 1 if the releases differ
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    format: JsonFlag,
}

/// Consecutive releases with one answer.
struct Group {
    releases: Releases,
    /// `None` where Go panics.
    cap: Option<usize>,
    /// What sets it apart from the group before.
    changes: Vec<String>,
}

impl Compare {
    pub fn run(self) -> Result<Report> {
        let groups = self.groups()?;
        let cells: Vec<_> = groups
            .iter()
            .map(|group| {
                (
                    format!("Go {}", group.releases),
                    group.cap.map_or("panic".into(), |cap| cap.to_string()),
                )
            })
            .collect();
        let name_width = cells.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let cap_width = cells.iter().map(|(_, cap)| cap.len()).max().unwrap_or(0);
        let mut text = String::new();
        for ((name, cap), group) in cells.iter().zip(&groups) {
            let line = format!(
                "{name:name_width$}  {BOLD}{cap:>cap_width$}{BOLD:#}  {}",
                group.changes.join("; ")
            );
            text += &format!("{}\n", line.trim_end());
        }

        let differs = groups.len() > 1;
        let groups = groups.iter().map(|Group { releases, cap, changes }| {
            json!({ "first": releases.first().name(), "last": releases.last().name(), "cap": cap, "changes": changes })
        });
        let json = json!({ "arch": self.query.call.arch.name(), "differs": differs, "groups": groups.collect::<Value>() });
        Ok(self.format.choose(text, json).failing_if(self.check && differs))
    }

    fn groups(&self) -> Result<Vec<Group>> {
        let query = self.query.query()?;
        let call = query.to_call()?;
        let releases = self.go.unwrap_or(Releases::since(query.op.since()));
        let mut groups: Vec<Group> = Vec::new();
        let mut previous = None;
        let own_table = self.goroot.checkout()?.map(|checkout| checkout.table.leak());
        for &release in releases.as_slice() {
            let go = runtime(release, self.query.call.arch, own_table);
            let cap = go.answer(call)?;
            match groups.last_mut() {
                Some(group) if group.cap == cap => {
                    group.releases = Releases::between(group.releases.first(), release)?
                }
                _ => {
                    let changes =
                        previous.into_iter().flat_map(|before| go.changes_since(before, call));
                    let changes = changes.map(|change| change.to_string()).collect();
                    groups.push(Group { releases: Releases::only(release), cap, changes });
                }
            }
            previous = Some(go);
        }
        Ok(groups)
    }
}
