//! Numbers for strings.

use string_interner::backend::StringBackend;
use string_interner::symbol::SymbolU32;
use string_interner::{StringInterner, Symbol};

/// The number of the empty string, which stands for no value.
pub(crate) const NONE: u32 = 0;

/// Distinct strings, numbered in order of appearance. It starts with the empty one.
#[derive(Debug)]
pub(crate) struct Interner(StringInterner<StringBackend<SymbolU32>>);

impl Default for Interner {
    fn default() -> Self {
        Self([""].into_iter().collect())
    }
}

impl Interner {
    #[inline]
    pub fn add(&mut self, string: &str) -> u32 {
        self.0.get_or_intern(string).to_usize() as u32
    }

    pub fn find(&self, string: &str) -> Option<u32> {
        Some(self.0.get(string)?.to_usize() as u32)
    }

    pub fn get(&self, number: u32) -> &str {
        SymbolU32::try_from_usize(number as usize)
            .and_then(|symbol| self.0.resolve(symbol))
            .unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len() as u32).map(|number| self.get(number))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
