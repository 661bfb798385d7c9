//! A slow, obvious version of a heap append, in integers too wide to overflow.

use gogrow::{Arch, Elem, Runtime, Slice};

/// The usable bytes of the block for `bytes`.
pub fn round_up(go: Runtime, bytes: u128, pointers: bool) -> u128 {
    let table = go.size_classes();
    let largest = u128::from(table.largest());
    let has_headers = go.release().minor() >= 22;
    if bytes == 0 {
        return 0;
    }
    if bytes > largest - if has_headers { 8 } else { 1 } {
        return bytes.next_multiple_of(table.page_size().into());
    }
    let header_above = if go.arch().word() == 8 { 512 } else { 128 };
    let header = if has_headers && pointers && bytes > header_above { 8 } else { 0 };
    let mut sizes = table.rows().iter().map(|row| u128::from(row.size));
    sizes.find(|&size| size >= bytes + header).unwrap() - header
}

pub fn max_int(go: Runtime) -> u128 {
    if go.arch().word() == 8 { i64::MAX as u128 } else { i32::MAX as u128 }
}

/// The capacity before rounding, for a slice that must grow.
pub fn wanted(go: Runtime, slice: Slice, need: u128) -> u128 {
    let len = slice.len as u128;
    let old = slice.cap as u128;
    let (doubles, bias) = match go.release().minor() {
        ..=15 => (len < 1024, 0),
        16 | 17 => (old < 1024, 0),
        _ => (old < 256, 768),
    };
    if need > 2 * old || 2 * old > max_int(go) {
        return need;
    }
    let mut wanted = if doubles { 2 * old } else { old };
    while wanted < need {
        wanted += (wanted + bias) / 4;
    }
    if wanted > max_int(go) { need } else { wanted }
}

/// The capacity afterwards, or `None` where Go panics.
pub fn append(go: Runtime, elem: Elem, slice: Slice, add: usize) -> Option<usize> {
    let max_allocation = match go.arch() {
        Arch::I386 | Arch::Arm => (1 << 32) - 1,
        Arch::Mips | Arch::Mipsle => (1 << 31) - 1,
        Arch::Wasm => 1 << 32,
        _ if go.release().minor() <= 10 => (1 << 39) - 1,
        _ => 1 << 48,
    };
    let need = slice.len as u128 + add as u128;
    let size = elem.size as u128;
    let cap = if need <= slice.cap as u128 {
        slice.cap as u128
    } else if size == 0 || need > max_int(go) {
        need
    } else {
        let block = round_up(go, wanted(go, slice, need) * size, elem.pointers);
        (block <= max_allocation).then_some(block / size)?
    };
    (cap <= max_int(go)).then_some(cap as usize)
}
