//! Go's architectures and their limits.

use super::Error;

named_enum! {
    /// A processor that Go builds for: a `GOARCH`.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Arch {
        I386 = "386",
        #[default]
        Amd64 = "amd64",
        Arm = "arm",
        Arm64 = "arm64",
        Loong64 = "loong64",
        Mips = "mips",
        Mipsle = "mipsle",
        Mips64 = "mips64",
        Mips64le = "mips64le",
        Ppc64 = "ppc64",
        Ppc64le = "ppc64le",
        Riscv64 = "riscv64",
        S390x = "s390x",
        Wasm = "wasm",
    } else UnknownArch
}

impl Arch {
    /// The bytes in a pointer or an `int`.
    pub const fn word(self) -> usize {
        match self {
            Self::I386 | Self::Arm | Self::Mips | Self::Mipsle => 4,
            _ => 8,
        }
    }

    /// The largest `int`.
    pub const fn max_int(self) -> u64 {
        if self.word() == 4 { i32::MAX as u64 } else { i64::MAX as u64 }
    }
}
