//! The macros' front.
//!
//! A proc macro cannot see this crate's `OUT_DIR`, and does not know what the user calls this
//! crate. So each macro here hands it `$crate`, the build's settings and the `key = value` pairs,
//! which rustc has split. The build script supplies the settings by calling `define_macros!`, in
//! which `$d` is a dollar sign for the inner macros' own variables.

macro_rules! define_macros {
    ($d:tt $settings:tt) => {
        /// The capacity that Go gives a slice.
        ///
        /// ```
        /// use gogrow::go_capacity;
        ///
        /// static BUFFER: [u64; go_capacity!(elem = 8, old = 300, add = 1)] = [0; 608];
        /// assert_eq!(go_capacity!(elem = "string", old = 300), 591);
        /// assert_eq!(go_capacity!(elem = "int", times = 1000, go = "1.17"), 1024);
        /// assert_eq!(go_capacity!(op = "bytes.Buffer.Write", add = 10), 64);
        /// ```
        ///
        #[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md"))]
        #[macro_export]
        macro_rules! go_capacity {
            ($d($d key:ident = $d value:expr),* $d(,)?) => {
                $crate::__private::capacity! { $crate $settings $d($d key $d value)* }
            };
            ($d($d other:tt)*) => {
                $crate::__gogrow_malformed! { $d($d other)* }
            };
        }

        /// Fails the build, and shows how Go reaches its number, unless the capacity is `expect`.
        ///
        /// It is an item or a statement. It takes the keys of [`go_capacity!`], and `go` may be a
        /// range. A release in which Go panics fails it.
        ///
        /// ```
        /// gogrow::assert_go_capacity!(elem = 8, old = 1024, go = "1.18..=1.27", expect = 1536);
        /// ```
        ///
        /// ```compile_fail,E0080
        /// const OLD: usize = 1024;
        /// gogrow::assert_go_capacity!(elem = 8, old = OLD, go = "1.17..", expect = 1536);
        /// ```
        #[macro_export]
        macro_rules! assert_go_capacity {
            ($d($d key:ident = $d value:expr),* $d(,)?) => {
                $crate::__private::assert_capacity! { $crate $settings $d($d key $d value)* }
            };
            ($d($d other:tt)*) => {
                $crate::__gogrow_malformed! { $d($d other)* }
            };
        }

        /// An array of the capacity after each growth in a run of appends.
        ///
        /// It ends with the move to the heap if that changes the capacity, and leaves out the scratch
        /// blocks of `io.ReadAll`. It takes the keys of [`go_capacity!`] for `append` and the other
        /// calls that loop, and refuses a run of more than
        /// [`Trace::MAX_LISTED`](crate::Trace::MAX_LISTED) steps.
        ///
        /// ```
        /// use gogrow::go_growth;
        ///
        /// assert_eq!(go_growth!(elem = "int", times = 1000), [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 848, 1280]);
        /// assert_eq!(go_growth!(elem = "int", times = 3, escape = moved), [4, 3]);
        /// ```
        #[macro_export]
        macro_rules! go_growth {
            ($d($d key:ident = $d value:expr),* $d(,)?) => {
                $crate::__private::growth! { $crate $settings $d($d key $d value)* }
            };
            ($d($d other:tt)*) => {
                $crate::__gogrow_malformed! { $d($d other)* }
            };
        }

        /// The largest capacity that Go can give: the bound for a static buffer.
        ///
        /// It takes the keys of [`go_capacity!`]. It covers the releases in `go`, by default all
        /// that have the `op`, and each value of `pointers` and each mix of forms that is left open.
        /// Where the project's release is among them, the table of `GOGROW_GOROOT` counts too.
        /// A release in which Go panics fails it. Unless `go` is one
        /// release or a closed range, the bound can grow when gogrow learns a new release.
        ///
        /// Growth depends on how appends are batched, so most users want `upto = N` in place of
        /// `old`, `len`, `add` and `times`. It covers every slice of at most N elements, from any
        /// start and in any batches. For `io.ReadAll`, `os.ReadFile` and `json.Unmarshal` it covers
        /// any input of up to N bytes or items.
        ///
        /// ```
        /// use gogrow::go_capacity_max;
        ///
        /// assert_eq!(go_capacity_max!(elem = "int", upto = 1124), 2304);
        /// assert_eq!(go_capacity_max!(elem = "int", upto = 1124, go = "1.18.."), 1696);
        /// assert_eq!(go_capacity_max!(elem = 8, old = 897, add = 100), 2048);
        /// ```
        #[macro_export]
        macro_rules! go_capacity_max {
            ($d($d key:ident = $d value:expr),* $d(,)?) => {
                $crate::__private::capacity_max! { $crate $settings $d($d key $d value)* }
            };
            ($d($d other:tt)*) => {
                $crate::__gogrow_malformed! { $d($d other)* }
            };
        }

        /// A [`GoType`](crate::GoType) from its text, as it stands in Go source.
        ///
        /// ```
        /// use gogrow::{GoType, go_capacity, go_type};
        ///
        /// const ENTRY: GoType = go_type!("struct{ name string; id int }");
        /// assert_eq!(go_capacity!(elem = ENTRY, old = 300, arch = "arm"), 575);
        /// ```
        ///
        /// It is a compile error where [`Layout::parse`](crate::Layout::parse) fails:
        ///
        /// ```compile_fail
        /// const EVENT: gogrow::GoType = gogrow::go_type!("struct{ at time.Time }");
        /// ```
        #[macro_export]
        macro_rules! go_type {
            ($d text:expr $d(,)?) => {
                $crate::__private::parse_type! { $crate $settings $d text }
            };
            ($d($d other:tt)*) => {
                $crate::__private::parse_type! { $crate $settings $d($d other)* }
            };
        }
    };
}

/// Skips the pairs that are well formed, so that the error stands on the first that is not.
#[doc(hidden)]
#[macro_export]
macro_rules! __gogrow_malformed {
    ($key:ident = $value:expr, $($rest:tt)*) => { $crate::__gogrow_malformed! { $($rest)* } };
    ($($rest:tt)*) => { $crate::__private::malformed! { $($rest)* } };
}

include!(concat!(env!("OUT_DIR"), "/macros.rs"));
