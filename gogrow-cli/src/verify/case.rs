//! A question for both Go and gogrow, and their answers.

use std::fmt;

use anyhow::{Context, Result};
use gogrow::{Layout, Query, Runtime};
use gogrow_core::internal::{Measure, answer};
use serde_json::{Value, json};

pub struct Case {
    /// The heading that it is counted under.
    pub kind: &'static str,
    pub subject: Subject,
}

pub enum Subject {
    /// Its element is in bytes.
    Query(Box<Query>),
    Type(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Capacity(usize),
    Panic,
    Layout(Layout),
}

impl Case {
    pub fn query(kind: &'static str, query: Query) -> Self {
        Self { kind, subject: Subject::Query(query.into()) }
    }

    pub fn answer(&self, go: Runtime) -> Result<Answer> {
        Ok(match &self.subject {
            Subject::Type(go_type) => Answer::Layout(Layout::parse(go_type, go.arch())?),
            Subject::Query(query) => answer(go, &query.to_call()?, Measure::Capacity)?
                .map_or(Answer::Panic, Answer::Capacity),
        })
    }
}

impl Answer {
    /// Reads a line of the test program. `None` is a case whose start this Go cannot set up.
    pub fn parse(line: &str) -> Result<Option<Self>> {
        let read = || {
            Some(match *line.split_whitespace().collect::<Vec<_>>() {
                ["-1"] => None,
                ["panic"] => Some(Self::Panic),
                [cap] => Some(Self::Capacity(cap.parse().ok()?)),
                [size, align, pointers] => Some(Self::Layout(Layout {
                    size: size.parse().ok()?,
                    align: align.parse().ok()?,
                    pointers: pointers.parse().ok()?,
                })),
                _ => return None,
            })
        };
        read().with_context(|| format!("the test program printed {line:?}, which is no answer"))
    }

    pub fn json(self) -> Value {
        match self {
            Self::Capacity(cap) => json!(cap),
            Self::Panic => Value::Null,
            Self::Layout(Layout { size, align, pointers }) => {
                json!({ "size": size, "align": align, "pointers": pointers })
            }
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Capacity(cap) => write!(f, "{cap}"),
            Self::Panic => f.write_str("panic"),
            Self::Layout(Layout { size, align, pointers }) => {
                write!(f, "size {size}, align {align}, pointers {pointers}")
            }
        }
    }
}
