//! Picks the few profiles that are worth scoring exactly, by the index's approximate scores.

use langseam_profiles::Index;

use super::Candidates;
use super::candidates::ColumnPriors;
use super::scores::Word;
use crate::lanes::vectorised;
use crate::text::{self, Script};
use crate::tuning::identification::{
    BEST_BY_PRIOR, BEST_IN_WINDOW, BEST_OVERALL, BEST_TOLD, INDEX_TEMPERATURE,
};

/// The profiles for the words of one `script`. Each window is a run of words, each with its weight.
pub(super) fn of<'a>(
    script: Script,
    windows: impl Iterator<Item = impl Iterator<Item = (&'a Word<'a>, f32)>>,
    candidates: &Candidates,
) -> Vec<usize> {
    let Some((index, priors)) = candidates.index(script) else { return Vec::new() };
    let ColumnPriors { costs: prior_costs, word_costs } = &*priors;
    let mut columns = lowest(prior_costs, BEST_OVERALL + BEST_BY_PRIOR);
    if columns.len() == BEST_OVERALL + BEST_BY_PRIOR {
        columns.truncate(BEST_BY_PRIOR);
        if !candidates.told.is_empty() {
            let priors = index.profiles().iter().map(|&profile| candidates.priors[usize::from(profile)]);
            let told = priors.map(|prior| if prior.label.is_some() { prior.cost } else { f32::INFINITY });
            columns.extend(lowest(&told.collect::<Vec<_>>(), BEST_TOLD));
        }
        let (mut costs, mut sums) = (vec![0; prior_costs.len()], prior_costs.clone());
        let (mut totals, mut wins) = (prior_costs.clone(), vec![f32::INFINITY; prior_costs.len()]);
        for window in windows {
            let mut words = 0;
            for (word, weight) in window.filter(|(word, weight)| word.script == script && *weight > 0.0) {
                index.costs(word.key, &mut costs);
                add(&mut sums, &costs, word_costs, weight);
                words += 1;
            }
            if words > 0 {
                let winner = lowest(&sums, 1)[0];
                wins[winner] = wins[winner].min(prior_costs[winner]) - words as f32;
                close_window(&mut totals, &mut sums, prior_costs);
            }
        }
        columns.extend(lowest(&totals, BEST_OVERALL));
        columns.iter().for_each(|&column| wins[column] = f32::INFINITY);
        let winners = wins.iter().filter(|cost| cost.is_finite()).count();
        columns.extend(lowest(&wins, BEST_IN_WINDOW.max(winners / 2)));
    }
    columns.into_iter().map(|column| usize::from(index.profiles()[column])).collect()
}

vectorised! {
    fn add(sums: &mut [f32], costs: &[u16], word_costs: &[f32], weight: f32) {
        for ((sum, &cost), word_cost) in sums.iter_mut().zip(costs).zip(word_costs) {
            *sum += weight * (f32::from(cost) * (Index::STEP / INDEX_TEMPERATURE) + word_cost);
        }
    }
}

vectorised! {
    /// Adds a window's sums to the totals, and starts the next from the priors.
    fn close_window(totals: &mut [f32], sums: &mut [f32], prior_costs: &[f32]) {
        for ((total, sum), &prior) in totals.iter_mut().zip(sums).zip(prior_costs) {
            *total += std::mem::replace(sum, prior) - prior.min(f32::MAX);
        }
    }
}

/// The places of the `count` lowest finite costs, lowest first.
fn lowest(costs: &[f32], count: usize) -> Vec<usize> {
    let (mut places, mut bar) = (Vec::with_capacity(count + 1), f32::INFINITY);
    for (place, &cost) in costs.iter().enumerate() {
        if cost < bar {
            places.insert(places.partition_point(|&other: &usize| costs[other] <= cost), place);
            if places.len() >= count {
                places.truncate(count);
                bar = costs[places[count - 1]];
            }
        }
    }
    places
}

/// Whether, by the approximate scores, one other profile explains these keys better than the best `known` profile for
/// each word does. It spares most sentences a full search.
pub(crate) fn has_rival<'a>(
    keys: impl Iterator<Item = &'a str> + Clone,
    known: &[u16],
    candidates: &Candidates,
) -> bool {
    let Some(script) = keys.clone().next().map(text::script) else { return false };
    let index = candidates.index(script).filter(|_| keys.clone().all(|key| text::script(key) == script));
    let Some((index, priors)) = index else { return true };
    let own: Vec<_> =
        known.iter().filter_map(|profile| index.profiles().binary_search(profile).ok()).collect();
    let (mut sums, mut costs, mut best) = (priors.costs.clone(), vec![0; priors.costs.len()], 0.0);
    for key in keys {
        index.costs(key, &mut costs);
        add(&mut sums, &costs, &priors.word_costs, 1.0);
        let cost = own.iter().map(|&column| costs[column]).min().unwrap_or(u16::MAX);
        best += f32::from(cost) * (Index::STEP / INDEX_TEMPERATURE);
    }
    own.iter().for_each(|&column| sums[column] = f32::INFINITY);
    sums.iter().filter(|&&sum| sum < best).count() > 0
}
