//! The build's settings, which each call carries as a string. `build/generate.rs` writes it.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use gogrow_core::internal::{Catalog, row_of, size_classes};
use gogrow_core::{Error, Release, SizeClasses};
use proc_macro2::Literal;
use syn::parse::{Parse, ParseStream};

/// Several, because an editor's macro server outlives a change of the settings.
static DECODED: Mutex<BTreeMap<String, Settings>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy)]
pub struct Settings {
    pub catalog: Catalog,
    /// `usize::MAX` on the target, which need not be the machine that compiles.
    largest_usize: u64,
}

impl Parse for Settings {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let text = input.parse::<Literal>()?.to_string();
        let mut decoded = DECODED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(settings) = decoded.get(&text) {
            return Ok(*settings);
        }
        let settings = Self::decode(text.trim_matches('"'))
            .ok_or_else(|| input.error("call this through the gogrow crate"))?;
        Ok(*decoded.entry(text).or_insert(settings))
    }
}

impl Settings {
    /// `number`, if the target can hold it. As a literal it could overflow unnoticed.
    pub fn on_target(&self, number: usize) -> Result<usize, Error> {
        let wide = number as u64;
        if wide > self.largest_usize { Err(Error::ExceedsUsize(wide)) } else { Ok(number) }
    }

    /// The tables' memory is never freed.
    fn decode(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let largest_usize = if words.next()? == "64" { u64::MAX } else { u32::MAX.into() };
        let release = Release::from_name(words.next()?)?;
        let own_table = table(words.next()?);
        let mut built_in = Vec::new();
        while let Some(since) = words.next() {
            built_in.push((Release::from_name(since)?, table(words.next()?)?));
        }
        let catalog = Catalog { built_in: built_in.leak(), release, own_table };
        Some(Self { catalog, largest_usize })
    }
}

fn table(text: &str) -> Option<&'static SizeClasses> {
    let mut numbers = text.split(',');
    let page_size = numbers.next()?.parse().ok()?;
    let sizes: Vec<u16> = numbers.map(|size| size.parse().ok()).collect::<Option<_>>()?;
    // No answer and no explanation reads the other columns.
    let rows = Vec::from_iter((0..sizes.len()).map(|index| row_of(&sizes, [&[]; 5], index)));
    Some(Box::leak(Box::new(size_classes(rows.leak(), page_size))))
}
