//! The index of one script: a row for each hashed feature, with a 4-bit cost for each profile.
//!
//! A row is made of blocks of 16 bytes. A block holds 32 columns: 16 in the low halves of its bytes, then 16 in
//! the high halves.

use wide::{bytemuck, u8x16, u16x8};

use crate::hash::{self, MOST_FEATURES};

/// The bytes in a block.
pub const BLOCK: usize = 16;
/// So many blocks are summed at once, as their sums fit in registers.
const TILE: usize = 4;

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
    let (tiles, rest) = costs.as_chunks_mut::<{ 2 * BLOCK * TILE }>();
    for (tile, costs) in tiles.iter_mut().enumerate() {
        costs.copy_from_slice(sums::<TILE>(&rows[..count], tile * TILE).as_flattened());
    }
    for (block, costs) in (tiles.len() * TILE..).zip(rest.chunks_mut(2 * BLOCK)) {
        costs.copy_from_slice(&sums::<1>(&rows[..count], block)[0][..costs.len()]);
    }
}

/// The sums of the columns in `N` blocks from `first` on.
#[inline(always)]
fn sums<const N: usize>(rows: &[&[[u8; BLOCK]]], first: usize) -> [[u16; 2 * BLOCK]; N] {
    let mask = u8x16::splat(15);
    let mut sums = [[u8x16::ZERO; 2]; N];
    for row in rows {
        for ([low, high], &block) in sums.iter_mut().zip(&row[first..first + N]) {
            *low += u8x16::from(block) & mask;
            *high += bytemuck::cast::<_, u8x16>(bytemuck::cast::<_, u16x8>(block) >> 4) & mask;
        }
    }
    sums.map(|[low, high]| {
        let (from_low, from_high) = (u16x8::from_u8x16_low, u16x8::from_u8x16_high);
        bytemuck::cast([from_low(low), from_high(low), from_low(high), from_high(high)])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_column_gets_the_sum_of_its_own_cells() {
        let mut random = fastrand::Rng::with_seed(1);
        for (columns, key) in [(1, ""), (32, "é"), (128, "word"), (300, "antidisestablishmentarianism")] {
            let (width, height) = (row_bytes(columns), 50);
            let matrix: Vec<u8> = (0..width * height).map(|_| random.u8(..)).collect();
            let mut found = vec![u16::MAX; columns];
            costs(&matrix, key, &mut found);
            for (column, found) in found.into_iter().enumerate() {
                let byte =
                    |feature| matrix[hash::bucket(feature, height) * width + column / 32 * 16 + column % 16];
                let cell = |feature| {
                    u16::from(if column % 32 < 16 { byte(feature) % 16 } else { byte(feature) / 16 })
                };
                assert_eq!(found, hash::features(key).map(cell).sum());
            }
        }
    }
}
