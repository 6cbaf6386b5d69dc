//! A whole document's languages, from the labels of its words.
//!
//! The main language is the one with the most words. Its confidence is the probability that it is present, times the
//! probability that it outnumbers the runner-up. A language is present if any of its words is right, so the first is
//! taken as the highest confidence among its words. The second treats the words as independent, given presence.

use std::ops::Range;

use super::tagged::{Kind, Language, Tagged};
use crate::classifier::sigmoid;
use crate::matrix;
use crate::{Model, Token};

/// The most alternatives that a document gets.
const ALTERNATIVES: usize = 3;
/// The logistic function of this multiple of a z-score is within 0.01 of the normal distribution function.
const PROBIT_SCALE: f32 = 1.702;

/// Other languages by their number, each with the probability that it is right if a word's label is wrong.
type Rivals = [(u16, f32); ALTERNATIVES];

/// The rivals that the profiles found for one language in a range of a batch's words.
#[derive(Debug)]
pub(super) struct ProfileRivals {
    pub(super) words: Range<usize>,
    pub(super) language: Option<u16>,
    pub(super) rivals: Rivals,
}

/// The likeliest few of these languages, with the probabilities of any that is listed twice added.
pub(super) fn likeliest(languages: impl Iterator<Item = (u16, f32)>) -> Rivals {
    let mut top = Rivals::default();
    for (language, probability) in languages {
        match top.iter().position(|rival| rival.0 == language && rival.1 > 0.0) {
            Some(at) => top[at].1 += probability,
            None if probability > top[ALTERNATIVES - 1].1 => top[ALTERNATIVES - 1] = (language, probability),
            None => continue,
        }
        top.sort_by(|a, b| b.1.total_cmp(&a.1));
    }
    top
}

/// The same from log scores.
pub(super) fn likeliest_by_score(languages: impl Iterator<Item = (u16, f32)>) -> Rivals {
    let (languages, mut scores): (Vec<_>, Vec<_>) = languages.unzip();
    if !scores.is_empty() {
        matrix::softmax(&mut scores);
    }
    likeliest(languages.into_iter().zip(scores))
}

/// The words, or the names, of one language.
#[derive(Clone, Copy, Debug, Default)]
struct Count {
    /// `None` for `und`.
    language: Option<u16>,
    is_name: bool,
    words: u64,
    /// The sums of their confidences and of the squares of those.
    sums: [f64; 2],
    /// The highest confidence, and that word's rivals.
    surest: f32,
    rivals: Rivals,
}

impl Count {
    /// The mean and variance of its right words less its wrong ones, if the language is present.
    fn margin(&self) -> (f32, f32) {
        let surest = f64::from(self.surest.max(1e-6));
        let (right, squares) = (self.sums[0] / surest, self.sums[1] / (surest * surest));
        ((2.0 * right - self.words as f64) as f32, (4.0 * (right - squares)).max(0.0) as f32)
    }

    fn presence(&self) -> f32 {
        if self.language.is_some() { self.surest } else { 0.0 }
    }
}

/// Counts the languages of one document that is labelled in pieces. For a whole one, use [`Tagged::identify`].
#[derive(Clone, Debug, Default)]
pub struct LanguageCounts(Vec<Count>);

/// Which languages a document is in. The numbers are rounded to thousandths.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identification<'a> {
    /// The language with the most words; `und` if most have none, or if there is no word.
    pub language: Language<'a>,
    /// The probability that this is right; 0 for `und`.
    pub confidence: f64,
    /// Each language's share of the words, the largest first. Names count only if there is no other word.
    pub shares: Vec<(Language<'a>, f64)>,
    /// Whether two or more languages have a share, `und` aside.
    pub mixed: bool,
    /// Up to three other languages that may be the main one, each with the probability of that, the likeliest first.
    pub alternatives: Vec<(Language<'a>, f64)>,
}

impl<'a> Tagged<'a> {
    /// Which languages it is in.
    pub fn identify(self) -> Identification<'a> {
        let mut counts = LanguageCounts::default();
        counts.add(self);
        counts.identify(&self.tagger.model)
    }

    fn kind_and_confidence(self, word: usize, language: Language<'a>) -> (Kind, f32) {
        let details = self.tagger.details();
        let (kind, confidence) = (details.kinds[word].0, details.confidences[word]);
        if self.tagger.fixed.is_empty() {
            return (kind, confidence);
        }
        let token =
            self.with_answer(word, Token { language: Some(language), kind, confidence, ..Token::OTHER });
        (token.kind, token.confidence)
    }

    /// By the profiles if they were asked, and otherwise by the word's emissions in the model's other classes.
    fn rivals(self, word: usize, language: Option<u16>) -> Rivals {
        let (tagger, asked) = (self.tagger, &self.tagger.profile_rivals);
        let later = &asked[asked.partition_point(|found| found.words.end <= word)..];
        let mut own = later.iter().take_while(|found| found.words.start <= word);
        if let Some(found) = own.find(|found| found.language == language) {
            return found.rivals;
        }
        let emissions =
            tagger.model.0.labels.iter().zip(&tagger.cache.emissions[tagger.batch.numbers[word] as usize]);
        let others = emissions.filter(|(label, _)| language.is_none() || label.map(u16::from) != language);
        let total = others.clone().map(|(_, emission)| emission).sum::<f32>().max(f32::MIN_POSITIVE);
        likeliest(others.filter_map(|(&label, emission)| Some((label?.into(), emission / total))))
    }
}

impl LanguageCounts {
    /// Adds the words of a piece.
    pub fn add(&mut self, tagged: Tagged<'_>) {
        let mut word = tagged.words().start;
        for run in tagged.tagger.classes[tagged.words()].chunk_by(|a, b| a == b) {
            let language = tagged.language(run[0]);
            let number = language.number().map(|number| number as u16);
            // For the run's words and for its names: the count, and the place of the surest.
            let mut counts =
                [false, true].map(|is_name| (Count { language: number, is_name, ..Count::default() }, word));
            for at in word..word + run.len() {
                let (kind, confidence) = tagged.kind_and_confidence(at, language);
                let (count, surest) = &mut counts[usize::from(kind == Kind::Name)];
                count.words += 1;
                count.sums[0] += f64::from(confidence);
                count.sums[1] += f64::from(confidence) * f64::from(confidence);
                if confidence > count.surest {
                    (count.surest, *surest) = (confidence, at);
                }
            }
            for (count, surest) in counts.into_iter().filter(|(count, _)| count.words > 0) {
                self.merge(count, || tagged.rivals(surest, number));
            }
            word += run.len();
        }
    }

    /// Adds the counts of the next piece.
    pub fn append(&mut self, next: &Self) {
        next.0.iter().for_each(|count| self.merge(*count, || count.rivals));
    }

    fn merge(&mut self, count: Count, rivals: impl FnOnce() -> Rivals) {
        let is_same = |known: &&mut Count| (known.language, known.is_name) == (count.language, count.is_name);
        let Some(known) = self.0.iter_mut().find(is_same) else {
            return self.0.push(Count { rivals: rivals(), ..count });
        };
        known.words += count.words;
        known.sums = [known.sums[0] + count.sums[0], known.sums[1] + count.sums[1]];
        if count.surest > known.surest {
            (known.surest, known.rivals) = (count.surest, rivals());
        }
    }

    /// The answer for all that was added, which `model` labelled. It starts the next document.
    pub fn identify<'a>(&mut self, model: &'a Model) -> Identification<'a> {
        let counts = &mut self.0;
        if counts.iter().any(|count| !count.is_name) {
            counts.retain(|count| !count.is_name);
        }
        counts.sort_by(|a, b| b.words.cmp(&a.words).then(b.presence().total_cmp(&a.presence())));
        let (main, second) = (counts.first().copied().unwrap_or_default(), counts.get(1));
        let leads = second.map_or(1.0, |second| {
            let ((own, own_variance), (other, other_variance)) = (main.margin(), second.margin());
            sigmoid(PROBIT_SCALE * (own - other) / (own_variance + other_variance).sqrt().max(1e-3))
        });
        let misnamed = main.rivals.map(|(rival, share)| (rival, share * leads * (1.0 - main.presence())));
        let outnumbered =
            second.and_then(|second| Some((second.language?, second.presence() * (1.0 - leads))));

        let language =
            |number: Option<u16>| number.map_or(Language::UNDETERMINED, |number| model.language(number));
        let rounded = |number: f32| (f64::from(number) * 1000.0).round() / 1000.0;
        let total: u64 = counts.iter().map(|count| count.words).sum();
        let share =
            |count: Count| (language(count.language), rounded(count.words as f32 / total as f32).max(0.001));
        let alternatives = likeliest(misnamed.into_iter().chain(outnumbered)).into_iter();
        let alternatives = alternatives.map(|(number, probability)| (number, rounded(probability)));
        Identification {
            language: language(main.language),
            confidence: rounded(main.presence() * leads),
            mixed: counts.iter().filter(|count| count.language.is_some()).count() > 1,
            shares: counts.drain(..).map(share).collect(),
            alternatives: (alternatives.filter(|&(_, probability)| probability > 0.0))
                .map(|(number, probability)| (model.language(number), probability))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(confidences: &[f32]) -> Count {
        let sum = |power| confidences.iter().map(|&confidence| f64::from(confidence).powi(power)).sum();
        let surest = confidences.iter().copied().fold(0.0, f32::max);
        Count { words: confidences.len() as u64, sums: [sum(1), sum(2)], surest, ..Count::default() }
    }

    #[test]
    fn the_margin_has_the_moments_of_every_outcome_enumerated() {
        let confidences = [0.8, 0.4, 0.6, 0.7];
        let (mut mean, mut square) = (0.0, 0.0);
        for right in 0..1_u32 << confidences.len() {
            let chance = |(at, confidence): (usize, &f32)| {
                if right >> at & 1 == 1 { confidence / 0.8 } else { 1.0 - confidence / 0.8 }
            };
            let probability: f32 = confidences.iter().enumerate().map(chance).product();
            let margin = 2.0 * right.count_ones() as f32 - 4.0;
            (mean, square) = (mean + probability * margin, square + probability * margin * margin);
        }
        let found = count(&confidences).margin();
        assert!(
            (found.0 - mean).abs() < 1e-4 && (found.1 - (square - mean * mean)).abs() < 1e-4,
            "{found:?}"
        );
    }

    #[test]
    fn rivals_are_ranked_and_added() {
        let rivals = [(7, 0.25), (0, 0.125), (9, 0.0625), (0, 0.25), (4, 0.1875)];
        assert_eq!(likeliest(rivals.into_iter()), [(0, 0.375), (7, 0.25), (4, 0.1875)]);
    }
}
