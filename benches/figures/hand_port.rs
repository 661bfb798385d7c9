//! Go 1.27's growth as people port it by hand: no limits, a loop, and a scan of the table.

use gogrow::tables::GO1_16_ROWS;
use gogrow::{Elem, Slice};

const SIZES: [u16; GO1_16_ROWS.len()] = {
    let mut sizes = [0; GO1_16_ROWS.len()];
    let mut index = 0;
    while index < sizes.len() {
        sizes[index] = GO1_16_ROWS[index].size;
        index += 1;
    }
    sizes
};

#[inline]
pub fn grow(elem: Elem, slice: Slice, add: usize) -> usize {
    let need = slice.len + add;
    let mut wanted = slice.cap;
    if need > 2 * slice.cap {
        wanted = need;
    } else if slice.cap < 256 {
        wanted *= 2;
    } else {
        while wanted < need {
            wanted += (wanted + 768) / 4;
        }
    }
    let bytes = wanted * elem.size;
    if bytes > 32760 {
        return bytes.next_multiple_of(8192) / elem.size;
    }
    let header = if elem.pointers && bytes > 512 { 8 } else { 0 };
    let class = SIZES.iter().map(|&size| usize::from(size)).find(|&size| size >= bytes + header);
    (class.unwrap() - header) / elem.size
}
