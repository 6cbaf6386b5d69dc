//! What new text of its own language is expected to cost a profile.

use crate::characters::Characters;
use crate::evidence::Evidence;
use crate::lexicon::Words;

/// How much more a word on a new subject costs than a word held out of a broad source, and of a narrow one. With
/// these, the entropy is near the median cost of test text whatever the source's size.
const NOVELTY: [f64; 2] = [1.08, 1.25];

/// The cost for each symbol of text that has the listed words in their shares, and otherwise words like
/// `held_out`, which `characters` has not seen.
pub fn estimate(
    evidence: &Evidence,
    listed: &Words,
    escape: f64,
    characters: &Characters,
    held_out: &[&str],
) -> f64 {
    let symbols = |word: &str| (word.chars().count() + 1) as f64;
    let each = (1.0 - listed.values().sum::<f64>()) / held_out.len() as f64;
    let spelt: f64 = held_out.iter().map(|word| -escape.ln() - characters.log_probability(word)).sum();
    let cost = NOVELTY[usize::from(!evidence.is_broad())] * each * spelt
        - listed.values().map(|share| share * share.ln()).sum::<f64>();
    let listed_symbols: f64 = listed.iter().map(|(word, share)| share * symbols(word)).sum();
    cost / (listed_symbols + each * held_out.iter().map(|word| symbols(word)).sum::<f64>())
}
