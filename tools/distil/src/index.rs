//! The matrix that scores a key roughly under all the profiles of a script.

use langseam_profiles::hash;
use langseam_profiles::matrix::{BLOCK, row_bytes};

use crate::profile::Profile;
use crate::tune;

/// A script with no more profiles than this has no matrix, as asking each is fast enough.
const FEW: usize = 6;

pub fn matrix(script: &str, profiles: &[&Profile]) -> Vec<u8> {
    if profiles.len() <= FEW || script == "Hani" {
        return Vec::new();
    }
    let rows = tune("ROWS", 3584.0) as usize;
    let columns: Vec<Vec<f64>> = profiles.iter().map(|profile| column(profile, rows)).collect();
    let width = row_bytes(profiles.len());
    let (smooth, step) = (tune("ISM", 0.08), tune("ISTEP", 0.45));
    let mut matrix = vec![0; rows * width];
    for (row, bytes) in matrix.chunks_mut(width).enumerate() {
        let mean = columns.iter().map(|column| column[row]).sum::<f64>() / columns.len() as f64 + 1e-9;
        for (at, column) in columns.iter().enumerate() {
            let gain = (column[row] / (smooth * mean)).ln_1p() / step;
            let cost = 15 - gain.round().min(15.0) as u8;
            bytes[at / (2 * BLOCK) * BLOCK + at % BLOCK] |= cost << (at / BLOCK % 2 * 4);
        }
    }
    matrix
}

/// Each row's share of the features of the profile's text.
fn column(profile: &Profile, rows: usize) -> Vec<f64> {
    let mut column = vec![0.0; rows];
    for (word, share) in &profile.text {
        hash::features(word).for_each(|feature| column[hash::bucket(feature, rows)] += share);
    }
    let total: f64 = column.iter().sum();
    column.into_iter().map(|share| share / total).collect()
}
