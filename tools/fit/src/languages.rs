//! Examples for the classifiers that choose and name languages. It runs the learner on a case, and
//! records each question that it asks with the true answer.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use langseam_core::classifier::{ClassWords, Classifier, Classifiers, ProfileFacts, Subject};
use langseam_core::{Model, Passage, Sample};
use langseam_profiles::Profile;
use rustc_hash::FxHashMap;

use crate::cases::Case;
use crate::train::Example;
use crate::{Examples, Policy, texts};

/// A class is in a language only if this share of its words has a gold label.
const LEAST_LABELLED: f32 = 0.45;

/// The share of those that makes a class rich in a language.
const RICH: f32 = 0.4;

/// Features, the true answer, and the size of the class.
type Asked = (Vec<f32>, bool, f32);

/// The weak profiles that `distil --small` writes, by the number of the profile that each stands in for.
pub fn weak_profiles(folder: &Path) -> Result<BTreeMap<usize, ProfileFacts>> {
    let table =
        std::fs::read_to_string(folder.join("profiles.tsv")).with_context(|| folder.display().to_string())?;
    let mut weak = BTreeMap::new();
    for row in table.leak().lines().skip(1) {
        let [file, words, entropy, commonest, _, variety, script, ..] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            continue;
        };
        let own = Profile::all()
            .iter()
            .position(|profile| (profile.variety(), profile.script_tag()) == (variety, script));
        let source_words: u32 = words.parse()?;
        let Some(number) = own.filter(|&number| 2 * source_words < Profile::all()[number].source_words())
        else {
            continue;
        };
        let word = |entry: &'static str| {
            entry.rsplit_once(':').and_then(|(word, share)| Some((word, share.parse().ok()?)))
        };
        let bytes = std::fs::read(folder.join(format!("{file}.bin")))?.leak();
        let commonest = commonest.split(' ').filter_map(word).collect();
        weak.insert(
            number,
            ProfileFacts { bytes, log_prior: 0.0, source_words, entropy: entropy.parse()?, commonest },
        );
    }
    Ok(weak)
}

#[derive(Debug)]
struct Recorder {
    /// Where it has no weights yet, the true answers steer the learner.
    policy: Policy,
    /// For each key, the share of its tokens that have each label.
    gold: FxHashMap<String, BTreeMap<Option<&'static str>, f32>>,
    replacements: BTreeMap<usize, ProfileFacts>,
    asked: Mutex<BTreeMap<Classifier, Vec<Asked>>>,
}

impl Recorder {
    /// The language that a class is in, if any. Beside a larger class in the language `other`, it needs only to be
    /// rich in one: it still holds words that the two share, and learning will hand those back.
    fn language(&self, words: &ClassWords, other: Option<&str>) -> Option<&'static str> {
        let mut masses = BTreeMap::new();
        for (key, count) in words {
            for (&label, share) in self.gold.get(*key).into_iter().flatten() {
                *masses.entry(label).or_insert(0.0) += count * share;
            }
        }
        let unlabelled = masses.remove(&None).unwrap_or(0.0);
        let labelled: f32 = masses.values().sum();
        masses.retain(|&label, _| label != other);
        let least = if other.is_some() { RICH } else { 0.5 };
        let (language, mass) = masses.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        language.filter(|_| labelled >= LEAST_LABELLED * (labelled + unlabelled) && mass >= least * labelled)
    }
}

impl Classifiers for Recorder {
    fn log_odds<'a>(
        &self,
        classifier: Classifier,
        features: &[f32],
        subject: &dyn Fn() -> Subject<'a>,
    ) -> f32 {
        let (truth, words, is_fair) = match subject() {
            Subject::Name(profile, words) => {
                // A class of proper names alone has no language to be right or wrong about.
                let is_labelled = |(key, _): &(&str, f32)| {
                    self.gold.get(*key).is_some_and(|labels| labels.keys().any(Option::is_some))
                };
                let is_fair = words.iter().any(is_labelled);
                (self.language(&words, None) == Some(Profile::all()[profile].language().code), words, is_fair)
            }
            Subject::Classes(mut classes) => {
                let languages: Vec<_> = classes.iter().map(|words| self.language(words, None)).collect();
                let is_apart = match classifier {
                    Classifier::Separation => self.language(&classes[0], languages[1]).is_some(),
                    _ => languages[0].is_some() && !languages[1..].contains(&languages[0]),
                };
                (languages[1].is_some() && is_apart, classes.swap_remove(0), true)
            }
            Subject::Word(_) | Subject::Split(..) => return classifier.network().log_odds(features),
        };
        if is_fair && features.iter().all(|feature| feature.is_finite()) {
            let mut asked = self.asked.lock().expect("no panic while it is held");
            asked.entry(classifier).or_default().push((
                features.to_vec(),
                truth,
                words.iter().map(|word| word.1).sum(),
            ));
        }
        self.policy
            .get(&classifier)
            .map_or(if truth { 3.0 } else { -3.0 }, |network| network.log_odds(features))
    }

    fn replacement(&self, profile: usize) -> Option<&ProfileFacts> {
        self.replacements.get(&profile)
    }
}

/// The examples for each classifier that a case gives.
pub fn examples(case: &Case, policy: &Policy, weak: &BTreeMap<usize, ProfileFacts>) -> Result<Examples> {
    let ((text, tokens), mut gold) =
        (texts::joined(&case.sentences), FxHashMap::<_, BTreeMap<_, f32>>::default());
    for token in case.sentences.iter().flatten() {
        for (key, _) in langseam_core::keys(&token.form) {
            *gold.entry(key).or_default().entry(token.language).or_default() += 1.0;
        }
    }
    for labels in gold.values_mut() {
        let total: f32 = labels.values().sum();
        labels.values_mut().for_each(|count| *count /= total);
    }
    let replacement = |(&number, facts): (&usize, &ProfileFacts)| {
        let &(_, log_prior) =
            case.weakened.iter().find(|weakened| weakened.0 == Profile::all()[number].language().code)?;
        Some((number, ProfileFacts { log_prior, ..facts.clone() }))
    };
    let replacements = weak.iter().filter_map(replacement).collect();
    let recorder =
        Arc::new(Recorder { policy: policy.clone(), gold, replacements, asked: Default::default() });
    let mut sample = Sample::new(0);
    sample.add(Passage::tokens(&text, &tokens));
    Model::learn_with(&sample, &case.options, Some(recorder.clone()), |_| ())?;

    let group: Arc<str> = case.group.as_str().into();
    let asked = std::mem::take(&mut *recorder.asked.lock().expect("no panic while it is held"));
    let examples = |(classifier, mut asked): (Classifier, Vec<Asked>)| {
        // The learner's threads ask in any order.
        asked.sort_by(|a, b| a.partial_cmp(b).expect("features are finite"));
        asked.dedup();
        // A case that asks much counts for more, but not in proportion; nor does a larger share of its words.
        let weight = |size: f32| (0.2 + size / tokens.len() as f32).sqrt() / (asked.len() as f32).sqrt();
        let example = |(features, truth, size): &Asked| Example {
            alternatives: vec![features.clone()],
            right: Vec::from_iter(truth.then_some(0)),
            weight: weight(*size),
            group: group.clone(),
            is_real: case.is_real,
        };
        (classifier, asked.iter().map(example).collect())
    };
    Ok(asked.into_iter().map(examples).collect())
}
