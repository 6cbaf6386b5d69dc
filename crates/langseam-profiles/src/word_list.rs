//! A profile's listed words: a hash table of fingerprints and costs, read in place.

use crate::hash;

/// The low bits of an entry hold its cost, and the other 18 its fingerprint.
const COST_BITS: u32 = 6;

#[derive(Clone, Copy, Default)]
pub(crate) struct WordList<'a> {
    /// Where each bucket's entries start, and where the last one's end.
    starts: &'a [[u8; 2]],
    entries: &'a [[u8; 3]],
}

impl<'a> WordList<'a> {
    /// Takes a list from the front of `bytes`.
    #[inline]
    pub fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        let buckets = offset(bytes.split_off(..2)?.first_chunk()?);
        let starts = bytes.split_off(..2 * (buckets + 1))?.as_chunks().0;
        let entries = bytes.split_off(..3 * offset(starts.last()?))?.as_chunks().0;
        Some(WordList { starts, entries })
    }

    pub fn validate(&self) -> bool {
        self.starts.iter().map(offset).is_sorted()
    }

    /// A listed key's log-probability, in eighths of a nat.
    #[inline]
    pub fn score(&self, key: &str) -> Option<i64> {
        let hash = hash::word(key);
        let bucket = hash::bucket(hash, self.starts.len().checked_sub(1)?);
        let [first, end] = self.starts.get(bucket..)?.first_chunk()?;
        let fingerprint = (hash as u32) << COST_BITS & 0xff_ffff;
        let entries = self.entries.get(offset(first)..offset(end))?.iter();
        let mut costs = entries.map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0]) ^ fingerprint);
        costs.find(|cost| cost >> COST_BITS == 0).map(|cost| -8 - 2 * i64::from(cost))
    }
}

fn offset(bytes: &[u8; 2]) -> usize {
    usize::from(u16::from_le_bytes(*bytes))
}
