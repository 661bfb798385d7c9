//! The record that Go's compiler writes about each type, for the runtime.

use gogrow::{Arch, Layout};

/// The name of the type that `symbol` describes. Go 1.20 changed the prefix.
pub fn described_by(symbol: &str) -> Option<&str> {
    symbol.strip_prefix("type:").or_else(|| symbol.strip_prefix("type."))
}

/// Where the record of a slice type refers to its element's: after the part that all types have.
pub fn element_offset(arch: Arch) -> usize {
    4 * arch.word() + 16
}

/// A record starts with two words, the size and the bytes that can hold pointers. Then come four
/// bytes of hash, one of flags, and the alignment.
pub fn layout(record: &[u8], arch: Arch) -> Option<Layout> {
    let (size, rest) = record.split_at_checked(arch.word())?;
    let (pointer_bytes, rest) = rest.split_at_checked(arch.word())?;
    let append = |number: u64, &byte: &u8| (number << 8) | u64::from(byte);
    let size = match arch {
        Arch::Mips | Arch::Mips64 | Arch::Ppc64 | Arch::S390x => size.iter().fold(0, append),
        _ => size.iter().rfold(0, append),
    };
    let (size, align) = (usize::try_from(size).ok()?, usize::from(*rest.get(5)?));
    let pointers = pointer_bytes.iter().any(|&byte| byte != 0);
    (align.is_power_of_two() && size % align == 0).then_some(Layout { size, align, pointers })
}

/// Whether the record is that of a slice type. Its kind follows the two alignments.
pub fn is_slice(record: &[u8], arch: Arch) -> bool {
    const KIND_BITS: u8 = 0x1f;
    const SLICE: u8 = 23;
    record.get(2 * arch.word() + 7).is_some_and(|kind| kind & KIND_BITS == SLICE)
}
