//! Makes one group of values that differ only in letter case or in how their accents are encoded.

use hashbrown::HashMap;

use crate::fold::folded;
use crate::interner::Interner;

/// The first spelling of each value in each slot.
#[derive(Default)]
pub(super) struct Spellings {
    by_number: HashMap<(u32, u32), u32>,
    by_folded: HashMap<(u32, String), u32>,
}

impl Spellings {
    /// The number, among `values`, of the spelling in which `slot` first had this value.
    pub fn first(&mut self, slot: u32, value: u32, values: &Interner) -> u32 {
        *self.by_number.entry((slot, value)).or_insert_with(|| {
            *self.by_folded.entry((slot, folded(values.get(value)).collect())).or_insert(value)
        })
    }
}
