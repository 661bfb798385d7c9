//! Reads what the compiler prints as it comes, and keeps only the appends and conversions.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;

use super::form::InPlace;
use super::function::{Found, Function, SITES};
use super::tree::{LEFT_OUT, Node, Position, label, operation, unindent};

/// The compiler prints a function twice: before and after its pass `walk`, which replaces
/// conversions and spread appends with calls.
#[derive(Clone, Copy, PartialEq, Default)]
enum Pass {
    #[default]
    Ignored,
    BeforeWalk,
    AfterWalk,
}

/// What it has printed for one package, in all the builds of that package.
#[derive(Default)]
pub struct Printed {
    /// A list for each function.
    pub functions: BTreeSet<Vec<Found>>,
    /// The functions of which a part is left out.
    pub too_deep: BTreeSet<String>,
}

#[derive(Default)]
pub struct Dump {
    /// By import path. A package is here if any of its functions was printed.
    pub packages: HashMap<String, Printed>,
    /// Whether something was printed in a way that gogrow does not know.
    pub is_strange: bool,
    package: String,
    /// Those of the package that have sites. The last is the one that is being read.
    functions: Vec<Function>,
    in_place: InPlace,
    name: String,
    pass: Pass,
    /// The lines of the current pass without their indentation, and the depth of each.
    text: String,
    depths: Vec<usize>,
    has_sites: bool,
    /// The depth of a closure's body, which is printed again as a function of its own.
    closure: Option<usize>,
}

/// For a function that ranges over a function, `-W` also prints a syntax tree with numbered lines.
fn is_rewritten_loop(line: &str) -> bool {
    let unpadded = line.trim_start_matches(' ');
    let after_number = unpadded.trim_start_matches(|c: char| c.is_ascii_digit());
    after_number.len() < unpadded.len() && after_number.starts_with("  ")
}

impl Dump {
    /// Tells whether `line` belongs to the dump, and so is no error message.
    pub fn read(&mut self, line: &str) -> bool {
        if line.starts_with(".   ") {
            if self.pass != Pass::Ignored {
                self.keep(line);
            }
        } else if let Some(name) = line.strip_prefix("before walk ") {
            self.close_pass();
            self.name = name.trim_end_matches(" <nil>").into();
            self.pass = Pass::BeforeWalk;
            self.printed();
        } else if line.starts_with("after walk ") {
            if self.close_pass() && self.functions.last().is_some_and(Function::may_use_a_buffer) {
                self.pass = Pass::AfterWalk;
            }
        } else if let Some(header) = line.strip_prefix("# ") {
            self.close_package();
            self.package = header.split(' ').next().unwrap_or_default().to_owned();
        } else if let Some((place, remark)) = line.split_once(": append: len-only update") {
            self.in_place.record(Position::parse(place), remark);
        } else {
            return is_rewritten_loop(line);
        }
        true
    }

    /// Ends the package that is being read.
    pub fn close_package(&mut self) {
        self.close_pass();
        let in_place = take(&mut self.in_place);
        for function in take(&mut self.functions) {
            self.printed().functions.insert(function.finish(&in_place));
        }
    }

    fn printed(&mut self) -> &mut Printed {
        self.packages.entry(self.package.clone()).or_default()
    }

    fn keep(&mut self, line: &str) {
        let (depth, text) = unindent(line);
        let op = operation(text);
        let is_in_closure = |closure| depth > closure || (depth == closure && op == "DCLFUNC");
        if self.closure.is_some_and(is_in_closure) {
            return;
        }
        self.closure = (op == "DCLFUNC" && label(text).is_none()).then_some(depth);
        self.has_sites |= SITES.contains(&op);
        if text == LEFT_OUT && self.pass == Pass::BeforeWalk {
            let name = self.name.clone();
            self.printed().too_deep.insert(name);
        }
        self.text.extend([text, "\n"]);
        self.depths.push(depth);
    }

    /// Tells whether the pass has added a function.
    fn close_pass(&mut self) -> bool {
        let text = take(&mut self.text);
        let depths = take(&mut self.depths);
        let pass = take(&mut self.pass);
        let has_sites = take(&mut self.has_sites);
        self.closure = None;
        let body =
            || Node::read_all(&mut depths.iter().copied().zip(text.lines()).peekable(), 1, "");
        let understood = match (pass, self.functions.last_mut()) {
            (Pass::AfterWalk, Some(function)) => function.read_after_walk(&body()),
            (Pass::BeforeWalk, _) if has_sites => {
                Function::read(&self.name, &body()).map(|function| self.functions.push(function))
            }
            _ => return false,
        };
        self.is_strange |= understood.is_none();
        pass == Pass::BeforeWalk && understood.is_some()
    }
}
