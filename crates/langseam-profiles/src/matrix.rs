//! The index of one script: a row for each hashed feature, with a 4-bit cost for each profile.
//!
//! A row is made of blocks of 16 bytes. A block holds 32 columns: 16 in the low halves of its bytes, then 16 in
//! the high halves.

use crate::hash::{self, MOST_FEATURES};

/// The bytes in a block.
pub const BLOCK: usize = 16;

/// The bytes in a row.
pub fn row_bytes(columns: usize) -> usize {
    columns.div_ceil(2 * BLOCK) * BLOCK
}

/// Sets each column's cost to its sum over the key's features.
pub fn costs(matrix: &[u8], key: &str, costs: &mut [u16]) {
    let width = row_bytes(costs.len());
    let height = matrix.len() / width;
    let mut rows: [&[[u8; BLOCK]]; MOST_FEATURES] = [&[]; MOST_FEATURES];
    let mut count = 0;
    for (row, feature) in rows.iter_mut().zip(hash::features(key)) {
        *row = matrix[hash::bucket(feature, height) * width..][..width].as_chunks().0;
        count += 1;
    }
    for (block, costs) in costs.chunks_mut(2 * BLOCK).enumerate() {
        let mut sums = [0_u8; 2 * BLOCK];
        for row in &rows[..count] {
            for (at, byte) in row[block].into_iter().enumerate() {
                sums[at] = sums[at].wrapping_add(byte & 15);
                sums[BLOCK + at] = sums[BLOCK + at].wrapping_add(byte >> 4);
            }
        }
        costs.iter_mut().zip(sums).for_each(|(cost, sum)| *cost = sum.into());
    }
}
