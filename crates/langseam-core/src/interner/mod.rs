//! Interns short strings as numbers, in batches whose cache misses overlap.
//!
//! A general map cannot batch its look-ups, and these are the tagger's inner loop. On 370,000 words of tweets and
//! forum posts, with 48,000 distinct ones, this takes 7 ns a word, `hashbrown` 19 and `indexmap` 24. Everything
//! outside that loop uses those.

mod key;

use std::hint::select_unpredictable;

use wide::u32x4;

pub(crate) use key::Key;
use key::Keying;

use crate::block::BLOCK;
use crate::indices;
use crate::lanes::prefetch;

const FIRST_SLOTS: usize = 64;

/// How many keys are looked up side by side. More hide more of the wait for memory, and spill from the cache.
pub(crate) const AT_ONCE: usize = 256;

/// What [`Interner::get_all`] gives for a key that it lacks.
pub(crate) const UNSEEN: u32 = u32::MAX;

/// A key, with its number in the unused last word. Four fit in a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
struct Slot([u32; 4]);

impl Slot {
    const FREE: Self = Self([0, 0, 0, UNSEEN]);

    #[inline(always)]
    fn holds(self, key: Key) -> bool {
        u32x4::from_array(self.0).simd_eq(u32x4::from_array(key.0)).to_bitmask() & 0b111 == 0b111
    }

    #[inline(always)]
    fn number(self) -> u32 {
        self.0[3]
    }
}

/// A flat table with linear probing, at most half full. The first keys, which are the frequent ones, keep their home
/// slots.
///
/// Its hashes are seeded at random, so no text can be made to collide.
#[derive(Clone, Debug)]
pub(crate) struct Interner {
    slots: Vec<Slot>,
    used: usize,
    /// A key's home is the highest bits of its hash, so growing goes through both tables in order.
    shift: u32,
    seeds: [u32; 4],
    pub(crate) keying: Keying,
}

impl Default for Interner {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl Interner {
    pub(crate) fn with_capacity(keys: usize) -> Self {
        let slots = FIRST_SLOTS.max((2 * keys).next_power_of_two());
        let keying = Keying::default();
        Self {
            slots: vec![Slot::FREE; slots],
            used: 0,
            shift: u64::BITS - slots.ilog2(),
            seeds: keying.seeds(),
            keying,
        }
    }

    /// Numbers some texts in order.
    pub(crate) fn of<'a>(count: usize, texts: impl Iterator<Item = &'a str>) -> Self {
        let mut interner = Self::with_capacity(count);
        (0..).zip(texts).for_each(|(number, text)| interner.insert(interner.keying.of(text), number));
        interner
    }

    #[inline]
    pub(crate) fn number_of(&self, text: &str) -> Option<usize> {
        self.get(self.keying.of(text)).map(|number| number as usize)
    }

    /// Starts to fetch a key's slot.
    #[inline(always)]
    pub(crate) fn expect(&self, key: Key) {
        prefetch(&self.slots, self.home(key));
    }

    /// Sets `found` to the number of each of at most [`AT_ONCE`] keys, or to [`UNSEEN`]. No branch depends on a
    /// slot, so one that is not in the cache holds up nothing.
    #[inline(always)]
    pub(crate) fn get_all(&self, keys: &[Key], found: &mut [u32]) {
        let (slots, seeds, shift) = (&self.slots[..], self.seeds, self.shift);
        let mask = slots.len().checked_sub(1).expect("there are slots");
        let (mut places, mut open) = ([0_u32; AT_ONCE], [0_u32; AT_ONCE]);
        for (place, key) in places.iter_mut().zip(keys) {
            *place = (key.hash(seeds) >> shift) as u32;
        }
        for &place in &places[..keys.len()] {
            prefetch(slots, place as usize & mask);
        }
        let mut met = [UNSEEN; AT_ONCE];
        for (((found, met), &key), &place) in found.iter_mut().zip(&mut met).zip(keys).zip(&places) {
            let slot = &slots[place as usize & mask];
            (*found, *met) = (select_unpredictable(slot.holds(key), slot.number(), UNSEEN), slot.number());
        }
        let mut count = 0;
        for (block, (found, met)) in found[..keys.len()].chunks(BLOCK).zip(met.chunks(BLOCK)).enumerate() {
            let others = indices::mask(found.iter().zip(met).map(|(found, met)| found != met));
            count += indices::list_bits(others, (block * BLOCK) as u32, &mut open[count..]);
        }
        // Each round probes one slot further for the keys that collided.
        let mut distance = 0;
        while count > 0 {
            distance += 1;
            for next in 0..std::mem::take(&mut count) {
                let at = open[next % AT_ONCE] as usize;
                let slot = &slots[(places[at] as usize + distance) & mask];
                found[at] = select_unpredictable(slot.holds(keys[at]), slot.number(), UNSEEN);
                open[count % AT_ONCE] = at as u32;
                count += usize::from(found[at] != slot.number());
            }
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: Key) -> Option<u32> {
        Some(self.slots[self.place(key)].number()).filter(|&number| number != UNSEEN)
    }

    /// Sets a key's number, which is not [`UNSEEN`].
    #[inline]
    pub(crate) fn insert(&mut self, key: Key, number: u32) {
        if 2 * self.used >= self.slots.len() {
            self.grow();
        }
        let place = self.place(key);
        self.used += usize::from(self.slots[place].number() == UNSEEN);
        self.slots[place] = Slot([key.0[0], key.0[1], key.0[2], number]);
    }

    /// The least memory that its keys need.
    pub(crate) fn bytes(&self) -> usize {
        2 * self.used * size_of::<Slot>()
    }

    /// Forgets every key and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.slots.fill(Slot::FREE);
        self.used = 0;
    }

    #[inline(always)]
    fn home(&self, key: Key) -> usize {
        (key.hash(self.seeds) >> self.shift) as usize
    }

    /// The key's slot, or else the free one where the search ends.
    #[inline(always)]
    fn place(&self, key: Key) -> usize {
        let mut place = self.home(key);
        while !(self.slots[place].holds(key) | (self.slots[place].number() == UNSEEN)) {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::FREE; 2 * self.slots.len()];
        self.shift -= 1;
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot.number() != UNSEEN {
                let place = self.place(Key([slot.0[0], slot.0[1], slot.0[2], 0]));
                self.slots[place] = slot;
            }
        }
    }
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
            chunks in prop::collection::vec("(a{10}|я{5}|b{40})?[ab\\x00я]{0,4}", 0..1500),
            after in "[ab ]{0,20}",
        ) {
            let (mut interner, mut expected) = (Interner::default(), HashMap::new());
            for (number, chunk) in (0..).zip(&chunks) {
                let key = interner.keying.of(chunk);
                prop_assert_eq!(interner.get(key), expected.get(chunk).copied());
                let mut keys = [Key::FREE, interner.keying.of(&chunks[number as usize / 2])];
                interner.keying.within(&format!("é{chunk}{after}"), &[[2, 2 + chunk.len() as u32]], &mut keys);
                let mut found = [0; 2];
                interner.get_all(&keys, &mut found);
                let numbers = [chunk, &chunks[number as usize / 2]].map(|chunk| expected.get(chunk).copied());
                prop_assert_eq!(found, numbers.map(|number| number.unwrap_or(UNSEEN)));
                interner.insert(key, number);
                expected.insert(chunk, number);
                if number == 1000 {
                    interner.clear();
                    expected.clear();
                }
                prop_assert_eq!(interner.used, expected.len());
            }
        }
    }
}
