//! The types in a compiled package. `cmd/internal/goobj` describes the format.

use gogrow::{Arch, Layout};
use memchr::memmem;

use super::descriptor;

/// What follows an object's text header, in Go 1.18 and 1.19, and from 1.20.
const MAGICS: [&[u8]; 2] = [b"\n!\n\0go118ld", b"\n!\n\0go120ld"];
const BEFORE_MAGIC: usize = 3;

/// The magic, a fingerprint and flags come before the offsets of the blocks.
const BLOCK_OFFSETS: usize = 20;
const SYMBOL_BYTES: usize = 21;
const RELOCATION_BYTES: usize = 23;

const FOREIGN_NAME_BYTES: usize = 16;

// A reference is a package and a symbol's number. These stand for the package where the symbol
// goes by its name, and where it is this package's own.
const BY_NAME: usize = (1 << 31) - 1;
const OWN: usize = BY_NAME - 4;

/// The blocks that are read, by their place among all.
#[derive(Clone, Copy)]
enum Block {
    Symbols = 3,
    NamedSymbols = 6,
    NamedReferences = 7,
    RelocationIndex = 11,
    DataIndex = 13,
    Relocations = 14,
    Data = 16,
    ForeignNames = 17,
    End = 18,
}

/// A type in a compiled package.
pub struct Described<'archive> {
    pub name: &'archive str,
    pub layout: Layout,
    /// For a slice type, the name of its element.
    pub element: Option<&'archive str>,
}

/// The types that `archive` describes, or `None` if it has another format.
pub fn types(archive: &[u8], arch: Arch) -> Option<Vec<Described<'_>>> {
    let start = MAGICS.iter().filter_map(|magic| memmem::find(archive, magic)).min()?;
    let object = Object(&archive[start + BEFORE_MAGIC..]);
    let count = object.first_symbol_in(Block::NamedReferences)?;
    let mut types = Vec::new();
    for symbol in 0..count {
        let Some(name) = object.name(symbol).and_then(descriptor::described_by) else { continue };
        let record = object.part(Block::DataIndex, Block::Data, symbol, 1)?;
        // Other symbols share the prefix, such as the names of fields.
        let Some(layout) = descriptor::layout(record, arch) else { continue };
        let element = descriptor::is_slice(record, arch)
            .then(|| object.target(symbol, descriptor::element_offset(arch)))
            .flatten();
        types.push(Described { name, layout, element: element.and_then(descriptor::described_by) });
    }
    Some(types)
}

struct Object<'archive>(&'archive [u8]);

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

impl<'archive> Object<'archive> {
    fn start(&self, block: Block) -> Option<usize> {
        number(self.0, BLOCK_OFFSETS + 4 * block as usize)
    }

    /// Symbols are numbered through all of their blocks.
    fn first_symbol_in(&self, block: Block) -> Option<usize> {
        Some(self.start(block)?.checked_sub(self.start(Block::Symbols)?)? / SYMBOL_BYTES)
    }

    fn name(&self, symbol: usize) -> Option<&'archive str> {
        self.string(self.start(Block::Symbols)? + symbol * SYMBOL_BYTES)
    }

    fn string(&self, at: usize) -> Option<&'archive str> {
        let (len, start) = (number(self.0, at)?, number(self.0, at + 4)?);
        std::str::from_utf8(self.0.get(start..start + len)?).ok()
    }

    /// The entries of `block`, each of `size` bytes, that `index` gives to `symbol`.
    fn part(
        &self,
        index: Block,
        block: Block,
        symbol: usize,
        size: usize,
    ) -> Option<&'archive [u8]> {
        let at = self.start(index)? + 4 * symbol;
        let entries = self.0.get(self.start(block)?..)?;
        entries.get(number(self.0, at)? * size..number(self.0, at + 4)? * size)
    }

    /// The name of the symbol that `symbol` points to at `offset`.
    fn target(&self, symbol: usize, offset: usize) -> Option<&'archive str> {
        let relocations =
            self.part(Block::RelocationIndex, Block::Relocations, symbol, RELOCATION_BYTES)?;
        let relocation = relocations
            .chunks(RELOCATION_BYTES)
            .find(|relocation| number(relocation, 0) == Some(offset))?;
        let reference = relocation.last_chunk::<8>()?;
        match (number(reference, 0)?, number(reference, 4)?) {
            (BY_NAME, index) => self.name(self.first_symbol_in(Block::NamedSymbols)? + index),
            (OWN, index) => self.name(index),
            _ => {
                let mut entries = (self.start(Block::ForeignNames)?..self.start(Block::End)?)
                    .step_by(FOREIGN_NAME_BYTES);
                let entry =
                    entries.find(|&at| self.0.get(at..at + reference.len()) == Some(reference))?;
                self.string(entry + reference.len())
            }
        }
    }
}
