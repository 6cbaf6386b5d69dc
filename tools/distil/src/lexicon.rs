//! One source's words in one variety.

use rustc_hash::FxHashMap;

/// A number for each key. The hasher has no random seed, so sums repeat from run to run.
pub type Words = FxHashMap<String, f64>;

/// In bytes. Longer keys are run-together text.
pub const LONGEST_WORD: usize = 90;
/// A word that is no name has a capital at most so many times for each time that it has none.
const CAPITALS_PER_SMALL: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// Words recovered from Lingua's n-grams of news.
    Lingua,
    Unilex,
    Langdata,
    /// A list of langdata's that is in alphabetical order.
    Dictionary,
    Udhr,
    /// The letters of a script, strung into words that mean nothing.
    Alphabet,
    Hinglish,
    /// Native words, spelt in Latin letters by rule.
    Romanised,
    /// A model-written list of conversational words.
    Talk,
}

#[derive(Clone)]
pub struct Lexicon {
    pub source: Source,
    /// Each key's share of the text. They sum to less than one where the source was cut short.
    pub words: Words,
    /// How many words the text had.
    pub tokens: f64,
}

impl Lexicon {
    /// Folds forms, each with its share of the text, as langseam folds words.
    ///
    /// A key counts for `capital_weight` of its share if it is always written with a capital, as names are.
    pub fn fold<'a>(
        source: Source,
        tokens: f64,
        capital_weight: f64,
        forms: impl Iterator<Item = (&'a str, f64)>,
    ) -> Lexicon {
        let mut cased = FxHashMap::<String, [f64; 2]>::default();
        let (mut all, mut in_words) = (0.0, 0.0);
        for (form, share) in forms {
            all += share;
            for (key, capital) in langseam_core::keys(form) {
                if key.len() <= LONGEST_WORD {
                    in_words += share;
                    cased.entry(key).or_default()[usize::from(capital)] += share;
                }
            }
        }
        let weigh = |(key, [small, capital]): (String, [f64; 2])| {
            let ordinary = capital.min(CAPITALS_PER_SMALL * small);
            (key, small + ordinary + capital_weight * (capital - ordinary))
        };
        let mut words: Words = cased.into_iter().map(weigh).collect();
        // The forms that were cut off keep their share.
        let cut = (1.0 - all).max(0.0) * in_words / all;
        let total = words.values().sum::<f64>() + cut;
        words.values_mut().for_each(|share| *share /= total);
        Lexicon { source, words, tokens }
    }

    /// Counts the keys of running text.
    pub fn count(source: Source, keys: impl Iterator<Item = String>) -> Lexicon {
        let mut words = Words::default();
        keys.filter(|key| key.len() <= LONGEST_WORD).for_each(|key| add(&mut words, &key, 1.0));
        let tokens = words.values().sum();
        words.values_mut().for_each(|count| *count /= tokens);
        Lexicon { source, words, tokens }
    }

    /// The share of a typical rare word: a third of the words are rarer, or as rare.
    pub fn rare_share(&self) -> f64 {
        let mut shares: Vec<f64> = self.words.values().copied().collect();
        let at = shares.len() / 3;
        *shares.select_nth_unstable_by(at, f64::total_cmp).1
    }
}

pub fn add(words: &mut Words, key: &str, amount: f64) {
    match words.get_mut(key) {
        Some(sum) => *sum += amount,
        None => drop(words.insert(key.to_owned(), amount)),
    }
}

/// The entries, the largest first.
pub fn ranked(words: &Words) -> Vec<(&str, f64)> {
    let mut ranked: Vec<_> = words.iter().map(|(word, &share)| (word.as_str(), share)).collect();
    ranked.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(b.0)));
    ranked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_fold_into_keys_and_names_count_for_less() {
        let forms = [("Straße", 0.1), ("strasse", 0.3), ("Jesus", 0.4), ("12", 0.2)];
        let words = Lexicon::fold(Source::Unilex, 10.0, 0.25, forms.into_iter()).words;
        assert_eq!(words.len(), 2);
        assert!((words["strasse"] - 0.8).abs() < 1e-9 && (words["jesus"] - 0.2).abs() < 1e-9, "{words:?}");
    }
}
