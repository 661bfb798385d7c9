//! The layouts of the named types in what the compiler prints for `-S`.

use std::collections::HashMap;

use gogrow::{Arch, Layout};

/// Each line of data holds this many bytes, after their offset.
const BYTES_IN_A_LINE: usize = 16;

pub struct Listing {
    arch: Arch,
    /// The import path in the last `# path` line.
    package: String,
    /// The name of the type whose record is being read, and its bytes so far.
    record: Option<(String, Vec<u8>)>,
    /// By import path and name.
    pub layouts: HashMap<(String, String), Layout>,
}

impl Listing {
    pub fn new(arch: Arch) -> Self {
        Self { arch, package: String::new(), record: None, layouts: HashMap::new() }
    }

    /// Tells whether `line` belongs to the listing, and so is no error message.
    pub fn read(&mut self, line: &str) -> bool {
        if line.starts_with("\t0x") || line.starts_with("\trel ") {
            self.data(line);
            return true;
        }
        self.record = None;
        if let Some(header) = line.strip_prefix("# ") {
            self.package = header.split(' ').next().unwrap_or_default().to_owned();
            return true;
        }
        // As in `type:time.Time SRODATA size=120`. Go 1.20 changed the prefix.
        let word = line.split(' ').next().unwrap_or_default();
        let symbol = word.strip_prefix("type:").or_else(|| word.strip_prefix("type."));
        let own = [self.package.as_str(), "\"\"", "main"];
        let named = symbol.and_then(|name| name.rsplit_once('.'));
        let named = named.filter(|(package, _)| own.contains(&&*package.replace("%2e", ".")));
        self.record = named.map(|(_, name)| (name.to_owned(), Vec::new()));
        line.contains(" size=")
    }

    fn data(&mut self, line: &str) {
        let Some((name, bytes)) = self.record.as_mut().filter(|_| line.starts_with("\t0x")) else {
            return;
        };
        let pairs = line.split(' ').skip(1).take(BYTES_IN_A_LINE);
        bytes.extend(pairs.map_while(|pair| u8::from_str_radix(pair, 16).ok()));
        if let Some(layout) = layout_in(bytes, self.arch) {
            self.layouts.insert((self.package.clone(), std::mem::take(name)), layout);
            self.record = None;
        }
    }
}

/// The record that the compiler writes about a type starts with two words: the size, and the bytes
/// that can hold pointers. Then come four bytes of hash, one of flags, and the alignment.
fn layout_in(record: &[u8], arch: Arch) -> Option<Layout> {
    let (size, rest) = record.split_at_checked(arch.word())?;
    let (pointer_bytes, rest) = rest.split_at_checked(arch.word())?;
    let append = |number: u64, &byte: &u8| (number << 8) | u64::from(byte);
    let size = match arch {
        Arch::Mips | Arch::Mips64 | Arch::Ppc64 | Arch::S390x => size.iter().fold(0, append),
        _ => size.iter().rfold(0, append),
    };
    let size = usize::try_from(size).ok()?;
    let align = usize::from(*rest.get(5)?);
    let pointers = pointer_bytes.iter().any(|&byte| byte != 0);
    (align.is_power_of_two() && size % align == 0).then_some(Layout { size, align, pointers })
}
