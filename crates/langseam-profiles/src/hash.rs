//! The hashes that the reader and the generator share. Format 2 depends on [`word`], so it never changes.

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The most features that a key has. The sum of their 4-bit costs fits a byte.
pub const MOST_FEATURES: usize = 17;

fn mix(value: u64) -> u64 {
    let product = u128::from(value) * u128::from(MULTIPLIER);
    product as u64 ^ (product >> 64) as u64
}

/// The hash of a whole key.
#[inline]
pub fn word(key: &str) -> u64 {
    let (chunks, rest) = key.as_bytes().as_chunks();
    let hash = chunks.iter().fold(MULTIPLIER, |hash, &chunk| mix(hash ^ u64::from_le_bytes(chunk)));
    mix(mix(hash ^ rest.iter().fold(1, |last, &byte| last << 8 | u64::from(byte))))
}

/// Maps a hash to a number below `count`, by its high 32 bits.
#[inline]
pub fn bucket(hash: u64, count: usize) -> usize {
    (((hash >> 32) * count as u64) >> 32) as usize
}

/// The hashes by which the index knows a key: of the whole, and of its first trigrams, edges included.
#[inline]
pub fn features(key: &str) -> impl Iterator<Item = u64> {
    let windows = key.chars().chain([' ']).scan(u64::from(' '), |window, symbol| {
        *window = (*window << 21 | u64::from(symbol)) & (u64::MAX >> 1);
        Some(mix(mix(*window)))
    });
    [word(key)].into_iter().chain(windows.skip(1)).take(MOST_FEATURES)
}
