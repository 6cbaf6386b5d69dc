//! Every measure of a tagger's answers: languages, switches, confidence, names and mixed words.

use langseam_core::Kind;
use serde::Serialize;

use super::agreement::{Agreement, Matching};
use super::outcomes::{Outcome, Outcomes};
use super::scored::percent;

/// Every measure of a labelling. It displays as tables.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// How many tokens there are, scored or not.
    pub tokens: usize,
    /// The languages of the scored words.
    #[serde(flatten)]
    pub agreement: Agreement,
    /// Where the language changes among them; `None` if it never does in the gold.
    pub switching: Option<Switching>,
    /// How far their confidences can be trusted.
    pub calibration: Calibration,
    /// Names, if the gold marks any.
    pub names: Option<Detection>,
    /// Mixed words, if the gold marks any. A mixed name counts as a name only.
    pub mixed: Option<Detection>,
    /// Of the mixed words that were found and have a gold split, the share split at the same place.
    pub split_accuracy: Option<f64>,
}

/// Changes of language from one scored word to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Switching {
    /// Our switch points for each gold one; not a percentage.
    pub ratio: f64,
    /// Runs of a single word, if the gold has any.
    pub insertions: Option<Detection>,
}

/// How far confidences can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Calibration {
    /// The expected calibration error: the gap between confidence and accuracy, over ten bins of equal width.
    pub ece: f64,
    /// The share of the errors that lie in the least sure 5% of the words.
    pub errors_in_least_sure: f64,
}

/// How well the tokens of one sort were found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Detection {
    /// How many the gold has.
    pub gold: usize,
    /// The share of those found that the gold has too.
    pub precision: f64,
    /// The share of the gold's that were found.
    pub recall: f64,
    /// The harmonic mean of the two.
    pub f1: f64,
}

impl Evaluation {
    /// Scores the outcomes; `None` if none of them is a word with a gold language.
    pub fn of(outcomes: &Outcomes, matching: Matching) -> Option<Self> {
        let is_scored = outcomes.is_scored();
        let scored = || outcomes.tokens.iter().filter(&is_scored);
        scored().next()?;
        let pairs = scored().map(|word| (word.gold, word.answer));
        let agreement = Agreement::of_words(pairs, |label| outcomes.label(label), matching);
        let meant: Vec<_> =
            outcomes.labels().map(|label| outcomes.find(agreement.language_of(label)?)).collect();
        let is_right = |word: &Outcome| meant[word.answer.place()] == Some(word.gold);

        let [name, mixed] = [Kind::Name, Kind::Mixed].map(|kind| outcomes.find(kind.as_str()));
        let sides = |token: &Outcome, kind: Kind| {
            (Some(token.gold) == if kind == Kind::Name { name } else { mixed }, token.kind == kind)
        };
        let tokens = || outcomes.tokens.iter();
        let no_mixed_name = |token: &&Outcome| !(sides(token, Kind::Name).0 && token.same_split.is_some());
        let found_mixed = tokens().filter(|token| sides(token, Kind::Mixed) == (true, true));
        let splits: Vec<_> = found_mixed.filter_map(|token| token.same_split).collect();
        Some(Self {
            tokens: outcomes.tokens.len(),
            agreement,
            switching: Switching::of(scored().map(|word| ([word.gold, word.answer], is_right(word)))),
            calibration: Calibration::of(scored().map(|word| (word.confidence, is_right(word))).collect()),
            names: Detection::of(tokens().map(|token| sides(token, Kind::Name))),
            mixed: Detection::of(tokens().filter(no_mixed_name).map(|token| sides(token, Kind::Mixed))),
            split_accuracy: (!splits.is_empty())
                .then(|| percent(count(splits.iter().copied()), splits.len())),
        })
    }
}

fn count(facts: impl Iterator<Item = bool>) -> usize {
    facts.filter(|&fact| fact).count()
}

impl Switching {
    /// From each word's gold label and ours, and whether it is right.
    fn of<T: Copy + PartialEq>(words: impl Iterator<Item = ([T; 2], bool)>) -> Option<Self> {
        let (mut words, mut starts) = (words.peekable(), [true; 2]);
        let (mut runs, mut insertions, mut hits) = ([0; 2], [0; 2], 0);
        while let Some((labels, right)) = words.next() {
            let ends = [0, 1].map(|side| words.peek().is_none_or(|next| next.0[side] != labels[side]));
            for side in 0..2 {
                runs[side] += usize::from(starts[side]);
                insertions[side] += usize::from(starts[side] && ends[side]);
            }
            hits += usize::from(right && starts == [true; 2] && ends == [true; 2]);
            starts = ends;
        }
        let insertions = Detection::of_counts(insertions[0], insertions[1], hits);
        (runs[0] > 1).then(|| Self { ratio: (runs[1] - 1) as f64 / (runs[0] - 1) as f64, insertions })
    }
}

impl Calibration {
    /// From each word's confidence in thousandths and whether it is right.
    fn of(mut words: Vec<(u16, bool)>) -> Self {
        let mut gaps = [0i64; 10];
        for &(confidence, right) in &words {
            gaps[usize::from(confidence / 100).min(9)] += i64::from(confidence) - 1000 * i64::from(right);
        }
        words.sort_by_key(|&(confidence, _)| confidence);
        let errors = |words: &[(u16, bool)]| count(words.iter().map(|&(_, right)| !right));
        Self {
            ece: percent(gaps.iter().map(|gap| gap.unsigned_abs() as usize).sum(), 1000 * words.len()),
            errors_in_least_sure: percent(errors(&words[..words.len() / 20]), errors(&words)),
        }
    }
}

impl Detection {
    /// From whether the gold and the answer have each token as this sort.
    fn of(sides: impl Iterator<Item = (bool, bool)> + Clone) -> Option<Self> {
        let tally = |pick: fn((bool, bool)) -> bool| count(sides.clone().map(pick));
        Self::of_counts(tally(|(gold, _)| gold), tally(|(_, ours)| ours), tally(|(gold, ours)| gold && ours))
    }

    fn of_counts(gold: usize, found: usize, hits: usize) -> Option<Self> {
        let (precision, recall) = (percent(hits, found), percent(hits, gold));
        (gold > 0).then(|| Self { gold, precision, recall, f1: percent(2 * hits, gold + found) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_insertion_counts_only_alone_and_in_its_language() {
        let gold = ["a", "a", "b", "a", "a", "b", "a", "a", "b", "a", "a"];
        let ours = ["a", "a", "b", "a", "a", "c", "a", "a", "a", "a", "a"];
        let words = gold.into_iter().zip(ours).map(|(gold, ours)| ([gold, ours], gold == ours));
        let found = Switching::of(words).unwrap();
        assert_eq!(found.ratio, 4.0 / 6.0);
        assert_eq!(
            found.insertions,
            Some(Detection { gold: 3, precision: 50.0, recall: 100.0 / 3.0, f1: 40.0 })
        );
    }

    #[test]
    fn gaps_cancel_within_a_bin_only() {
        // The top bin claims 17.1 of 18 and has 17; the other claims 1.2 of 2 and has 1.
        let mut words = vec![(950, true); 17];
        words.extend([(950, false), (600, false), (600, true)]);
        assert_eq!(Calibration::of(words), Calibration { ece: 1.5, errors_in_least_sure: 50.0 });
    }
}
