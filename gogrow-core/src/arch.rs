//! Go's architectures and their limits.

use crate::{Error, Release, Rule};

named_enum! {
    /// A `GOARCH`.
    #[derive(Default)]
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
    }
}

impl Arch {
    /// Reads a `GOARCH`.
    pub const fn parse(text: &str) -> Result<Self, Error> {
        match Self::from_name(text) {
            Some(arch) => Ok(arch),
            None => Err(Error::UnknownArch),
        }
    }

    /// The bytes in a pointer or an `int`.
    #[inline]
    pub const fn word(self) -> usize {
        match self {
            Self::I386 | Self::Arm | Self::Mips | Self::Mipsle => 4,
            _ => 8,
        }
    }

    /// The largest `int`.
    #[inline]
    pub const fn max_int(self) -> u64 {
        (1 << (8 * self.word() - 1)) - 1
    }

    /// The most bytes that Go allocates at once, on Linux or for wasm.
    #[inline]
    pub const fn max_allocation(self, release: Release) -> u64 {
        match self {
            Self::I386 | Self::Arm => (1 << 32) - 1,
            Self::Mips | Self::Mipsle => (1 << 31) - 1,
            Self::Wasm => 1 << 32,
            _ if release.has(Rule::WideHeap) => 1 << 48,
            _ => (1 << 39) - 1,
        }
    }
}
