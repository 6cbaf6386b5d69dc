//! The name classifier's features: is a class of words in a profile's language, or only closer to it than to the
//! others?

use langseam_profiles::Profile;

use super::Candidates;
use super::scores::{ProfileScores, Word};
use crate::classifier::{Classifier, Subject, sigmoid};
use crate::lanes::ln;
use crate::text::{self, Script};
use crate::tuning::identification::{
    COUNT_POWER, EXPECTED_PART, FIT_RANGE, MAX_SHORTFALL, NAMING_WORDS, SHORTLIST_WINDOW,
};

/// A class's closest profile, and how probable that name is.
#[derive(Clone, Debug, Default)]
pub(crate) struct LanguageName {
    /// The closest profile, if any covers the class's script.
    pub(crate) profile: Option<usize>,
    /// The probability that the class is that profile's language.
    pub(crate) probability: f32,
    /// The number of its words in the document; `None` for a learnt class.
    pub(crate) words: Option<f32>,
    /// The profiles that were tried, each with its log posterior, the best first.
    pub(crate) ranking: Vec<(usize, f32)>,
}

/// Names a class by its keys and their counts, without the profiles that are `barred`.
pub(crate) fn name_class(
    words: &[(&str, f32)],
    candidates: &Candidates,
    barred: impl Fn(usize) -> bool,
) -> LanguageName {
    let (drawn, weights): (Vec<_>, Vec<_>) = draw(words).into_iter().unzip();
    let mut scores = ProfileScores::new(drawn, candidates);
    let places: Vec<_> = weights.iter().copied().enumerate().collect();
    let whole = places.chunks(places.len().max(SHORTLIST_WINDOW)).map(|words| words.iter().copied());
    scores.add(scores.shortlist(whole));
    for column in &mut scores.columns {
        column.prior = column.profile.map_or(column.prior, |profile| candidates.naming_prior(profile));
    }
    let mut ranking = scores.rank(&weights);
    let all = scores.by_profile(&ranking);
    // Barred profiles remain rivals, which lowers the probability of a name that only comes second.
    let Some(first) = all.iter().position(|ranked| !barred(ranked.0)) else {
        return LanguageName { ranking: all, ..LanguageName::default() };
    };
    ranking[..=first].rotate_right(1);
    LanguageName { ranking: all, words: None, ..scores.name(&ranking, &weights, words) }
}

impl ProfileScores<'_> {
    fn by_profile(&self, ranking: &[(usize, f32)]) -> Vec<(usize, f32)> {
        ranking.iter().filter_map(|&(column, score)| Some((self.columns[column].profile?, score))).collect()
    }

    /// Scores the first profile of `ranking` as the class's name. `weights` are the class's weights on the scored
    /// words, and `words` all its words with their counts.
    pub(super) fn name(
        &self,
        ranking: &[(usize, f32)],
        weights: &[f32],
        words: &[(&str, f32)],
    ) -> LanguageName {
        let profile_of = |column: usize| self.columns[column].profile.expect("only profiles are ranked");
        let by_profile = self.by_profile(ranking);
        let Some(&(best, score)) = ranking.first() else { return LanguageName::default() };
        let (profile, column) = (profile_of(best), &self.columns[best]);
        let (facts, (scorer, _)) = (self.candidates.facts(profile), self.candidates.scorer(profile));
        let language = |column: usize| Profile::all()[profile_of(column)].language().number();
        let mut rivals = ranking.iter().filter(|rival| language(rival.0) != language(best));
        let count = Some(words.iter().map(|word| word.1).sum::<f32>() + 0.01);
        let (second, third) = (rivals.next(), rivals.nth(1));
        if second.is_none() && column.system != Script::LATIN {
            // No other language writes its script.
            return LanguageName {
                profile: Some(profile),
                probability: 1.0,
                words: count,
                ranking: by_profile,
            };
        }

        let [mut total, mut fit, mut listed, mut shortfall, mut symbols, mut misfits] =
            [1e-6, 0.0, 0.0, 0.0, 0.0, 0.0];
        for (at, word) in
            self.words.iter().enumerate().filter(|&(at, _)| weights[at] > 0.01 && column.covers(at))
        {
            let weight = if word.capitalised { weights[at] / 4.0 } else { weights[at] };
            let length = word.key.chars().count() as f32 + 1.0;
            let own_fit = column.scores[at] / length + facts.entropy;
            total += weight;
            fit += weight * own_fit.clamp(FIT_RANGE.0, FIT_RANGE.1);
            misfits += weight * f32::from(own_fit < FIT_RANGE.0);
            listed += weight * f32::from(scorer.lists(word.key));
            shortfall -= weight * column.log_emissions[at];
            symbols += weight * length;
        }
        // The lead over a rival, in nats.
        let lead = |rival: Option<&(usize, f32)>| rival.map_or(f32::MAX, |rival| (score - rival.1).max(0.0));
        let rival_prior = second.map_or(0.0, |second| self.columns[second.0].prior.cost - column.prior.cost);
        let features = [
            ln(total + 0.5).min(7.0),
            fit / total,
            misfits / total,
            listed / total,
            shortfall / total,
            missing(words, &facts.commonest),
            (lead(second) / total).min(3.0),
            (lead(third) / total).min(4.0),
            ln(lead(second).min(200.0) + 1.0),
            facts.log_prior,
            rival_prior.clamp(-8.0, 8.0),
            ln(facts.source_words as f32 + 1.0).clamp(7.0, 14.0),
            (symbols / total).min(12.0),
            f32::from(column.system == Script::LATIN),
            f32::from(column.system.is_morphemic()),
            f32::from(Profile::all()[profile].is_romanised()),
        ];
        let probability = sigmoid(self.candidates.classifiers.log_odds(
            Classifier::LanguageName,
            &features,
            &|| Subject::Name(profile, words.to_vec()),
        ));
        LanguageName { profile: Some(profile), probability, words: count, ranking: by_profile }
    }
}

/// A systematic sample of about [`NAMING_WORDS`] of the words, in proportion to their counts and with the same total
/// weight.
fn draw<'a>(words: &[(&'a str, f32)]) -> Vec<(Word<'a>, f32)> {
    let step = words.iter().map(|word| f64::from(word.1)).sum::<f64>() / NAMING_WORDS as f64;
    let (all, mut remainder) = (words.len() <= NAMING_WORDS, step / 2.0);
    let pick = |&(key, weight): &(&'a str, f32)| {
        remainder += f64::from(weight);
        let taken = if all { f64::from(weight) } else { (remainder / step).floor() * step };
        remainder -= taken;
        (taken > 0.0).then(|| (Word { key, script: text::script(key), capitalised: false }, taken as f32))
    };
    words.iter().filter_map(pick).collect()
}

/// The weight of a word with this expected count. A count below one is not raised, or many doubtful words would add
/// up to a sure one.
pub(super) fn weight(count: f32) -> f32 {
    crate::lanes::exp(COUNT_POWER * ln(count)).min(count)
}

/// The mean shortfall, in nats, of a language's commonest words. A relative shares much of its spelling but few of
/// these.
fn missing(words: &[(&str, f32)], commonest: &[(&str, f32)]) -> f32 {
    let longest = commonest.iter().map(|(word, _)| word.len()).max().unwrap_or(0);
    let mut found = vec![0.0; commonest.len()];
    let mut total = 0.0;
    for &(key, count) in words {
        total += count;
        if let Some(at) = commonest.iter().position(|&(word, _)| key.len() <= longest && word == key) {
            found[at] += count;
        }
    }
    let shortfall = |(&(_, share), found): (&(&str, f32), f32)| {
        share * ln((EXPECTED_PART * share * total + 0.5) / (found + 0.5)).clamp(0.0, MAX_SHORTFALL)
    };
    let shares: f32 = commonest.iter().map(|word| word.1).sum();
    commonest.iter().zip(found).map(shortfall).sum::<f32>() / shares.max(1e-6)
}
