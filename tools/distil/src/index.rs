//! The matrix that scores a key roughly under all the profiles of a script.

use langseam_profiles::hash;
use langseam_profiles::matrix::{BLOCK, row_bytes};

use crate::profile::Profile;

/// A script with no more profiles than this has no matrix, as asking each is fast enough.
const FEW: usize = 6;
/// More rows have fewer features each, and take more bytes.
const ROWS: usize = 3584;
/// Each profile has this much of the mean profile's share of a row. More forgives names and loans.
const SMOOTHING: f64 = 0.2;
/// The nats in a feature's unit of cost. Trigrams overlap, so `Index::STEP` counts a unit for less than this.
const STEP: f64 = 0.35;

pub fn matrix(script: &str, profiles: &[&Profile]) -> Vec<u8> {
    // Han has far more characters than the matrix has rows.
    if profiles.len() <= FEW || script == "Hani" {
        return Vec::new();
    }
    let columns: Vec<Vec<f64>> = profiles.iter().map(|profile| column(profile)).collect();
    let width = row_bytes(profiles.len());
    let mut matrix = vec![0; ROWS * width];
    for (row, bytes) in matrix.chunks_mut(width).enumerate() {
        let mean = columns.iter().map(|column| column[row]).sum::<f64>() / columns.len() as f64 + 1e-9;
        for (at, column) in columns.iter().enumerate() {
            let gain = (column[row] / (SMOOTHING * mean)).ln_1p() / STEP;
            let cost = 15 - gain.round().min(15.0) as u8;
            bytes[at / (2 * BLOCK) * BLOCK + at % BLOCK] |= cost << (at / BLOCK % 2 * 4);
        }
    }
    matrix
}

/// Each row's share of the features of the profile's text.
fn column(profile: &Profile) -> Vec<f64> {
    let mut column = vec![0.0; ROWS];
    for (word, share) in &profile.text {
        hash::features(word).for_each(|feature| column[hash::bucket(feature, ROWS)] += share);
    }
    let total: f64 = column.iter().sum();
    column.into_iter().map(|share| share / total).collect()
}
