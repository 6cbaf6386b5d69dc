//! Gives the languages new numbers, after some have been joined or have changed places.

use super::ngrams::PerLanguage;
use super::{Kinds, MixedWord};

/// Each language's new number, by its old one. The new numbers leave no gap.
#[derive(Clone, Copy)]
pub(super) struct Renumbering<'a>(&'a [u8]);

impl Renumbering<'_> {
    /// How many languages there are afterwards.
    pub(super) fn count(self) -> usize {
        self.0.iter().max().map_or(0, |&last| usize::from(last) + 1)
    }

    pub(super) fn one(self, language: u8) -> u8 {
        self.0.get(usize::from(language)).copied().unwrap_or_default()
    }

    /// The languages of a stem and an affix, unless they have become one.
    pub(super) fn pair(self, languages: [u8; 2]) -> Option<[u8; 2]> {
        Some(languages.map(|language| self.one(language))).filter(|[stem, affix]| stem != affix)
    }

    /// The count of each new language, from those of the old ones.
    pub(super) fn sums(self, counts: &[f32]) -> PerLanguage {
        let mut sums = PerLanguage::default();
        self.0.iter().zip(counts).for_each(|(&new, count)| sums[usize::from(new)] += count);
        sums
    }
}

impl Kinds {
    /// Gives each language the number at its place in `numbers`. Those with one number become one language.
    pub(crate) fn renumber(&mut self, numbers: &[u8]) {
        if self.nouns.is_empty() {
            return;
        }
        let new = Renumbering(numbers);
        // Joined languages capitalise as the largest of them, which is the first.
        let old = |number: usize| numbers.iter().position(|&new| usize::from(new) == number);
        self.nouns = (0..new.count()).map(|number| old(number).is_some_and(|old| self.nouns[old])).collect();
        for word in self.words.values_mut() {
            word.stem.renumber(new);
            word.mixed_word = word.mixed_word.and_then(|mixed_word| {
                let [stem, affix] = new.pair([mixed_word.stem, mixed_word.affix])?;
                Some(MixedWord { stem, affix, ..mixed_word })
            });
        }
        self.mixing = self.mixing.take().and_then(|mixing| mixing.renumbered(new));
    }
}
