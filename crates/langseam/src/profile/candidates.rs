//! A short text, scored under every language that it might hold.

use hashbrown::HashMap;

use super::BuiltinLanguage;
use super::chain::Link;
use crate::text::{Case, Script, script};

/// How often the language is drawn afresh inside a sentence and between two. More finds shorter insertions.
const REDRAW: f32 = 0.25;
const SENTENCE_REDRAW: f32 = 0.6;
/// The share of a language's words that look like any other's. It caps what one word can prove.
const STRAY: f32 = 0.02;
/// The same for a capitalised word inside a sentence, which is likely to be a name.
const CAPITALISED_STRAY: f32 = 0.85;
/// A word's evidence is scaled by its count to this power, so that one odd word repeated is not a language.
const REPEAT_POWER: f32 = -0.3;
/// How likely a word is in a language that lacks its script, against the best language for it.
const OTHER_SCRIPT: f32 = 1e-9;
/// What a language costs in nats, less its prior. More finds fewer false languages and fewer true ones.
const COST: f32 = 8.5;
/// The cost grows by this much with the root of the number of words, as chance likenesses add up.
const COST_GROWTH: f32 = 0.3;
/// The mean of a script's profiles counts as over this many, or with few it would rival the right one.
const FEWEST_AVERAGED: f32 = 40.0;
/// Once an unprofiled language is suspected, its words are this much likelier and its rivals cost this much more.
const WARY_GAIN: f32 = 2.0;
const WARY_COST: f32 = 4.0;

/// A distinct word.
pub(super) struct Word<'a> {
    pub key: &'a str,
    pub script: Script,
    /// The probability that it says nothing of its language.
    pub stray: f32,
    count: f32,
}

pub(super) struct Candidate {
    /// `None` stands for any language without a profile. It is the mean of the profiles, which explains strange
    /// words better than any one of them does.
    pub language: Option<BuiltinLanguage>,
    pub cost: f32,
    /// For each distinct word, its probability against that in the best language for it.
    pub emissions: Vec<f32>,
}

pub(super) struct Text<'a> {
    pub words: Vec<Word<'a>>,
    /// The words in order, less those in a script that no profile covers.
    pub links: Vec<Link>,
    /// How many words were left out for their script.
    pub uncovered: usize,
    /// The languages that cover any of the words, and then the unprofiled one.
    pub candidates: Vec<Candidate>,
}

impl<'a> Text<'a> {
    pub fn read(sentences: &[impl AsRef<[(&'a str, Case)]>]) -> Self {
        let mut text = Text { words: Vec::new(), links: Vec::new(), uncovered: 0, candidates: Vec::new() };
        let (mut places, mut covered) = (HashMap::new(), HashMap::new());
        for sentence in sentences {
            let mut redraw = if text.links.is_empty() { 1.0 } else { SENTENCE_REDRAW };
            for (at, &(key, case)) in sentence.as_ref().iter().enumerate() {
                let script = script(key);
                let is_covered = || BuiltinLanguage::all().any(|language| language.profile().covers(script));
                if !*covered.entry(script).or_insert_with(is_covered) {
                    text.uncovered += usize::from(script != Script::COMMON);
                    continue;
                }
                let name_like = case == Case::Title && at > 0 && key.chars().nth(1).is_some();
                let word = *places.entry((key, name_like)).or_insert_with(|| {
                    let stray = if name_like { CAPITALISED_STRAY } else { STRAY };
                    text.words.push(Word { key, script, stray, count: 0.0 });
                    text.words.len() - 1
                });
                text.words[word].count += 1.0;
                text.links.push(Link { word, redraw: std::mem::replace(&mut redraw, REDRAW) });
            }
        }
        text.candidates = candidates(&text.words, COST + COST_GROWTH * (text.links.len() as f32).sqrt());
        text
    }

    /// Takes it as given that some language without a profile is written in `script`.
    pub fn suspect(&mut self, script: Script) {
        for candidate in &mut self.candidates {
            match candidate.language {
                Some(language) if language.profile().covers(script) => candidate.cost += WARY_COST,
                Some(_) => {}
                None => {
                    candidate.cost = 0.0;
                    for (emission, word) in candidate.emissions.iter_mut().zip(&self.words) {
                        *emission = if word.script == script { *emission * WARY_GAIN } else { OTHER_SCRIPT };
                    }
                }
            }
        }
    }
}

fn candidates(words: &[Word], cost: f32) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = BuiltinLanguage::all()
        .map(|language| {
            let score = language.scorer();
            let emissions = words.iter().map(|word| score(word.key, word.script)).collect();
            Candidate { language: Some(language), cost: cost - language.prior(), emissions }
        })
        .filter(|candidate| candidate.emissions.iter().any(|score| score.is_finite()))
        .collect();
    let mut unprofiled = Vec::with_capacity(words.len());
    for (at, word) in words.iter().enumerate() {
        let best = candidates.iter().map(|candidate| candidate.emissions[at]).fold(f32::MIN, f32::max);
        let power = word.count.powf(REPEAT_POWER);
        let (mut sum, mut covering) = (0.0, 0.0_f32);
        for emission in
            candidates.iter_mut().map(|each| &mut each.emissions[at]).filter(|score| score.is_finite())
        {
            *emission = (power * (*emission - best)).exp();
            sum += *emission;
            covering += 1.0;
        }
        let mean = sum / covering;
        let other_script = if is_symbol(word) { mean } else { OTHER_SCRIPT };
        for emission in candidates.iter_mut().map(|candidate| &mut candidate.emissions[at]) {
            *emission =
                if emission.is_finite() { *emission + word.stray * (mean - *emission) } else { other_script };
        }
        unprofiled.push(sum / covering.max(FEWEST_AVERAGED));
    }
    candidates.push(Candidate { language: None, cost, emissions: unprofiled });
    candidates
}

/// A lone letter, which out of its own script is a symbol, as `π` is in a formula or `ツ` in a shrug.
fn is_symbol(word: &Word) -> bool {
    word.key.chars().nth(1).is_none() && !matches!(&word.script.0, b"Hani" | b"Hang")
}
