//! `rows.go`, translated as the guide says.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error;
use std::fmt::{Display, Write};
use std::rc::Rc;
use std::sync::Arc;

use gogrow::slices::{GoElem, GoPointee, GoRuntime, GoSlice};
use gogrow::{Escape, GoType, go_type};
use serde::Serialize;
use serde::de::DeserializeOwned;

const TEXT: &str = "héllo";

macro_rules! row {
    ($out:ident, $name:literal, $($value:expr),+) => {
        *$out += &format!("{}\t{}\n", $name, [$($value.to_string()),+].join(" "))
    };
}

pub fn print<G: GoRuntime>() -> String {
    let mut out = String::new();
    elements::<G>(&mut out);
    conversions::<G>(&mut out);
    growing::<G>(&mut out);
    comparing::<G>(&mut out);
    encoding::<G>(&mut out);
    writing::<G>(&mut out);
    sharing::<G>(&mut out);
    sorting::<G>(&mut out);
    out
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" "))
}

fn all<T: GoElem + Display, G: GoRuntime>(s: &GoSlice<T, G>) -> String {
    format!("{} {} {}", s.is_nil(), s.len(), list(s.slice(..s.cap())))
}

fn capacities<T: GoElem, G: GoRuntime>() -> String {
    list(
        [1, 3, 33, 65, 300]
            .map(|n| GoSlice::<T, G>::nil().append_slice(&GoSlice::make(n, n)).cap()),
    )
}

#[derive(Clone)]
struct ByteString(Rc<[u8]>);

impl GoElem for ByteString {
    const GO_TYPE: GoType = go_type!("string");
    fn zero() -> Self {
        Self([].into())
    }
}

#[derive(Clone)]
enum Color {
    Red,
}

impl GoElem for Color {
    const GO_TYPE: GoType = go_type!("uint8");
    fn zero() -> Self {
        Self::Red
    }
}

trait Shape {}

impl GoPointee for dyn Shape {}

#[derive(Clone, GoElem)]
struct Entry {
    size: isize,
    seen: bool,
}

fn elements<G: GoRuntime>(out: &mut String) {
    macro_rules! of {
        ($first:ty $(, $same:ty)*) => {{
            $(assert_eq!(capacities::<$same, G>(), capacities::<$first, G>());)*
            capacities::<$first, G>()
        }};
    }
    row!(out, "int", of!(isize), of!(usize), of!(char), of!(f32), of!(bool));
    row!(out, "string", of!(Rc<str>, Arc<str>, &str, String));
    row!(out, r#""\xff""#, of!(ByteString), ByteString([0xff].into()).0.len());
    row!(out, "*T", of!(Option<Rc<Entry>>, Option<Rc<RefCell<Entry>>>, Option<Arc<Entry>>));
    row!(out, "*string", of!(Option<Rc<str>>));
    row!(
        out,
        "interface{ … }",
        of!(Option<Rc<dyn Shape>>),
        of!(Option<Rc<dyn Any>>),
        of!(Option<Rc<dyn Error>>)
    );
    row!(out, "func(…)", of!(Option<Rc<Box<dyn Fn()>>>));
    row!(out, "map[K]V", of!(Option<Rc<RefCell<HashMap<Rc<str>, isize>>>>));
    row!(out, "type Color uint8", of!(Color));
    row!(out, "struct{ a A; b B }", of!(Entry, (isize, bool)));
    row!(out, "[N]T", of!([i16; 3]), of!(GoSlice<u8, G>));
}

fn conversions<G: GoRuntime>(out: &mut String) {
    let bytes = GoSlice::<u8, G>::from(TEXT);
    let runes = GoSlice::<char, G>::from(TEXT);
    let numbers = list(runes.slice(..runes.cap()).iter().map(u32::from));
    row!(out, "[]byte(str)", all(&bytes), runes.is_nil(), runes.len(), numbers);
    let exact = GoSlice::<u8, G>::from(TEXT.as_bytes());
    let exact_runes = GoSlice::<char, G>::from(Vec::from_iter(TEXT.chars()));
    row!(out, r#"[]byte("constant")"#, exact.cap(), exact.cap(), exact_runes.cap());
    let convert = |bytes: &[u8], escape| {
        let mut b =
            GoSlice::<u8, G>::make(0, G::RUNTIME.string_to_bytes(bytes.len(), escape).unwrap().cap);
        b.extend_from_slice(bytes);
        b
    };
    let broken = convert(&TEXT.as_bytes()[..2], Escape::Heap);
    row!(out, "b := []byte(str)", convert(TEXT.as_bytes(), Escape::Local).cap(), all(&broken));
    let copied = String::from_utf8(bytes.to_vec()).unwrap();
    bytes.set(0, bytes.at(0) + 1);
    row!(out, "string(b)", copied, list(Rc::<[u8]>::from(broken.to_vec()).iter()));
}

/// `s` after a statement on it.
fn after<T: GoElem + Display, G: GoRuntime>(
    mut s: GoSlice<T, G>,
    statement: impl FnOnce(&mut GoSlice<T, G>),
) -> String {
    statement(&mut s);
    all(&s)
}

type Ints<G> = GoSlice<isize, G>;

fn growing<G: GoRuntime>(out: &mut String) {
    let made = Ints::<G>::make(1, 3);
    row!(out, "nil", all(&Ints::<G>::nil()), all(&made), all(&Ints::<G>::from([1, 2])));
    row!(out, "s == nil", Ints::<G>::from([]).is_nil(), made.len(), made.cap());
    row!(out, "s = append(s, v)", after(Ints::<G>::from([1, 2]), |s| s.push(3)));
    let numbers = after(Ints::<G>::from([1]), |s| s.extend_from_slice(&[2, 3]));
    let bytes = after(GoSlice::<u8, G>::nil(), |b| b.extend_from_slice(TEXT.as_bytes()));
    row!(out, "s = append(s, x, y)", numbers, bytes);
    let [long, short] = std::hint::black_box([123456789, 12345678]);
    let formatted = after(GoSlice::<u8, G>::nil(), |b| write!(b, "{long}{short}").unwrap());
    row!(out, r#"b = fmt.Appendf(b, "%d", n)"#, formatted);
    let s = Ints::<G>::from([1, 2, 3]);
    let grown = after(s.slice(..1), |s| s.grow(4));
    let clipped = after(s.slice(..1), |s| s.clip());
    let inserted = after(s.clone(), |s| s.insert_from_slice(1, &[9]));
    row!(out, "slices.Grow", grown, clipped, inserted, all(&s.slice(..0).go_clone()));
    let joined = GoSlice::concat(&[s.clone(), s.slice(1..)]);
    row!(
        out,
        "slices.Concat(a, b)",
        all(&joined),
        all(&GoSlice::concat(&[s.slice(..0), GoSlice::nil()]))
    );
}

fn comparing<G: GoRuntime>(out: &mut String) {
    let s = Ints::<G>::from([1, 2, 3]);
    let order = |t: Ints<G>| s.cmp(&t) as i8;
    row!(
        out,
        "slices.Equal(s, t)",
        s == s.slice(..2),
        Ints::<G>::nil() == s.slice(..0),
        order(s.slice(..2)),
        order(s.slice(1..))
    );

    type Pointers<G> = GoSlice<Option<Rc<isize>>, G>;
    let p = Pointers::<G>::from([Some(Rc::new(0)), None]);
    let q = Pointers::<G>::from([Some(Rc::new(0)), None]);
    let address = |e: Option<Rc<isize>>| e.as_ref().map(Rc::as_ptr);
    let is_equal = |q: &Pointers<G>| p.iter().map(address).eq(q.iter().map(address));
    row!(out, "slices.Equal(p, q)", is_equal(&q), is_equal(&p.go_clone()));
    let is_deep_equal = |p: &Pointers<G>, q: &Pointers<G>| p == q && p.is_nil() == q.is_nil();
    row!(
        out,
        "reflect.DeepEqual(p, q)",
        is_deep_equal(&p, &q),
        is_deep_equal(&p.slice(..0), &GoSlice::nil())
    );
    row!(
        out,
        "&s[0] == &t[0]",
        s.ptr_eq(&s.slice(..1)),
        s.ptr_eq(&s.slice(1..)),
        s.ptr_eq(&s.go_clone())
    );
}

fn round_trip<T: GoElem + Serialize + DeserializeOwned, G: GoRuntime>(text: &str) -> String {
    match serde_json::from_str::<GoSlice<T, G>>(text) {
        Ok(s) => format!("{} {}", s.cap(), serde_json::to_string(&s).unwrap()),
        Err(_) => "error".into(),
    }
}

fn encoding<G: GoRuntime>(out: &mut String) {
    for text in [
        "null",
        r#""""#,
        r#""AQ==""#,
        r#""AR==""#,
        r#""AQ""#,
        r#""AQIDBAUGBwgJCg==""#,
        r#""AQID\r\nBAUG\r\nBwg=\n""#,
        "[1,null,3]",
    ] {
        row!(out, "json.Marshal", round_trip::<u8, G>(text));
    }
    let runes = round_trip::<char, G>("[97,null,19990]");
    row!(
        out,
        "json.Marshal",
        runes,
        round_trip::<isize, G>("[1,null,-3,4,5]"),
        round_trip::<isize, G>("[]")
    );
    let strings = round_trip::<String, G>(r#"["a",null]"#);
    row!(out, "json.Marshal", strings, round_trip::<GoSlice<u8, G>, G>(r#"["AQID",null]"#));
}

fn visit<G: GoRuntime>(s: &GoSlice<Entry, G>) -> isize {
    s.update(0, |e| e.seen = true);
    7
}

fn writing<G: GoRuntime>(out: &mut String) {
    let s = Ints::<G>::from([1, 2, 3]);
    let t = s.clone();
    t.set(0, 9);
    row!(out, "t := s", all(&s));
    s.set(1, s.at(2));
    row!(out, "s[i]", all(&s));
    let entries = GoSlice::<Entry, G>::make(2, 2);
    entries.update(1, |e| e.size = entries.at(0).size + 5);
    row!(out, "s[i].f = v", entries.at(1).size, entries.at(1).seen);
    let size = visit(&entries);
    entries.update(0, |e| e.size = size);
    row!(out, "s[i].f = g(s)", entries.at(0).size, entries.at(0).seen);
    let rows = GoSlice::<Ints<G>, G>::from([[1, 2].into()]);
    rows.update(0, |row| row.push(3));
    row!(out, "s[i] = append(s[i], v)", all(&rows.at(0)));
    s.swap(0, 2);
    row!(out, "s[i], s[j] = s[j], s[i]", all(&s));
}

fn sharing<G: GoRuntime>(out: &mut String) {
    let s = Ints::<G>::from([1, 2, 3, 4]);
    row!(
        out,
        "s[a:b]",
        all(&s.slice(1..2)),
        all(&s.slice3(1, 2, 3)),
        after(s.clone(), |s| s.reslice(2..))
    );
    row!(out, "s = append(s, t...)", after(s.slice(..1), |first| first.extend_from(&s.slice(2..))));
    row!(out, "t = append(s, x, y)", all(&s.slice(..1).append(&[7, 8])), all(&s.append_slice(&s)));
    let bytes = GoSlice::<u8, G>::make(2, 2);
    row!(
        out,
        "copy(s, t)",
        s.slice(1..).copy_from(&s),
        all(&s),
        bytes.copy_from_slice(TEXT.as_bytes()),
        all(&bytes)
    );
    let mut shorter = s.clone();
    shorter.delete(1..2);
    shorter.slice(..1).go_clear();
    row!(out, "s = slices.Delete(s, i, j)", all(&shorter));

    let mut s = Ints::<G>::from([1, 2, 3]);
    let mut seen = Ints::<G>::nil();
    for (i, v) in s.iter().enumerate() {
        s.set(2, s.at(2) + 10);
        seen.push(i as isize + v);
    }
    row!(out, "for _, v := range s", list(&seen));
    let p = s.slice3(1, 2, s.len());
    p.set(0, 5);
    s.push(4);
    p.set(0, 6);
    row!(out, "p := &s[i]", p.at(0), all(&s));
    let array = Ints::<G>::make(8, 8);
    let window = array.clone();
    let copied = Ints::<G>::from(array.to_vec());
    window.set(0, 1);
    row!(out, "var arr [8]T", all(&array), all(&copied));
}

fn sorting<G: GoRuntime>(out: &mut String) {
    let numbers = Ints::<G>::from_iter((0..40).map(|i| i * 17 % 40));
    let s = numbers.go_clone();
    s.with_mut(|items| items.sort());
    row!(out, "slices.Sort(s)", list(&s));
    let s = numbers.go_clone();
    s.with_mut(|items| items.sort_by_key(|number| number % 3));
    row!(out, "sort.SliceStable", list(&s));
    s.with_mut(|items| items.sort_by(|a, b| b.cmp(a)));
    row!(out, "sort.Slice", list(&s));
}
