//! The forms in which the compiler builds an append or a conversion.

use super::Error;

named_enum! {
    /// The form that Go's compiler gives an append or a conversion, by where the slice goes.
    /// It decides whether the slice starts in a small buffer on the stack.
    ///
    /// `gogrow scan` reports it for your code. In a release without a form, an append behaves as
    /// `heap`.
    ///
    /// ```
    /// use gogrow::{Appends, Elem, Escape};
    ///
    /// let once = Appends::one_by_one(Elem { size: 8, pointers: false }, 1);
    /// assert_eq!(gogrow::DEFAULT.append_run(once)?.cap, 1);
    /// assert_eq!(gogrow::DEFAULT.append_run(Appends { escape: Escape::Local, ..once })?.cap, 4);
    /// # Ok::<(), gogrow::Error>(())
    /// ```
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Escape {
        /// has no stack buffer, as in `t.s = append(t.s, x)` or `append(s, t...)`.
        #[default]
        Heap = "heap",
        /// is a slice that never leaves its function. For appends, from 1.25.
        Local = "local",
        /// is a variable that leaves its function at one place, such as `return s`, and moves to
        /// the heap there. From 1.26.
        Moved = "moved",
        /// is like `moved`, where the function could see the capacity. From 1.26.
        MovedCapRead = "moved_cap_read",
        /// is a local conversion to bytes that are never written.
        ReadOnly = "read_only",
    } else UnknownEscape
}
