//! Whether a class of words really is a profiled language, or only closer to it than to the others.

use super::BuiltinLanguage;
use crate::text::{Script, script};

/// A word weighs its count to this power, so that a few frequent words do not decide alone.
const COUNT_POWER: f32 = 0.7;
/// Every profile is tried on this many distinct words, and the best few on more. They trade time for noise.
const SCREENED_WORDS: usize = 120;
const SHORTLIST: usize = 5;
const JUDGED_WORDS: usize = 1500;
/// The most nats that one word can cost a language against the best for that word, since it may be a stray.
const MOST_REGRET: f32 = 8.0;
/// The range of a word's fit, in nats a symbol, for the same reason.
const FIT_RANGE: (f32, f32) = (-1.5, 1.0);
/// The lead on the third language, in nats a word, counts up to here. The second may be a near twin.
const FULL_LEAD: f32 = 3.0;
/// A name needs this lead in nats a word, and this lead in all. Less, and close relatives take each other's names.
const LEAST_LEAD: f32 = 0.25;
const LEAST_TOTAL_LEAD: f32 = 4.0;
const TWIN_TOTAL_LEAD: f32 = 10.0;
/// A common word is missed when it is rarer than this part of its share in news, up to so many nats.
const EXPECTED_PART: f32 = 0.5;
const MOST_MISSED: f32 = 2.5;
/// Many languages share Devanagari, and its profiles know no vowel signs, so a relative's spelling fits them too.
/// There, common words missed by this much rule a language out.
const DAMNING_MISSED: f32 = 0.7;

// The evidence is the fit, plus these weights on the other signs. They come from a logistic regression of
// classes of known language, and lean towards withholding a name.
const LEAD_WEIGHT: f32 = 0.09;
const MISSED_WEIGHT: f32 = 0.19;
const REACH_WEIGHT: f32 = 0.1;
const LEAST_EVIDENCE: f32 = -0.15;
/// The evidence of `n` words is uncertain by about this much over the root of `n`.
const NOISE: f32 = 0.5;

/// The profile that a class is closest to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recognition {
    pub closest: BuiltinLanguage,
    /// Whether the evidence is enough to give the class that name.
    pub strong: bool,
}

/// Judges a class by its keys and their counts, of which a tenth may be strays. It is `None` when no profile
/// covers any of their scripts.
pub(crate) fn recognise(words: &[(&str, f32)]) -> Option<Recognition> {
    recognise_among(&BuiltinLanguage::all().collect::<Vec<_>>(), words)
}

pub(super) fn recognise_among(languages: &[BuiltinLanguage], words: &[(&str, f32)]) -> Option<Recognition> {
    let screened = rank(languages, &draw(words, SCREENED_WORDS));
    let shortlist: Vec<_> = screened.iter().take(SHORTLIST).map(|&(language, _)| language).collect();
    let drawn = draw(words, JUDGED_WORDS);
    let ranked = rank(&shortlist, &drawn);
    let &(closest, best) = ranked.first()?;
    let weight: f32 = drawn.iter().map(|word| word.weight).sum();
    let lead_on = |place: usize| ranked.get(place).map_or(MOST_REGRET, |(_, other)| (best - other) / weight);
    let twin = ranked.get(1).is_some_and(|&(second, _)| closest.is_twin_of(second));
    let clear = lead_on(1) >= LEAST_LEAD.max(if twin { TWIN_TOTAL_LEAD } else { LEAST_TOTAL_LEAD } / weight);
    let strong = clear && evidence(words, &drawn, closest, lead_on(2)) - noise(words) >= LEAST_EVIDENCE;
    Some(Recognition { closest, strong })
}

/// Whether `words`, which a language was chosen for, fit it too badly to be that language. The lead, and the
/// noise of few words, are taken in its favour.
pub(super) fn refutes(words: &[(&str, f32)], language: BuiltinLanguage) -> bool {
    evidence(words, &draw(words, JUDGED_WORDS), language, FULL_LEAD) + noise(words) < LEAST_EVIDENCE
}

fn evidence(words: &[(&str, f32)], drawn: &[Drawn], language: BuiltinLanguage, lead: f32) -> f32 {
    let missed = missed(words, language);
    if missed > DAMNING_MISSED && language.scripts == ["Deva"] {
        return f32::NEG_INFINITY;
    }
    fit(drawn, language) + LEAD_WEIGHT * lead.min(FULL_LEAD) + REACH_WEIGHT * f32::from(language.reach)
        - MISSED_WEIGHT * missed
}

struct Drawn<'a> {
    key: &'a str,
    script: Script,
    weight: f32,
}

fn counted<'a>(words: &[(&'a str, f32)]) -> impl Iterator<Item = (&'a str, f32)> {
    words.iter().copied().filter(|&(_, count)| count > 0.0 && count.is_finite())
}

fn noise(words: &[(&str, f32)]) -> f32 {
    NOISE / counted(words).map(|(_, count)| count).sum::<f32>().sqrt()
}

/// At most about `most` of the words, evenly spread by weight, which together weigh as much as all.
fn draw<'a>(words: &[(&'a str, f32)], most: usize) -> Vec<Drawn<'a>> {
    // A fraction of a word is not raised: many doubtful words must not add up to a sure one.
    let weighted: Vec<_> =
        counted(words).map(|(key, count)| (key, count.powf(COUNT_POWER).min(count))).collect();
    let step = weighted.iter().map(|word| f64::from(word.1)).sum::<f64>() / most as f64;
    let (all, mut owed) = (weighted.len() <= most, step / 2.0);
    let pick = |(key, weight): (&'a str, f32)| {
        owed += f64::from(weight);
        let taken = if all { f64::from(weight) } else { (owed / step).floor() * step };
        owed -= taken;
        (taken > 0.0).then(|| Drawn { key, script: script(key), weight: taken as f32 })
    };
    weighted.into_iter().filter_map(pick).collect()
}

/// The languages that cover any of the words, best first, each with its log-likelihood and prior.
fn rank(languages: &[BuiltinLanguage], words: &[Drawn]) -> Vec<(BuiltinLanguage, f32)> {
    let scores: Vec<Vec<f32>> = languages
        .iter()
        .map(BuiltinLanguage::scorer)
        .map(|score| words.iter().map(|word| score(word.key, word.script)).collect())
        .collect();
    let best: Vec<f32> =
        (0..words.len()).map(|at| scores.iter().map(|row| row[at]).fold(f32::MIN, f32::max)).collect();
    let covering = languages.iter().zip(&scores).filter(|(_, row)| row.iter().any(|score| score.is_finite()));
    let mut ranked: Vec<_> = covering
        .map(|(&language, row)| {
            let regrets = row.iter().zip(&best).map(|(score, best)| (best - score).min(MOST_REGRET));
            (
                language,
                language.prior() - regrets.zip(words).map(|(regret, word)| regret * word.weight).sum::<f32>(),
            )
        })
        .collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

/// How much likelier the words are than the profile expects of its own language, in nats a symbol.
fn fit(words: &[Drawn], language: BuiltinLanguage) -> f32 {
    let score = language.scorer();
    let fit = |word: &Drawn| {
        let per_symbol = score(word.key, word.script) / (word.key.chars().count() + 1) as f32;
        word.weight * (per_symbol + language.entropy).clamp(FIT_RANGE.0, FIT_RANGE.1)
    };
    words.iter().map(fit).sum::<f32>() / words.iter().map(|word| word.weight).sum::<f32>()
}

/// By how many nats the language's commonest words fall short. A relative shares much spelling but few of these.
fn missed(words: &[(&str, f32)], language: BuiltinLanguage) -> f32 {
    let longest = language.commonest.iter().map(|(word, _)| word.len()).max().unwrap_or(0);
    let mut found = vec![0.0; language.commonest.len()];
    let (mut total, mut short) = (0.0, 0.0);
    for (key, count) in counted(words) {
        total += count;
        short += if key.len() <= longest { count } else { 0.0 };
        for part in key.split(['\'', '-']).filter(|part| part.len() <= longest) {
            if let Some(at) = language.commonest.iter().position(|&(word, _)| word == part) {
                found[at] += count;
            }
        }
    }
    // Of a language with two alphabets, only the words in the class's own are looked for.
    let main = counted(words).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(key, _)| script(key));
    let (mut missed, mut shares) = (0.0, f32::MIN_POSITIVE);
    for (&(word, share), found) in language.commonest.iter().zip(found) {
        if language.scripts.len() == 1 || Some(script(word)) == main {
            missed +=
                share * ((EXPECTED_PART * share * total + 0.5) / (found + 0.5)).ln().clamp(0.0, MOST_MISSED);
            shares += share;
        }
    }
    // Inserted nouns come with no short words at all, so they miss nothing.
    missed / shares * (short / (shares * total)).min(1.0)
}
