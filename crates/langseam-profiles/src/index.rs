//! Rough scores under many profiles at once.

use crate::catalogue::{INDEX, PROFILES, SCRIPTS};
use crate::{Scorer, Script, matrix};

/// Rough scores of one key under every profile of its script at once, only for making shortlists.
#[derive(Clone, Copy)]
pub struct Index {
    profiles: &'static [u16],
    /// Empty for a script with so few profiles that each is asked.
    matrix: &'static [u8],
}

impl Index {
    /// The nats in one unit of cost.
    pub const STEP: f32 = 0.25;

    /// The index of a script, if any profile covers it.
    pub fn of(script: Script) -> Option<Index> {
        let &(_, profiles, [start, end]) = SCRIPTS.iter().find(|entry| entry.0 == script)?;
        Some(Index { profiles, matrix: &INDEX[start..end] })
    }

    /// The number of each column's profile.
    pub fn profiles(&self) -> &'static [u16] {
        self.profiles
    }

    /// Sets each column's cost to a rough `-ln P(key)`, in units of [`Index::STEP`], up to a constant that is
    /// the same for all columns. Lower is better, and none is above 255.
    ///
    /// # Panics
    ///
    /// If `costs` is not as long as [`Index::profiles`].
    pub fn costs(&self, key: &str, costs: &mut [u16]) {
        assert_eq!(costs.len(), self.profiles.len(), "one cost for each profile");
        if !self.matrix.is_empty() {
            return matrix::costs(self.matrix, key, costs);
        }
        for (cost, &number) in costs.iter_mut().zip(self.profiles) {
            let scorer = Scorer::open(PROFILES[usize::from(number)].bytes());
            *cost = scorer.map_or(u16::MAX, |scorer| (-scorer.log_probability(key) / Self::STEP) as u16);
        }
        let least = costs.iter().copied().min().unwrap_or(0);
        costs.iter_mut().for_each(|cost| *cost = (*cost - least).min(255));
    }
}

impl std::fmt::Debug for Index {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Index({} profiles)", self.profiles.len())
    }
}
