//! Examples for the classifiers of names, mixed words and confidence, from models of the labelled corpora.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use langseam_core::classifier::{Classifier, Classifiers, Subject};
use langseam_core::{Kind, Languages, Model, Note, Options, Passage, Sample};
use rustc_hash::FxHashMap;

use crate::texts::{self, Sentence, Text};
use crate::train::Example;
use crate::{Examples, Policy};

/// A corpus with fewer names or mixed words is taken not to annotate them.
const MIN_ANNOTATED: usize = 100;

/// Confidence is fitted on about this many tokens of each run.
const CONFIDENCE_TOKENS: usize = 10_000;

/// A run counts for that only if each language has this share of its words right.
const MIN_RECALL: f32 = 0.7;

/// The gold labels of one key's tokens.
#[derive(Default)]
struct Gold {
    /// Tokens that are no names and that are: in small letters, capitalised inside a sentence, and at its start.
    names: [[f32; 2]; 3],
    /// Tokens that are not mixed and that are, names aside.
    mixed: [f32; 2],
    /// In bytes of the key.
    split: Option<usize>,
}

/// Each question's alternatives, as their split and features, by its classifier and key.
type Asked = BTreeMap<(Classifier, String), Vec<(usize, Vec<f32>)>>;

#[derive(Debug)]
struct Recorder {
    policy: Policy,
    asked: Mutex<Asked>,
}

impl Classifiers for Recorder {
    fn log_odds<'a>(
        &self,
        classifier: Classifier,
        features: &[f32],
        subject: &dyn Fn() -> Subject<'a>,
    ) -> f32 {
        let word = match subject() {
            Subject::Word(key) => Some((key, 0)),
            Subject::Split(key, split) => Some((key, split)),
            _ => None,
        };
        if let Some((key, split)) = word {
            let mut asked = self.asked.lock().expect("no panic while it is held");
            asked.entry((classifier, key.into())).or_default().push((split, features.to_vec()));
        }
        self.policy.get(&classifier).unwrap_or(classifier.network()).log_odds(features)
    }
}

/// Learns the corpus with its codes told, and by the text alone with their number told.
pub fn examples(corpus: &Text, policy: &Policy) -> Result<Examples> {
    let (text, ranges) = texts::joined(&corpus.sentences);
    let (passage, mut sample) = (Passage::tokens(&text, &ranges), Sample::new(0));
    sample.add(passage);
    let (gold, languages) = (gold(&corpus.sentences), texts::languages(&corpus.sentences));
    let tokens = || corpus.sentences.iter().flatten();
    let mut examples = Examples::new();
    let mut add = |classifier, alternatives, right, weight| {
        let example =
            Example { alternatives, right, weight, group: corpus.group.as_str().into(), is_real: true };
        examples.entry(classifier).or_default().extend((weight > 0.0).then_some(example));
    };
    let codes = Languages::Codes(languages.iter().map(|&code| code.into()).collect());
    for (told, builtin) in [(codes, true), (Languages::Count(languages.len()), false)] {
        let recorder = Arc::new(Recorder { policy: policy.clone(), asked: Mutex::default() });
        let options = Options { languages: told, builtin, ..Options::default() };
        let model = Model::learn_with(&sample, &options, Some(recorder.clone()), |_| ())?;
        if model.summary().notes.contains(&Note::Untrustworthy) {
            continue;
        }
        let [names, mixed] =
            [Kind::Name, Kind::Mixed].map(|kind| tokens().filter(|token| token.kind == kind).count());
        for ((classifier, key), asked) in
            std::mem::take(&mut *recorder.asked.lock().expect("no panic while it is held"))
        {
            let Some(gold) = gold.get(&key) else { continue };
            let [small, inside, first] = gold.names;
            let ([no, yes], annotated) = match classifier {
                Classifier::MixedFirstPass | Classifier::MixedSecondPass => (gold.mixed, mixed),
                Classifier::LowercaseName => (small, names),
                _ => (if inside == [0.0; 2] { first } else { inside }, names),
            };
            let is_unannotated = annotated < MIN_ANNOTATED
                || model.summary().notes.contains(&Note::NoCapitals) && annotated == names;
            let is_right =
                |&at: &usize| asked[at].0 == 0 || gold.split.is_none_or(|split| split == asked[at].0);
            let right: Vec<_> = (0..asked.len()).filter(is_right).collect();
            let alternatives: Vec<_> = asked.into_iter().map(|asked| asked.1).collect();
            // Each corpus counts by its tokens for each annotated one, so that none outweighs the others.
            let weight = if is_unannotated { 0.0 } else { 1.0 / annotated as f32 };
            add(
                classifier,
                alternatives.clone(),
                Vec::new(),
                weight * (no + if right.is_empty() { yes } else { 0.0 }),
            );
            add(classifier, alternatives, right.clone(), if right.is_empty() { 0.0 } else { weight * yes });
        }

        let mut tagger = model.tagger();
        let labels = tagger.tag(passage).tokens().zip(tokens());
        let labels: Vec<_> =
            labels.filter_map(|(ours, gold)| Some((ours.language?.number(), gold.language))).collect();
        let mut pairs = BTreeMap::new();
        labels.iter().for_each(|&pair| *pairs.entry(pair).or_insert(0) += 1);
        let meaning = |label| languages.iter().copied().max_by_key(|&code| pairs.get(&(label, Some(code))));
        let words = labels.iter().zip(tagger.confidence_features().unwrap_or_default());
        let scored: Vec<_> = words
            .filter(|(word, _)| word.0.is_some() && word.1.is_some_and(|gold| languages.contains(&gold)))
            .collect();
        // Where the classes are not the languages, other factors lower the confidence.
        let recall = |code| {
            let own = scored.iter().filter(|(word, _)| word.1 == Some(code));
            own.clone().filter(|(word, _)| meaning(word.0) == word.1).count() as f32 / own.count() as f32
        };
        if languages.iter().any(|&code| recall(code) < MIN_RECALL) {
            continue;
        }
        let step = scored.len().div_ceil(CONFIDENCE_TOKENS).max(1);
        for &(&(label, gold), features) in scored.iter().step_by(step) {
            let right = Vec::from_iter((meaning(label) == gold).then_some(0));
            add(Classifier::Confidence, vec![features.into()], right, step as f32 / scored.len() as f32);
        }
    }
    Ok(examples)
}

fn gold(sentences: &[Sentence]) -> FxHashMap<String, Gold> {
    let mut gold = FxHashMap::<_, Gold>::default();
    for sentence in sentences {
        let words =
            sentence.iter().filter_map(|token| Some((token, langseam_core::keys(&token.form).pop()?)));
        for (at, (token, (key, is_capitalised))) in words.enumerate() {
            let (gold, is_name) = (gold.entry(key).or_default(), token.kind == Kind::Name);
            let position = if !is_capitalised {
                0
            } else if at > 0 {
                1
            } else {
                2
            };
            gold.names[position][usize::from(is_name)] += 1.0;
            gold.mixed[usize::from(token.kind == Kind::Mixed)] += f32::from(!is_name);
            let first_part =
                token.split.and_then(|split| langseam_core::keys(token.form.get(..split)?).pop());
            gold.split = first_part.map(|part| part.0.len()).or(gold.split);
        }
    }
    gold
}
