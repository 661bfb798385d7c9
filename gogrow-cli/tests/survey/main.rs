//! The survey: which functions of Go's standard library give other capacities in which release.
//!
//! Each sample in `samples.txt` runs on every release from 1.18, at several lengths, with its result
//! kept and with it local. Where two consecutive releases differ, the first such case becomes a row
//! of the table that the command ships. `RECORD=1` writes that table anew.

#[expect(dead_code, reason = "the survey runs Go, but not the command")]
#[path = "../command/support.rs"]
mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

use gogrow::{Release, Releases};

use self::support::{exits, folder_with, go, tree};

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/scan/survey.tsv");

/// The most ordinary come first, because the first difference is the example.
const LENGTHS: [usize; 14] = [3, 1, 2, 5, 10, 17, 33, 70, 100, 300, 512, 600, 5000, 0];

/// What samples use besides the packages that they survey.
const HELPERS: [&str; 2] = ["testing/iotest", "unicode"];

struct Sample {
    /// As in `encoding/csv.Reader.Read`.
    function: String,
    input: &'static str,
    code: String,
}

/// What each sample has printed, by its index.
type Results = BTreeMap<usize, Vec<String>>;

fn samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut input = "";
    for line in include_str!("samples.txt").lines() {
        if let Some(heading) = line.strip_prefix("# ") {
            input = heading;
        } else if !line.is_empty() && !line.starts_with("//") {
            let (names, code) = line.split_once(": ").unwrap();
            let (owner, names) = names.split_once(' ').unwrap();
            for name in names.split(' ') {
                let function = format!("{owner}.{name}");
                samples.push(Sample { function, input, code: code.replace("$F", name) });
            }
        }
    }
    samples
}

fn packages(samples: &[Sample]) -> BTreeSet<&str> {
    samples.iter().map(|sample| sample.function.split('.').next().unwrap()).collect()
}

fn go_run(root: &Path, files: &[(&str, &str)], arguments: &BTreeSet<&str>) -> String {
    let folder = folder_with(files);
    let mut command = go(root, &folder);
    command.arg("run").args(files.iter().map(|(name, _)| name)).args(arguments);
    exits(0, command.envs([("GOARCH", "amd64"), ("GOTOOLCHAIN", "local")]))
}

/// The functions of this Go, each with whether its signature calls for a sample.
fn exported(root: &Path, samples: &[Sample]) -> BTreeMap<String, bool> {
    let printed = go_run(root, &[("exported.go", include_str!("exported.go"))], &packages(samples));
    let rows = printed.lines().map(|line| line.split_once(' ').unwrap());
    rows.map(|(function, needs_sample)| (function.to_owned(), needs_sample == "true")).collect()
}

fn program(samples: &[&Sample], packages: &BTreeSet<&str>) -> String {
    let mut code =
        format!("var lengths = []int{{{}}}\n", LENGTHS.map(|n| n.to_string()).join(", "));
    code += "var samples = []sample{\n";
    for Sample { code: call, .. } in samples {
        code += &format!("{{func(n int) any {{ {call}; return r }},\n");
        code += &format!("func(n int) int {{ {call}; return cap(r) }}}},\n");
    }
    let mut imports = String::new();
    for path in packages.iter().chain(&HELPERS) {
        if code.contains(&format!("{}.", path.rsplit('/').next().unwrap())) {
            imports += &format!("import \"{path}\"\n");
        }
    }
    format!("package main\n{imports}{code}}}\n")
}

fn survey(root: &Path, samples: &[Sample]) -> Results {
    let exported = exported(root, samples);
    let sampled = BTreeSet::from_iter(samples.iter().map(|sample| &sample.function));
    let missing =
        exported.iter().filter(|&(name, &needs_sample)| needs_sample && !sampled.contains(name));
    assert_eq!(Vec::from_iter(missing), [], "these functions of {root:?} need a sample");

    let exists = |(_, sample): &(usize, &Sample)| exported.contains_key(&sample.function);
    let (indices, present): (Vec<_>, Vec<_>) = samples.iter().enumerate().filter(exists).unzip();
    let source = program(&present, &packages(samples));
    let files = [("harness.go", include_str!("harness.go")), ("samples.go", &source)];
    let printed = go_run(root, &files, &BTreeSet::new());
    let lines = Vec::from_iter(printed.lines().map(str::to_owned));
    assert_eq!(lines.len(), indices.len() * LENGTHS.len() * 2);
    indices.into_iter().zip(lines.chunks(LENGTHS.len() * 2).map(<[_]>::to_vec)).collect()
}

/// The first case that differs, and its two capacities, with tabs between.
fn example(sample: &Sample, before: &[String], after: &[String]) -> Option<String> {
    let line = (0..before.len()).find(|&line| before[line] != after[line])?;
    let old = before[line].trim_matches(['[', ']']).split(' ');
    let new = after[line].trim_matches(['[', ']']).split(' ');
    let (index, (old, new)) = old.zip(new).enumerate().find(|(_, (old, new))| old != new).unwrap();
    let length = LENGTHS[line / 2];
    let (lead, rest) = sample.input.split_once("N ").unwrap_or((sample.input, ""));
    let input = match length {
        _ if rest.is_empty() => lead.to_owned(),
        1 => format!("{lead}1 {}", singular(rest)),
        _ => format!("{lead}{length} {rest}"),
    };
    let remark = if line % 2 == 1 {
        ", with the result local,"
    } else if index > 0 && !sample.input.ends_with("to a buffer") {
        ", in an inner slice,"
    } else {
        ""
    };
    Some(format!("for {input}{remark}\t{old}\t{new}"))
}

/// `text` with its first word in the singular.
fn singular(text: &str) -> String {
    let (word, rest) = text.split_at(text.find([' ', ',']).unwrap_or(text.len()));
    let word = if word == "matches" { "match" } else { word.trim_end_matches('s') };
    format!("{word}{rest}")
}

#[test]
#[ignore = "needs GO_TREES, with every release from 1.18"]
fn the_table_of_the_survey_is_current() {
    let samples = samples();
    let mut rows = BTreeMap::new();
    let mut earlier = Results::new();
    let mut never_run = BTreeSet::from_iter(0..samples.len());
    for release in Releases::since(Release::Go1_18).as_slice() {
        let results = survey(&tree(*release), &samples);
        for (index, after) in &results {
            never_run.remove(index);
            let sample = &samples[*index];
            if let Some(example) =
                earlier.get(index).and_then(|before| example(sample, before, after))
            {
                rows.entry((&sample.function, release)).or_insert(example);
            }
        }
        earlier = results;
    }
    let misspelt = Vec::from_iter(never_run.iter().map(|&index| &samples[index].function));
    assert!(misspelt.is_empty(), "no release has {misspelt:?}");

    let mut table = "function\trelease\tcase\tbefore\tafter\n".to_owned();
    for ((function, release), example) in rows {
        table += &format!("{function}\t{release}\t{example}\n");
    }
    if env::var_os("RECORD").is_some() {
        fs::write(TABLE, &table).unwrap();
    }
    assert_eq!(fs::read_to_string(TABLE).unwrap(), table);
}
