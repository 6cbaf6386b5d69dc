//! An exact map from a chunk's bytes to a small value, built for one look-up a word.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::quality::RandomState;

/// The longest chunk that lies in its slot; the sixteenth byte holds the length.
const LONGEST_INLINE: usize = 15;

/// The last byte of a key whose chunk lies in the arena. Before it come the chunk's hash and its offset.
const IN_ARENA: u128 = 0xff << 120;

const FIRST_SLOTS: usize = 64;

/// For each length, the bits of a 16-byte read that belong to the chunk.
const MASKS: [u128; LONGEST_INLINE + 1] = {
    let (mut masks, mut length) = ([0; LONGEST_INLINE + 1], 0);
    while length <= LONGEST_INLINE {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// With a value of up to 16 bytes, a slot never straddles two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Slot<V> {
    /// Zero in a free slot.
    key: u128,
    value: V,
}

/// A flat table with linear probing, at most half full.
///
/// Its hash is seeded at random, so no text can be made to collide; nothing it returns depends on the hash.
#[derive(Clone, Debug)]
pub(crate) struct Memo<V> {
    slots: Vec<Slot<V>>,
    /// The long chunks, each after its length.
    arena: Vec<u8>,
    /// The slots in use, oldest first. The oldest chunks are the frequent ones, so they get first choice of a slot.
    used: Vec<u32>,
    hasher: RandomState,
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self { slots: Vec::new(), arena: Vec::new(), used: Vec::new(), hasher: RandomState::default() }
    }
}

impl<V: Copy> Memo<V> {
    /// The value of the chunk `text[range]`. The text around it lets a short chunk be read in one load.
    #[inline(always)]
    pub(crate) fn get(&self, text: &str, range: Range<usize>) -> Option<V> {
        let length = range.end - range.start;
        let found = match text.as_bytes()[range.start..].first_chunk() {
            Some(&bytes) if length <= LONGEST_INLINE => self.find_inline(inline_key(bytes, length)),
            _ => self.find(&text.as_bytes()[range]),
        };
        found.ok().map(|(_, slot)| slot.value)
    }

    /// Starts to fetch the slot of a short chunk that will be asked for soon. A rare word's is seldom in the cache.
    #[inline(always)]
    pub(crate) fn expect(&self, text: &str, range: Range<usize>) {
        let Some(&bytes) = text.as_bytes()[range.start..].first_chunk() else { return };
        let hash = self.hasher.hash_one(inline_key(bytes, range.len().min(LONGEST_INLINE)));
        let _slot = self.slots.get(hash as usize & self.slots.len().wrapping_sub(1));
        #[cfg(target_arch = "x86_64")]
        _slot.inspect(|&slot| safe_arch::prefetch_t0(slot));
    }

    /// Sets a chunk's value.
    pub(crate) fn insert(&mut self, chunk: &str, value: V) {
        if 2 * self.used.len() >= self.slots.len() {
            self.grow(value);
        }
        let chunk = chunk.as_bytes();
        match self.find(chunk) {
            Ok((index, _)) => self.slots[index].value = value,
            Err(index) => {
                let key = padded_key(chunk).unwrap_or_else(|| {
                    let offset = self.arena.len() as u128;
                    self.arena.extend(chunk.len().to_ne_bytes());
                    self.arena.extend(chunk);
                    IN_ARENA | offset << 64 | u128::from(self.hash_long(chunk))
                });
                self.slots[index] = Slot { key, value };
                self.used.push(index as u32);
            }
        }
    }

    /// The memory in use, for deciding when to clear it: a few long chunks can outweigh many short ones.
    pub(crate) fn bytes(&self) -> usize {
        2 * self.used.len() * size_of::<Slot<V>>() + self.arena.len()
    }

    /// Forgets every chunk and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.used.drain(..).for_each(|index| self.slots[index as usize].key = 0);
        self.arena.clear();
    }

    fn find(&self, chunk: &[u8]) -> Result<(usize, &Slot<V>), usize> {
        if let Some(key) = padded_key(chunk) {
            return self.find_inline(key);
        }
        let hash = self.hash_long(chunk);
        self.probe(hash, |key| key as u64 == hash && key >= IN_ARENA && self.long_chunk(key) == Some(chunk))
    }

    #[inline(always)]
    fn find_inline(&self, wanted: u128) -> Result<(usize, &Slot<V>), usize> {
        self.probe(self.hasher.hash_one(wanted), |key| key == wanted)
    }

    /// The slot that matches, or else the index of the free one where the search ended.
    #[inline(always)]
    fn probe(&self, hash: u64, matches: impl Fn(u128) -> bool) -> Result<(usize, &Slot<V>), usize> {
        let mask = self.slots.len().wrapping_sub(1);
        let mut index = hash as usize & mask;
        loop {
            match self.slots.get(index) {
                Some(slot) if matches(slot.key) => return Ok((index, slot)),
                Some(slot) if slot.key != 0 => index = (index + 1) & mask,
                _ => return Err(index),
            }
        }
    }

    fn hash_long(&self, chunk: &[u8]) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(chunk);
        hasher.finish()
    }

    fn long_chunk(&self, key: u128) -> Option<&[u8]> {
        let (length, rest) = self.arena[((key ^ IN_ARENA) >> 64) as usize..].split_first_chunk()?;
        rest.get(..usize::from_ne_bytes(*length))
    }

    /// Doubles the table; `filler` stands in the free slots and is never read.
    #[cold]
    fn grow(&mut self, filler: V) {
        let larger = vec![Slot { key: 0, value: filler }; FIRST_SLOTS.max(2 * self.slots.len())];
        let old = std::mem::replace(&mut self.slots, larger);
        for at in 0..self.used.len() {
            let slot = old[self.used[at] as usize];
            let hash = if slot.key >= IN_ARENA { slot.key as u64 } else { self.hasher.hash_one(slot.key) };
            if let Err(free) = self.probe(hash, |_| false) {
                (self.slots[free], self.used[at]) = (slot, free as u32);
            }
        }
    }
}

/// The first `length` bytes, then zeros, then one more than the length, so that no key is zero.
#[inline(always)]
fn inline_key(bytes: [u8; 16], length: usize) -> u128 {
    u128::from_le_bytes(bytes) & MASKS[length] | (length as u128 + 1) << 120
}

fn padded_key(chunk: &[u8]) -> Option<u128> {
    (chunk.len() <= LONGEST_INLINE).then(|| {
        let mut bytes = [0; 16];
        bytes[..chunk.len()].copy_from_slice(chunk);
        inline_key(bytes, chunk.len())
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(40))]

        #[test]
        fn it_answers_as_a_hash_map_does(
            chunks in prop::collection::vec("(a{13}|я{7}|b{40})?[ab\\x00я]{0,4}", 0..1500),
            after in "[ab ]{0,20}",
        ) {
            let (mut memo, mut expected) = (Memo::default(), HashMap::new());
            for (value, chunk) in chunks.iter().enumerate() {
                let text = format!("é{chunk}{after}");
                prop_assert_eq!(memo.get(&text, 2..2 + chunk.len()), expected.get(chunk).copied());
                memo.insert(chunk, value);
                expected.insert(chunk, value);
                if value == 1000 {
                    memo.clear();
                    expected.clear();
                }
                prop_assert_eq!(memo.used.len(), expected.len());
            }
        }
    }
}
