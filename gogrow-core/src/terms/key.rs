//! The keys of the macros, which are also the command's flags.

named_enum! {
    /// A key.
    pub enum Key {
        Elem = "elem",
        Pointers = "pointers",
        Len = "len",
        Old = "old",
        Add = "add",
        Times = "times",
        Escape = "escape",
        Upto = "upto",
        Op = "op",
        Go = "go",
        Arch = "arch",
        Expect = "expect",
    }
}
