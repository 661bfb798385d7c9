//! Go types as people paste them. `gogrow verify` holds the layout rules against real Go.

use fastrand::Rng;
use gogrow::{Arch, Error, GoType, Layout, go_type};

use crate::support::random;

#[track_caller]
fn size(go_type: &str) -> usize {
    Layout::parse(go_type, Arch::Amd64).unwrap().size
}

#[track_caller]
fn refusal(go_type: &str, arch: Arch) -> String {
    Layout::parse(go_type, arch).unwrap_err().to_string()
}

const PASTED: &str = r#"// Record is one row; it has a } in its comment.
type Record struct {
	ID      int64  `json:"id"` // the key
	größe, _ int16 "a \" tag"
	/* a comment that
	   ends a line */
	*Parent
	error
	Seen    []time.Time
	ByName  map[string]pkg.List[User, int]
	Visit   func(ctx context.Context, path ...string) (
		n int,
		err error,
	)
	Sum     *[sha256.Size]byte
	Closer  interface {
		io.Reader
		Close() error
	}
}
"#;

#[test]
fn a_pasted_declaration_has_one_layout_however_it_is_saved() {
    for text in [
        PASTED.to_owned(),
        PASTED.replace('\n', "\r\n"),
        format!("\u{feff}\n\n{PASTED}\n\n"),
        PASTED.replace('\t', "    "),
    ] {
        assert_eq!(
            Layout::parse(&text, Arch::Amd64),
            Ok(Layout { size: 104, align: 8, pointers: true })
        );
    }
}

#[test]
fn it_works_in_a_const() {
    const SIZE: usize = match Layout::parse(PASTED, Arch::I386) {
        Ok(layout) => layout.size,
        Err(_) => 0,
    };
    assert_eq!(SIZE, 56);
}

#[test]
fn declarations_and_line_breaks() {
    assert_eq!(size("type ID = [16]byte"), 16);
    assert_eq!(size("type Tree[K comparable, V any] struct { left, right *Tree[K, V] }"), 16);
    assert_eq!(size("struct {\n a,\n b int32\n}"), 8);
    // The line break makes these two embedded fields, not one field named `int64`.
    assert_eq!(size("struct {\n int64\n int8\n}"), 16);
    assert_eq!(size("struct { int64 /*\n*/ int8 }"), 16);
    assert_eq!(size("struct { int64 /* */ int8 }"), 1);
    assert_eq!(size("struct {\n f func()\n int32\n}"), 16);
}

#[test]
fn array_lengths_follow_gos_precedence() {
    let lengths = [
        ("4 * 1024", 4096),
        ("1 + 1<<4", 17),
        ("(1+1)<<4", 32),
        ("7/2*2", 6),
        ("7 &^ 2", 5),
        ("1e3", 1000),
        ("0_17", 15),
        ("0x_1e", 30),
        ("5 - -2", 7),
        ("1e+3", 1000),
        ("2.0", 2),
        ("2.50e1", 25),
        ("300e-2", 3),
        ("'a'", 97),
        ("']'", 93),
        ("^-5", 4),
        ("0xe+1", 15),
    ];
    for (length, expected) in lengths {
        assert_eq!(size(&format!("[{length}]byte")), expected, "{length}");
    }
    for length in
        ["-1", "1/0", "09", "1__0", "1_", "0x", "1e1/4*4", "1<<63", "1<<200", "2.5", "..."]
    {
        assert!(Layout::parse(&format!("[{length}]byte"), Arch::Amd64).is_err(), "{length}");
    }
}

#[test]
fn a_name_that_hides_the_layout_is_refused() {
    for (go_type, name) in [
        ("time.Time", "`time.Time`"),
        ("[0]Node", "`Node`"),
        ("struct{ a int; sync.Mutex }", "`sync.Mutex`"),
        ("struct{ List[int] }", "`List[int]`"),
        ("[N]byte", "`N`"),
        ("type A [N]byte", "`N`"),
        ("type A [unsafe.Sizeof(struct{}{})]byte", "`unsafe.Sizeof"),
        ("int.Foo", "`int.Foo`"),
    ] {
        let message = refusal(go_type, Arch::Amd64);
        assert!(message.contains(name) && message.contains("cannot be known"), "{message}");
    }
}

#[test]
fn an_error_names_its_place() {
    let error = Layout::parse("struct {\n\tä int\n\tö int int\n}", Arch::Amd64).unwrap_err();
    assert_eq!((error.line(), error.column()), (3, 8));
    assert!(refusal("struct{ a\u{a0}int }", Arch::Amd64).contains("no-break space"));
    for broken in [
        "",
        "struct{",
        "map[int]",
        "[3]",
        "int int",
        "func(",
        "struct{ a int `x }",
        "/* int",
        "chan",
        "<-int",
        "interface{ ~int }",
    ] {
        assert!(refusal(broken, Arch::Amd64).contains("line 1"), "{broken}");
    }
}

#[test]
fn a_type_too_large_for_go_is_refused() {
    assert_eq!(size("[1<<50 - 1]byte"), (1 << 50) - 1);
    assert_eq!(size("[1<<62]struct{}"), 0);
    assert!(Layout::parse("[1<<31 - 1]byte", Arch::I386).is_ok());
    for (go_type, arch) in [
        ("[1<<50]byte", Arch::Amd64),
        ("*[1<<40][1<<40]byte", Arch::Amd64),
        ("struct{ a, b [1<<49]byte }", Arch::Amd64),
        ("chan [1<<16]byte", Arch::Amd64),
        ("[1<<28]int64", Arch::I386),
        ("[1<<31 - 1]byte", Arch::Mips),
    ] {
        assert!(refusal(go_type, arch).contains("too large"), "{go_type}");
    }
}

#[test]
fn length_and_nesting_have_limits() {
    let nested = |open: &str, close: &str, depth| {
        format!("{}int{}", open.repeat(depth), close.repeat(depth))
    };
    for (open, close) in
        [("*", ""), ("(", ")"), ("struct{a ", "}"), ("func(", ")"), ("interface{f() ", "}")]
    {
        assert!(
            Layout::parse(&nested(open, close, Layout::MAX_DEPTH), Arch::Amd64).is_ok(),
            "{open}"
        );
        assert!(refusal(&nested(open, close, 10_000), Arch::Amd64).contains("128 deep"), "{open}");
    }
    assert!(refusal(&format!("[{}1]byte", "-".repeat(10_000)), Arch::Amd64).contains("16 deep"));
    assert_eq!(size(&format!("struct{{{}}}", "_ int8;".repeat(30_000))), 30_000);
    assert!(
        refusal(&" ".repeat(Layout::MAX_SOURCE_BYTES + 1), Arch::Amd64).contains("longer than")
    );
}

#[test]
fn any_text_gives_a_sound_layout_or_an_error() {
    let pieces = [
        "struct{",
        "}",
        "[",
        "]",
        "[3]",
        "*",
        "int8",
        "string",
        "a ",
        ",",
        ";",
        "\n",
        "(",
        ")",
        "func(",
        "map[",
        "chan ",
        "<-",
        "interface{",
        "`",
        "\"",
        "\\",
        "/*",
        "*/",
        "//",
        "...",
        ".",
        "é",
        "\u{a0}",
        "type ",
        "=",
        "9",
        "<<",
        "e",
        "0x",
    ];
    let mut rng = Rng::with_seed(9);
    let mut accepted = 0;
    for round in 0..60_000 {
        let mut text: Vec<char> =
            if round % 10 == 0 { PASTED.chars().collect() } else { Vec::new() };
        for _ in 0..rng.usize(1..8) {
            let at = rng.usize(..=text.len());
            text.splice(at..at, random::pick(&mut rng, &pieces).chars());
        }
        let text: String = text.into_iter().collect();
        match Layout::parse(&text, random::pick(&mut rng, Arch::ALL)) {
            Ok(layout) => {
                assert!(
                    layout.size % layout.align == 0 && (layout.size > 0 || !layout.pointers),
                    "{text}"
                );
                accepted += 1;
            }
            Err(error) => assert!(error.to_string().contains("Go type"), "{text}"),
        }
    }
    assert!(accepted > 500);
}

#[test]
fn a_valid_length_that_is_not_followed_is_never_called_malformed() {
    for length in ["0x1p4", "2.5*2", "1_0.0", "'\\n'", "'é'", "-(2i*2i)", "1<<200>>199"] {
        let message = refusal(&format!("[{length}]byte"), Arch::Amd64);
        assert!(message.contains("not supported"), "{message}");
    }
}

#[test]
fn any_constraint_may_stand_in_a_declaration() {
    for parameters in [
        "K map[string]int",
        "K []int",
        "K [3]int | ~string",
        "K func(int) int",
        "K chan int",
        "K <-chan int",
        "K struct{ a, int int }",
        "K *int,",
        "K, V cmp.Ordered",
        "K interface{ ~int; M(a, string int) }",
    ] {
        assert_eq!(size(&format!("type T[{parameters}] struct{{ a *K }}")), 8, "{parameters}");
    }
}

#[test]
fn a_type_parameter_may_not_hide_a_predeclared_type() {
    for parameters in ["int any", "K any, int any", "int, V any", "K any,\n int ~int8"] {
        let message = refusal(&format!("type T[{parameters}] struct{{ a int }}"), Arch::Amd64);
        assert!(message.contains("`int` hides"), "{message}");
    }
}

#[test]
fn a_c_name_is_refused_where_it_decides_on_pointers() {
    for go_type in [
        "*C.sqlite3",
        "[2]*C.sqlite3",
        "struct{ n int; db *C.sqlite3 }",
        "*[4]C.x",
        "[]C.x",
        "*struct{ a T; b C.x }",
        "C.x",
    ] {
        assert!(refusal(go_type, Arch::Amd64).contains("the C type"), "{go_type}");
    }
    for (go_type, pointers) in [
        ("struct{ db *C.sqlite3; name string }", true),
        ("struct{ name string; db *C.sqlite3 }", true),
        ("**C.sqlite3", true),
        ("[]*C.sqlite3", true),
        ("map[int]*C.sqlite3", true),
        ("*C.char", true),
        ("struct{ n int; none [0]*C.sqlite3 }", false),
    ] {
        assert_eq!(Layout::parse(go_type, Arch::Amd64).unwrap().pointers, pointers, "{go_type}");
    }
}

#[test]
fn the_stated_depth_holds_in_a_const() {
    macro_rules! doubled {
        ([] $($text:literal)+) => { concat!($($text),+) };
        ([$first:tt $($rest:tt)*] $($text:literal)+) => { doubled!([$($rest)*] $($text)+ $($text)+) };
    }
    const DEEPEST: &str =
        concat!(doubled!([1 2 3 4 5 6 7] "struct{a "), "int", doubled!([1 2 3 4 5 6 7] "}"));
    const LENGTH: &str =
        concat!("[", doubled!([1 2 3 4] "0+1*("), "7", doubled!([1 2 3 4] ")"), "]byte");
    const SIZES: [usize; 2] =
        match [Layout::parse(DEEPEST, Arch::Amd64), Layout::parse(LENGTH, Arch::Amd64)] {
            [Ok(deepest), Ok(length)] => [deepest.size, length.size],
            _ => [0, 0],
        };
    assert_eq!((DEEPEST.matches('{').count(), SIZES), (Layout::MAX_DEPTH, [8, 7]));
}

#[test]
fn a_type_error_converts_into_an_error() {
    let size = |text| -> Result<usize, Error> { Ok(gogrow::DEFAULT.elem(text)?.size) };
    assert_eq!(size("time.Time").unwrap_err().to_string(), refusal("time.Time", Arch::Amd64));
}

#[test]
fn composed_types_equal_their_text_on_every_architecture() {
    fn random_type(rng: &mut Rng, depth: u8) -> (String, GoType) {
        let leaves = [
            ("bool", go_type!("bool")),
            ("int16", go_type!("int16")),
            ("int64", go_type!("int64")),
            ("string", go_type!("string")),
            ("struct{}", go_type!("struct{}")),
        ];
        match if depth == 0 { 0 } else { rng.u8(..3) } {
            0 => {
                let (text, go_type) = random::pick(rng, &leaves);
                (text.to_owned(), go_type)
            }
            1 => {
                let (text, element) = random_type(rng, depth - 1);
                let len = random::pick(rng, &[0, 1, 3, 1 << 28]);
                (format!("[{len}]{text}"), element.array(len))
            }
            _ => {
                let (texts, fields): (Vec<_>, Vec<_>) =
                    (0..rng.usize(..4)).map(|_| random_type(rng, depth - 1)).unzip();
                let texts: String = texts.iter().map(|text| format!("_ {text};")).collect();
                (format!("struct{{{texts}}}"), GoType::struct_of(&fields))
            }
        }
    }
    let mut rng = Rng::with_seed(13);
    for _ in 0..1000 {
        let (text, composed) = random_type(&mut rng, 3);
        for &arch in Arch::ALL {
            assert_eq!(
                composed.layout(arch).ok(),
                Layout::parse(&text, arch).ok(),
                "{text} on {arch}"
            );
        }
    }
    assert_eq!(go_type!("[1<<31]byte").layout(Arch::Arm), Err(Error::UnknownLayout(Arch::Arm)));
}

#[test]
fn a_field_keeps_an_alignment_that_only_the_compiler_knows() {
    const ATOMIC: GoType =
        GoType::new(&[(Arch::I386, Layout { size: 8, align: 8, pointers: false })]);
    const COUNTER: GoType = GoType::struct_of(&[go_type!("bool"), ATOMIC]);
    assert_eq!(COUNTER.layout(Arch::I386), Ok(Layout { size: 16, align: 8, pointers: false }));
    assert!(COUNTER.layout(Arch::Amd64).is_err());
}
