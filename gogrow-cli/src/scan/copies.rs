//! Puts a site's elements, which go/types knows, together with its forms, which the compiler knows.

use std::collections::HashSet;

use gogrow::{Elem, Escape, Op, Release, Rule};
use gogrow_core::internal::fits_the_buffer;

use super::compiler::{Buffers, Form, Found};
use super::folders::Folders;
use super::matching::{Match, is_same_type};
use super::site::{Compiled, Keys, State};
use super::source::{Element, Written};

const NO_INSTANCE: &str =
    "anything, because the scanned packages have no instance of this generic code";
const RUN_TIME_TYPE: &str = "the element, which only the running program knows";
const NO_COPY: &str = "the form, because the scanned packages have no copy of this instance";
const WORKED_OUT: &str = "whether the compiler works this out ahead for a package's variable, and gives it just its length";
const WHICH_COPY: &str = "which of the compiled copies are this one's";

/// How the packages were compiled.
pub struct Compiler<'scan> {
    pub release: Release,
    pub buffers: Buffers,
    pub folders: &'scan Folders<'scan>,
    /// As in [`Source`](super::source::Source).
    pub worked_out: &'scan HashSet<String>,
}

impl Compiler<'_> {
    /// `doubt` is why a site of which nothing was printed need not be dead.
    pub fn copies(&self, site: &Written, matches: &[Match], doubt: Option<&str>) -> Vec<Compiled> {
        // A function of this name is never compiled.
        let is_blank = site.text.function == "_" || site.text.function.ends_with("._");
        let each = |state: &dyn Fn(&Element) -> State| {
            let copy = |element| unprinted(site, Some(element), state(element));
            site.elements.iter().map(copy).collect()
        };
        let unknown = |what: &str| State::Unknown(what.into());
        // The compiler works out the value of a package's variable ahead, and prints nothing.
        let is_static = site.is_global && site.is_constant;
        let mut copies: Vec<Compiled> = match (site.elements.as_slice(), matches) {
            _ if is_blank => vec![unprinted(site, site.elements.first(), State::Dead)],
            ([], []) if !site.is_unused => Vec::new(),
            ([], _) => vec![unprinted(site, None, unknown(NO_INSTANCE))],
            _ if !site.is_compiled() => each(&|element| {
                if element.is_unknown { unknown(RUN_TIME_TYPE) } else { State::Known }
            }),
            (_, []) if is_static => each(&|_| State::Known),
            (_, []) => each(&|_| doubt.map_or(State::Dead, unknown)),
            (all, _) => all.iter().flat_map(|one| self.copies_for(one, site, matches)).collect(),
        };
        if self.may_be_worked_out(site) {
            let copy = unprinted(site, site.elements.first(), unknown(WORKED_OUT));
            copies.push(Compiled { function: "init".into(), ..copy });
        }
        if copies.iter().any(|copy| copy.state != State::Dead) {
            copies.retain(|copy| copy.state != State::Dead);
        }
        copies.sort_by_key(|copy| copy.inlined_at.len());
        copies
    }

    fn may_be_worked_out(&self, site: &Written) -> bool {
        self.release.has(Rule::StaticCalls)
            && site.op.0 == Op::StringToBytes
            && !site.is_constant
            && !site.elements.is_empty()
            && self.worked_out.contains(&site.returned_by)
    }

    fn copies_for(&self, element: &Element, site: &Written, matches: &[Match]) -> Vec<Compiled> {
        // Each copy that may be for this element, and whether it is for certain.
        let mut possible = Vec::new();
        for matched in matches {
            let is_fitting =
                |other: &&Element| is_same_type(&other.shape, &matched.found.slice_type);
            let mut fitting = Vec::from_iter(site.elements.iter().filter(is_fitting));
            if fitting.is_empty() {
                fitting.extend(&site.elements);
            }
            if fitting.iter().any(|&other| std::ptr::eq(other, element)) {
                let is_sole = fitting.iter().all(|other| elem_of(other) == elem_of(element));
                possible.push((self.copy(site, element, matched), matched.is_certain && is_sole));
            }
        }
        if possible.is_empty() {
            return vec![self.compiled_elsewhere(site, element)];
        }
        // A doubt does no harm if it changes none of the answers.
        let all_agree = possible.iter().all(|(copy, _)| copy.is_like(&possible[0].0));
        let certain = possible.iter().filter(|(_, is_certain)| *is_certain);
        let settled =
            HashSet::<_>::from_iter(certain.map(|(copy, _)| (copy.keys, copy.state.clone())));
        let mut copies = Vec::new();
        for (mut copy, _) in possible {
            if !all_agree && !settled.contains(&(copy.keys, copy.state.clone())) {
                copy.keys.escape = None;
                copy.state = State::Unknown(WHICH_COPY.into());
            }
            copies.push(copy);
        }
        copies
    }

    /// An instance of generic code that only a package outside the scan makes.
    fn compiled_elsewhere(&self, site: &Written, element: &Element) -> Compiled {
        let state = match (site.op.0, site.add) {
            (Op::Append, None) => State::Known,
            (Op::Append, Some(_)) => {
                self.escape(Form::Unclear(NO_COPY), elem_of(element)).err().unwrap_or_default()
            }
            _ => State::Unknown(NO_COPY.into()),
        };
        unprinted(site, Some(element), state)
    }

    fn copy(&self, site: &Written, element: &Element, matched: &Match) -> Compiled {
        let mut copy = self.printed(matched.found, matched.package, State::Known);
        // Until the compiler had a way of its own for `[]byte(a + b)`, it joined the strings first.
        if matched.found.follows_a_join && !self.release.has(Rule::DirectConcat) {
            copy.keys.op = Op::ConcatToBytes;
        }
        match self.escape(matched.found.form, elem_of(element)) {
            Ok(escape) => copy.keys.escape = Some(escape),
            Err(state) => copy.state = state,
        }
        copy.keys.elem = Some(elem_of(element));
        copy.keys.add = site.add;
        Compiled { element_type: Some(element.r#type.clone()), ..copy }
    }

    fn escape(&self, form: Form, elem: Elem) -> Result<Escape, State> {
        let has_no_buffer = !self.release.has(Rule::LocalBuffer) || self.buffers == Buffers::Off;
        let unknown = match form {
            Form::Known(escape) => return Ok(escape),
            Form::Dead => return Err(State::Dead),
            _ if has_no_buffer => return Ok(Escape::Heap),
            _ if self.buffers == Buffers::Altered => "what your -gcflags do to the stack buffer",
            _ if !fits_the_buffer(elem) => return Ok(Escape::Heap),
            Form::Buffered(escape) => return Ok(escape),
            Form::Candidate => "what the compiler has made of it",
            Form::Unclear(what) => what,
        };
        Err(State::Unknown(unknown.into()))
    }

    /// A copy with what the compiler alone tells.
    pub fn printed(&self, found: &Found, package: &str, state: State) -> Compiled {
        let calls = self.folders.calls(found, package);
        // Releases name closures differently, and an instance's type arguments too.
        let declaration = found.function.split(".func").next().unwrap_or_default();
        let plain: String = match (declaration.find('['), declaration.rfind(']')) {
            (Some(open), Some(close)) => [&declaration[..open], &declaration[close + 1..]].concat(),
            _ => declaration.into(),
        };
        Compiled {
            function: found.function.clone(),
            caller: (!calls.is_empty()).then(|| format!("{package}.{plain}")),
            inlined_at: calls,
            element_type: None,
            field: None,
            keys: Keys { op: found.op, add: found.add, ..Keys::default() },
            state,
            signs: found.signs,
        }
    }
}

fn elem_of(element: &Element) -> Elem {
    Elem { size: element.size, pointers: element.pointers }
}

/// A copy with what go/types alone tells.
fn unprinted(site: &Written, element: Option<&Element>, state: State) -> Compiled {
    let element = element.filter(|element| !element.is_unknown);
    let op = match site.op.0 {
        Op::StringToBytes if site.is_constant => Op::ConstantToBytes,
        Op::StringToRunes if site.is_constant => Op::ConstantToRunes,
        _ if element.is_some_and(|element| element.is_base64) => Op::JsonBase64,
        op => op,
    };
    let keys = Keys {
        op,
        elem: element.map(elem_of),
        escape: (state == State::Known).then_some(Escape::Heap),
        add: site.add,
        is_in_interface: element.is_some_and(|element| element.is_in_interface),
    };
    Compiled {
        function: site.text.function.clone(),
        element_type: element.map(|element| element.r#type.clone()),
        field: element.map(|element| element.field.clone()).filter(|field| !field.is_empty()),
        keys,
        state,
        ..Compiled::default()
    }
}
