//! A pruned, interpolated n-gram model, as one additive weight for each n-gram.

use rustc_hash::FxHashSet;

use crate::gram::{Counts, EDGE, Gram, ORDER, add};

/// A kept n-gram seen `count` times gives `count ^ DISCOUNT_POWER` to its suffix. Short n-grams thus describe
/// the variety of words rather than the frequent ones. More suits text unlike the source; less is sharper.
const DISCOUNT_POWER: f64 = 0.62;
/// The most of its count that a kept n-gram gives up. Less trusts an n-gram that was seen once.
const MOST_DISCOUNT: f64 = 0.9;
/// Only so many letters, the first by code point, can be in a history, as the format gives each a byte.
const LABELS: usize = 255;

/// Events, and how much each counts. They are smoothed at their own size, and scaled afterwards.
pub type Sample<'a> = (&'a Counts, f64);

/// The count of every n-gram that ends an event.
fn all_orders(samples: &[Sample]) -> Counts {
    let mut counts = Counts::default();
    for &(events, scale) in samples {
        for (&gram, &count) in events {
            (1..=gram.order()).for_each(|order| add(&mut counts, gram.last(order), scale * count));
        }
    }
    counts
}

fn of_order(counts: &Counts, order: usize) -> Vec<(Gram, f64)> {
    counts.iter().filter(|(gram, _)| gram.order() == order).map(|(&gram, &count)| (gram, count)).collect()
}

/// Every symbol, and the `budget` longer n-grams whose loss would cost most relative entropy. The history and
/// the suffix of a kept n-gram are kept too.
pub fn prune(samples: &[Sample], budget: usize) -> FxHashSet<Gram> {
    let counts = all_orders(samples);
    let mut totals = Counts::default();
    counts.iter().for_each(|(gram, &count)| add(&mut totals, gram.history(), count));
    let mut worth = Counts::default();
    for order in (2..=ORDER).rev() {
        for (gram, count) in of_order(&counts, order) {
            let (total, suffix) = (totals[&gram.history()], gram.suffix());
            let expected = total * counts[&suffix] / totals[&suffix.history()];
            let own = count * (count / expected).ln() - count + expected;
            let most = own.max(*worth.get(&gram).unwrap_or(&0.0));
            for needed in [gram, suffix, gram.history()] {
                let entry = worth.entry(needed).or_default();
                *entry = entry.max(most);
            }
        }
    }
    let mut ranked: Vec<_> =
        worth.into_iter().filter(|(gram, _)| gram.order() > 1 && counts.contains_key(gram)).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let mut kept: FxHashSet<Gram> = counts.into_keys().filter(|gram| gram.order() == 1).collect();
    let limit = kept.len() + budget;
    let mut letters: Vec<Gram> = kept.iter().copied().collect();
    letters.sort();
    let last_label = letters[letters.len().min(LABELS) - 1];
    for (gram, _) in ranked {
        let has_label = gram.symbols().take(1).collect::<Gram>() <= last_label;
        if kept.len() < limit && has_label && kept.contains(&gram.history()) && kept.contains(&gram.suffix())
        {
            kept.insert(gram);
        }
    }
    kept
}

/// Weights whose sum over all the kept n-grams of ` word ` that end after its start is its log-probability.
///
/// With `rest(h)` the share that history `h` leaves to its suffix, `p(c | h) = own(hc) + rest(h) p(c | suffix(h))`.
/// An n-gram's weight is its log ratio to what backing off would give, plus its own `ln rest` paid in advance.
/// Single symbols leave the share `unseen` for letters that the samples lack.
pub fn weights(samples: &[Sample], kept: &FxHashSet<Gram>, unseen: f64) -> Counts {
    let (mut totals, mut own, mut given) = (Counts::default(), Counts::default(), Counts::default());
    for &(events, scale) in samples {
        let mut counts = events.clone();
        for order in (1..=ORDER).rev() {
            for (gram, count) in of_order(&counts, order) {
                let discount = match order {
                    1 => 0.0,
                    _ if kept.contains(&gram) => count.powf(DISCOUNT_POWER).min(MOST_DISCOUNT * count),
                    _ => count,
                };
                if discount < count {
                    add(&mut own, gram, scale * (count - discount));
                }
                if order == 1 || kept.contains(&gram.history()) {
                    add(&mut totals, gram.history(), scale * count);
                    add(&mut given, gram.history(), scale * discount);
                }
                add(&mut counts, gram.suffix(), discount);
            }
        }
    }
    let rest = |history: Gram| totals.get(&history).map_or(1.0, |total| given[&history] / total);
    let mut grams: Vec<Gram> = kept.iter().copied().collect();
    grams.sort();
    let (mut probabilities, mut weights) = (Counts::default(), Counts::default());
    for gram in grams {
        let backed_off = probabilities.get(&gram.suffix()).map(|lower| rest(gram.history()) * lower);
        let probability = own[&gram] / totals[&gram.history()] + backed_off.unwrap_or(0.0);
        let probability = if gram.order() == 1 { probability * (1.0 - unseen) } else { probability };
        probabilities.insert(gram, probability);
        // The lone edge, met once at the end of each word, pays for that word's start.
        let ahead = if gram.ends_word() && gram != Gram::from_iter([EDGE]) { 1.0 } else { rest(gram) };
        weights.insert(gram, (probability / backed_off.unwrap_or(1.0) * ahead).ln());
    }
    weights
}

/// A word's log-probability, given that of a letter that the model lacks.
pub fn log_probability(weights: &Counts, unknown: f64, word: &str) -> f64 {
    let mut gram = Gram::from_iter([EDGE]);
    let step = |symbol| {
        gram = gram.then(symbol);
        let known = (1..=gram.order()).map_while(|order| weights.get(&gram.last(order)));
        known.copied().reduce(|sum, weight| sum + weight).unwrap_or(unknown)
    };
    word.chars().chain([EDGE]).map(step).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::events::add_word;

    /// The probability of all the words that continue `gram` by at most `letters` letters.
    fn mass(weights: &Counts, gram: Gram, letters: usize) -> f64 {
        let step =
            |next: Gram| (1..=next.order()).filter_map(|n| weights.get(&next.last(n))).sum::<f64>().exp();
        let longer = |letter| step(gram.then(letter)) * mass(weights, gram.then(letter), letters - 1);
        step(gram.then(EDGE)) + if letters > 0 { longer('a') + longer('b') } else { 0.0 }
    }

    #[test]
    fn the_words_sum_to_one_however_hard_the_pruning() {
        let mut events = Counts::default();
        for (word, count) in [("a", 900.0), ("ab", 400.0), ("b", 700.0), ("abba", 60.0), ("babab", 9.0)] {
            add_word(&mut events, word, count);
        }
        for budget in [0, 4, 12, 100] {
            let total = mass(
                &weights(&[(&events, 1.0)], &prune(&[(&events, 1.0)], budget), 0.0),
                Gram::from_iter([EDGE]),
                15,
            );
            assert!((total - 1.0).abs() < 2e-3, "{total} with {budget} n-grams");
        }
    }
}
