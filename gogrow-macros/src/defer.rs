//! Emits a call with constant expressions for the compiler to evaluate.

use gogrow_core::internal::{Key, Value, Variant, arguments, get};
use gogrow_core::{Arch, Element, Release};
use proc_macro::{Delimiter, TokenStream, TokenTree};

use crate::arguments::Arguments;
use crate::keys::Macro;
use crate::tokens::Tokens;

pub fn to_compiler(arguments: &Arguments, facade: &TokenTree) -> TokenStream {
    let emit = Emitter { arguments, facade };
    let value = match arguments.kind {
        Macro::Capacity => emit.short_append().unwrap_or_else(|| emit.ask("capacity")),
        Macro::Max => emit.ask("maximum"),
        Macro::Growth => {
            let function = emit.private("growth").symbols("::").symbols("<");
            function
                .group(Delimiter::Brace, emit.ask("growth_len"))
                .symbols(">")
                .call(emit.question())
        }
        Macro::Assert => {
            let mut question = emit.question();
            question.push(emit.number(Key::Expect, arguments.expect.unwrap_or(0)));
            let item =
                Tokens::new().word("const").word("_").symbols(":").call(Vec::new()).symbols("=");
            return item.then(emit.private("assertion").call(question)).symbols(";").into_stream();
        }
    };
    Tokens::new().word("const").group(Delimiter::Brace, value).into_stream()
}

struct Emitter<'call> {
    arguments: &'call Arguments<'call>,
    facade: &'call TokenTree,
}

impl Emitter<'_> {
    /// The usual call, in a form that the compiler gets through twice as fast as a query.
    fn short_append(&self) -> Option<Tokens> {
        let Arguments { query, arch, .. } = self.arguments;
        if !self
            .arguments
            .keys()
            .all(|key| matches!(key, Key::Elem | Key::Old | Key::Add | Key::Go | Key::Arch))
        {
            return None;
        }
        let append = arguments(query, *arch).ok().filter(|append| !append.elem.pointers)?;
        let counts = vec![
            self.runtime(),
            self.number(Key::Old, append.start.cap),
            self.number(Key::Add, append.add),
        ];
        Some(self.on_elem(append.elem.size, "append").call(counts))
    }

    fn ask(&self, function: &str) -> Tokens {
        self.private(function).call(self.question())
    }

    /// The query, and the Go or the releases to put it to.
    fn question(&self) -> Vec<Tokens> {
        let mut fields = Tokens::new();
        for key in self.arguments.keys() {
            if let Some(value) = get(&self.arguments.query, key) {
                fields =
                    fields.word(key.name()).symbols(":").then(self.field(key, value)).symbols(",");
            }
        }
        let fields = fields.symbols("..").then(Tokens::path(self.facade, &["Query", "EMPTY"]));
        let query = Tokens::path(self.facade, &["Query"]).group(Delimiter::Brace, fields);
        if let Macro::Capacity | Macro::Growth = self.arguments.kind {
            return vec![query, self.runtime()];
        }
        let releases = match self.arguments.releases {
            Some(named) => self
                .private("between")
                .call(vec![self.path(named.first().path()), self.path(named.last().path())]),
            None => self.private("None"),
        };
        vec![query, releases, self.path(self.arguments.arch.path())]
    }

    fn runtime(&self) -> Tokens {
        let Arguments { releases, arch, .. } = *self.arguments;
        if releases.is_none() && arch == Arch::Amd64 {
            return Tokens::path(self.facade, &["DEFAULT"]);
        }
        let release = releases.map_or(Release::ALL.len(), |only| only.first() as usize);
        let pair = Tokens::number(release).symbols(",").then(Tokens::number(arch as usize));
        self.private("Named")
            .symbols("::")
            .symbols("<")
            .then(pair)
            .symbols(">")
            .symbols("::")
            .word("GO")
    }

    fn field(&self, key: Key, value: Value) -> Tokens {
        let value = match value {
            Value::Op(op) => return self.path(op.path()),
            Value::Escape(escape) => self.path(escape.path()),
            Value::Number(number) => self.number(key, number),
            Value::Bool(value) => self.expression_or(key, Tokens::boolean(value)),
            Value::Element(Element::Type(elem)) => self
                .private("laid_out")
                .call(vec![Tokens::number(elem.size), Tokens::boolean(elem.pointers)]),
            Value::Element(_) => {
                self.on_elem(self.arguments.number(key).unwrap_or(0), "element").call(Vec::new())
            }
        };
        self.private("Some").call(vec![value])
    }

    /// A method on the value of `elem`, which may be a size or a `GoType`.
    fn on_elem(&self, size: usize, method: &str) -> Tokens {
        self.private("SizeOrGoType")
            .call(vec![self.number(Key::Elem, size)])
            .symbols(".")
            .word(method)
    }

    fn number(&self, key: Key, literal: usize) -> Tokens {
        self.expression_or(key, Tokens::number(literal))
    }

    fn expression_or(&self, key: Key, literal: Tokens) -> Tokens {
        match self.arguments.expression(key) {
            Some(expression) => Tokens::new().tree(expression),
            None => literal,
        }
    }

    fn path(&self, names: [&str; 2]) -> Tokens {
        Tokens::path(self.facade, &names)
    }

    fn private(&self, name: &str) -> Tokens {
        self.path(["__private", name])
    }
}
