//! Keys of a fixed size, for texts of any length.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use wide::u32x4;

/// The most bytes of text that a key holds as they are.
const LONGEST_INLINE: usize = 12;

/// For each length, the bits of a read of twelve bytes that belong to the text.
const MASKS: [Key; LONGEST_INLINE + 1] = {
    let (mut masks, mut length) = ([Key::FREE; LONGEST_INLINE + 1], 0);
    while length <= LONGEST_INLINE {
        masks[length] = Key::new((1 << (8 * length)) - 1);
        length += 1;
    }
    masks
};

/// A key of 96 bits, not all zero, padded with a zero word.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(crate) struct Key(pub(super) [u32; 4]);

impl Key {
    pub(crate) const FREE: Self = Self([0; 4]);

    #[inline(always)]
    pub(crate) const fn new(bits: u128) -> Self {
        Self([bits as u32, (bits >> 32) as u32, (bits >> 64) as u32, 0])
    }

    /// The NH hash of Black and others, whose narrow products suit vector instructions.
    #[inline(always)]
    pub(super) fn hash(self, seeds: [u32; 4]) -> u64 {
        let part = |at: usize| u64::from(self.0[at].wrapping_add(seeds[at]));
        let sum = (part(0) * part(1)).wrapping_add(part(2) * u64::from(seeds[3]));
        // Mixing keeps keys that count upwards from falling into a pattern, whatever the seeds.
        (sum ^ sum >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl std::ops::BitAnd for Key {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, mask: Self) -> Self {
        Self((u32x4::from_array(self.0) & u32x4::from_array(mask.0)).to_array())
    }
}

/// Gives a text its key: its bytes, or a fingerprint if there are over twelve. Among a million fingerprints, two
/// are the same once in 10¹⁷ runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keying([RandomState; 2]);

impl Keying {
    #[inline]
    pub(crate) fn of(&self, text: &str) -> Key {
        let mut key = Key::FREE;
        self.set(&mut key, text.as_bytes());
        key
    }

    /// Sets `keys` to those of some ranges of `text`. It is fastest where sixteen bytes can be read.
    #[inline(always)]
    pub(crate) fn within(&self, text: &str, ranges: &[[u32; 2]], keys: &mut [Key]) {
        let text = text.as_bytes();
        for (key, &[start, end]) in keys.iter_mut().zip(ranges) {
            let (start, length) = (start as usize, end.wrapping_sub(start) as usize);
            if length.wrapping_sub(1) < LONGEST_INLINE
                && let Some(&bytes) = text.get(start..start + 16).and_then(<[u8]>::first_chunk)
            {
                *key = inline_key(bytes, length);
            } else {
                self.set(key, &text[start..][..length]);
            }
        }
    }

    /// Random numbers for [`Key::hash`].
    pub(super) fn seeds(&self) -> [u32; 4] {
        [0, 1, 2, 3].map(|at| self.0[0].hash_one(at) as u32 | 1)
    }

    #[inline(never)]
    fn set(&self, key: &mut Key, text: &[u8]) {
        let length = text.len();
        // Overlapping reads cover any length. A copy into a buffer would stall the load that follows it.
        let bits = match length {
            1..4 => overlaid::<1>(text, [0, length / 2, length - 1]),
            4..=LONGEST_INLINE => overlaid::<4>(text, [0, (length - 4) / 2, length - 4]),
            _ => {
                let [low, high] = self.0.each_ref().map(|hasher| u128::from(hasher.hash_one(text)));
                *key = Key::new(high << 64 | low);
                return;
            }
        };
        *key = inline_key(bits.to_le_bytes(), length);
    }
}

/// The `N` bytes at each of three places, each where it lies in the text.
#[inline(always)]
fn overlaid<const N: usize>(text: &[u8], places: [usize; 3]) -> u128 {
    places.into_iter().fold(0, |bits, at| {
        let mut bytes = [0; 4];
        bytes[..N].copy_from_slice(&text[at..at + N]);
        bits | u128::from(u32::from_le_bytes(bytes)) << (8 * at)
    })
}

/// The bytes inverted, then zeros. UTF-8 has no byte 0xff, so the zeros tell the length.
#[inline(always)]
fn inline_key(bytes: [u8; 16], length: usize) -> Key {
    Key(std::array::from_fn(|at| !u32::from_le_bytes(bytes.as_chunks().0[at]))) & MASKS[length]
}
