//! The Go code for each operation. A new operation needs one more arm in [`function`].

use anyhow::{Result, bail};
use gogrow::{Arch, Elem, Escape, Op, Query};
use gogrow_core::internal::element;

/// The function for all queries of this form, with `ID` where its number goes. Its element type is
/// `TID`, and what it stores in `heapID` escapes.
pub fn function(query: &Query, arch: Arch) -> Result<String> {
    let elem = element_type(element(query, arch)?, arch);
    let constant = |letter: &str| format!("\"{}\"", letter.repeat(query.len.unwrap_or_default()));
    let converted =
        |to: &str, string: &str| conversion(query.escape.unwrap_or_default(), to, string);
    let kept = |slice: &str| format!("heapID = {slice}; return cap(heapID)");
    let body = match query.op {
        Op::Append if query.times.is_some() => return Ok(run_function(query, &elem)),
        Op::Append => format!("heapID = make([]TID, length, old); {}", kept("append(heapID, make([]TID, add)...)")),
        Op::SlicesGrow => kept("slices.Grow(make([]TID, length, old), add)"),
        Op::SlicesClone => kept("slices.Clone(make([]TID, length))"),
        Op::SlicesInsert => kept("slices.Insert(make([]TID, length, old), length/2, make([]TID, add)...)"),
        Op::SlicesConcat => kept("slices.Concat(make([]TID, length/3), make([]TID, length-length/3))"),
        Op::BytesClone => "heapBytes = bytes.Clone(make([]byte, length)); return cap(heapBytes)".into(),
        Op::StringToBytes => converted("Byte", "text(length)"),
        Op::StringToRunes => converted("Rune", "wideText(length)"),
        Op::ConcatToBytes => converted("Byte", "text(length/2) + text(length-length/2)"),
        Op::ConstantToBytes => converted("Byte", &constant("x")),
        Op::ConstantToRunes => converted("Rune", &constant("é")),
        Op::BuilderGrow => "b := new(strings.Builder); b.Grow(old); b.WriteString(text(length)); \
             if builderCap(b) != old { return unreachable }; b.Grow(add); return builderCap(b)".into(),
        Op::BufferGrow => "b := buffer(length, old); b.Grow(add); return b.Cap()".into(),
        Op::BufferWrite => "b := buffer(length, old); for i := 0; i < times; i++ { b.Write(make([]byte, add)) }; return b.Cap()".into(),
        Op::BufferReadFrom => "b := buffer(length, old); b.ReadFrom(strings.NewReader(text(add))); return b.Cap()".into(),
        Op::ReadAll => "return cap(readAll(length))".into(),
        Op::ReadFile => "return cap(readFile(length))".into(),
        Op::JsonUnmarshal => "heapID = nil; decode(length, &heapID); return cap(heapID)".into(),
        Op::JsonBase64 => "return cap(fromBase64(length))".into(),
        Op::ReflectAppend => "return reflectAppend(make([]TID, length, old), make([]TID, add))".into(),
        other => bail!("verify has no Go code for {other}"),
    };
    Ok(declarations(&elem, &body))
}

/// A conversion to a slice of `element`, in the shape that makes the compiler choose `escape`.
fn conversion(escape: Escape, element: &str, string: &str) -> String {
    let slice = format!("[]{}({string})", element.to_lowercase());
    match escape {
        Escape::Local => format!("s := {slice}; if len(s) > 0 {{ s[0]++ }}; return cap(s)"),
        Escape::ReadOnly => format!("s := {slice}; return cap(s)"),
        _ => format!("heap{element}s = {slice}; return cap(heap{element}s)"),
    }
}

/// A loop in the shape that makes the compiler choose the query's `escape`.
fn run_function(query: &Query, elem: &str) -> String {
    let values = |count: Option<usize>| vec!["x"; count.unwrap_or_default()].join(", ");
    let add = values(query.add);
    let starts_nil = query.old == Some(0);
    let each = |step: &str| format!("for i := 0; i < times; i++ {{ {step} }}");
    let appends = each(&format!("s = append(s, {add})"));
    let appends_and_reads = each(&format!("s = append(s, {add}); capacitySeen = cap(s)"));
    let handed_off = match query.escape.unwrap_or_default() {
        Escape::Local => {
            let start = if starts_nil { "var s []TID" } else { "s := make([]TID, length, old)" };
            return declarations(elem, &format!("var x TID; {start}; {appends}; return cap(s)"));
        }
        Escape::Moved => format!("var s []TID; {appends}"),
        Escape::MovedCapRead if starts_nil => format!("var s []TID; {appends_and_reads}"),
        Escape::MovedCapRead => format!("s := []TID{{{}}}; {appends}", values(query.old)),
        _ => {
            let appends = each(&format!("heapID = append(heapID, {add})"));
            let start = "heapID = make([]TID, length, old)";
            return declarations(
                elem,
                &format!("var x TID; {start}; {appends}; return cap(heapID)"),
            );
        }
    };
    let build = format!("func buildID(times int) []TID {{ var x TID; {handed_off}; return s }}");
    declarations(elem, "return cap(buildID(times))") + &format!("//go:noinline\n{build}\n")
}

fn declarations(elem: &str, body: &str) -> String {
    let function = format!("func caseID(length, old, add, times int) int {{ {body} }}");
    format!("\ntype TID {elem}\nvar heapID []TID\n{function}\n")
}

fn element_type(elem: Elem, arch: Arch) -> String {
    if elem.pointers {
        format!("[{}]*byte", elem.size / arch.word())
    } else {
        format!("[{}]byte", elem.size)
    }
}
