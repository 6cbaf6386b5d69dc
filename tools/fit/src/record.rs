//! Runs the learner on a case, and records each question that it asks with the true answer.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use langseam_core::classifier::{ClassWords, Classifiers, Network, ProfileFacts, Question};
use langseam_core::{Model, Passage, Sample};
use langseam_profiles::Profile;
use rustc_hash::FxHashMap;

use crate::cases::Case;

/// A class is in a language only if this share of its words has a gold label.
const LEAST_LABELLED: f32 = 0.45;

/// The share of those that makes a class rich in a language.
const RICH: f32 = 0.4;

#[derive(Clone, Debug)]
pub struct Example {
    pub features: Vec<f32>,
    pub truth: bool,
    pub weight: f32,
    pub group: Arc<str>,
    pub is_real: bool,
}

/// The scores that steer the learner. Where there is none yet, the true answers do.
pub type Policy = [Option<Network>; 3];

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
    policy: Policy,
    /// For each key, the share of its tokens that have each label.
    gold: FxHashMap<String, BTreeMap<Option<&'static str>, f32>>,
    replacements: BTreeMap<usize, ProfileFacts>,
    /// For each score.
    asked: [Mutex<Vec<Asked>>; 3],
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
        question: Question,
        features: &[f32],
        classes: &dyn Fn() -> Vec<ClassWords<'a>>,
    ) -> f32 {
        let classes = classes();
        let languages: Vec<_> = classes.iter().map(|words| self.language(words, None)).collect();
        let truth = match question {
            Question::Name(profile) => languages[0] == Some(Profile::all()[profile].language().code),
            Question::Separation => {
                languages[1].is_some() && self.language(&classes[0], languages[1]).is_some()
            }
            Question::Presence => {
                languages[0].is_some() && languages[1].is_some() && !languages[1..].contains(&languages[0])
            }
        };
        // Names alone have no language to be right or wrong about.
        let is_labelled = |(key, _): &(&str, f32)| {
            self.gold.get(*key).is_some_and(|labels| labels.keys().any(Option::is_some))
        };
        let is_fair = question.score() > 0 || classes[0].iter().any(is_labelled);
        if is_fair && features.iter().all(|feature| feature.is_finite()) {
            let size = classes[0].iter().map(|word| word.1).sum();
            self.asked[question.score()].lock().expect("no panic while it is held").push((
                features.to_vec(),
                truth,
                size,
            ));
        }
        self.policy[question.score()]
            .as_ref()
            .map_or(if truth { 3.0 } else { -3.0 }, |network| network.log_odds(features))
    }

    fn replacement(&self, profile: usize) -> Option<&ProfileFacts> {
        self.replacements.get(&profile)
    }
}

/// The examples for each score that a case gives.
pub fn examples(
    case: &Case,
    policy: &Policy,
    weak: &BTreeMap<usize, ProfileFacts>,
) -> Result<[Vec<Example>; 3]> {
    let (mut text, mut tokens, mut gold) =
        (String::new(), Vec::new(), FxHashMap::<_, BTreeMap<_, f32>>::default());
    for sentence in &case.sentences {
        for (form, label) in sentence {
            tokens.push(text.len()..text.len() + form.len());
            text.extend([form, " "]);
            for (key, _) in langseam_core::keys(form) {
                *gold.entry(key).or_default().entry(*label).or_default() += 1.0;
            }
        }
        text.push('\n');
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
    Ok(recorder.asked.each_ref().map(|asked| {
        let mut asked = std::mem::take(&mut *asked.lock().expect("no panic while it is held"));
        // The learner's threads ask in any order.
        asked.sort_by(|a, b| a.partial_cmp(b).expect("features are finite"));
        asked.dedup();
        // A case that asks much counts for more, but not in proportion; nor does a larger share of its words.
        let weight = |size: f32| (0.2 + size / tokens.len() as f32).sqrt() / (asked.len() as f32).sqrt();
        let example = |(features, truth, size): &Asked| Example {
            features: features.clone(),
            truth: *truth,
            weight: weight(*size),
            group: group.clone(),
            is_real: case.is_real,
        };
        asked.iter().map(example).collect()
    }))
}
