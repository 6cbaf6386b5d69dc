//! The sources that classes draw on (profiles and word lists), and their mixture weights beside each class's own
//! character model.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::hypothesis::LatentClass;
use super::writing;
use crate::corpus::Corpus;
use crate::identify::Candidates;
use crate::matrix::Matrix;
use crate::model::{IMPOSSIBLE, MixtureWeights, Source, SourceSet};
use crate::tag::Tag;
use crate::text::Script;
use crate::tuning::corpus::LIST_WORDS_PER_STRAY;
use crate::tuning::training::{
    ALLOWED_COUNT, ALLOWED_EXCESS, FREQUENCY_PENALTY, OWN_MODEL_BOOST, SOURCE_PSEUDO_COUNT,
};
use crate::{Options, lanes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SourceId {
    Profile(usize),
    /// A place in [`Hinted::lists`].
    List(usize),
}

/// A language that the user gave words of.
#[derive(Debug)]
pub(super) struct Hint {
    pub(super) tag: Tag,
    pub(super) lists: Vec<SourceId>,
    /// Whether they describe its spelling, and not only a few of its words.
    pub(super) broad: bool,
}

#[derive(Debug, Default)]
pub(super) struct Hinted {
    pub(super) hints: Vec<Hint>,
    /// Each with the writing systems that it has words in.
    lists: Vec<(Source, BTreeSet<Script>)>,
}

impl Hinted {
    /// Where codes are told, hints for other languages are left out, and the rest take the told form of their code.
    pub(super) fn new(options: &Options, candidates: &Candidates) -> Self {
        let mut hinted = Self::default();
        let told: Vec<_> = match candidates.told.is_empty() {
            true => options.hints.main_languages().collect(),
            false => options.hints.languages.iter().collect(),
        };
        for told in told {
            let own = Tag::new(&told.code);
            let same = candidates.told.iter().filter(|tag| tag.is_same_language(&own));
            let tag = same.min_by_key(|tag| !tag.text.eq_ignore_ascii_case(&own.text)).cloned();
            let Some(tag) = tag.or(candidates.told.is_empty().then_some(own)) else { continue };
            let first = hinted.lists.len();
            hinted.lists.extend(
                [&told.listed, &told.labelled]
                    .into_iter()
                    .filter(|list| !list.is_empty())
                    .map(|list| (Source::list(list), systems(list))),
            );
            let (lists, broad) =
                (first..hinted.lists.len(), hinted.lists[first..].iter().any(|list| list.0.is_broad()));
            hinted.hints.extend((!lists.is_empty()).then(|| Hint {
                tag,
                lists: lists.map(SourceId::List).collect(),
                broad,
            }));
        }
        hinted
    }

    /// What a model keeps of a mixture's sources.
    pub(super) fn into_sources(self, mixture: SourceMixture, candidates: &Candidates) -> SourceSet {
        let mut lists: Vec<_> = self.lists.into_iter().map(|list| Some(list.0)).collect();
        let source = |id| match id {
            SourceId::Profile(profile) => Source::Profile(candidates.bytes(profile).into()),
            SourceId::List(list) => lists[list].take().expect("a mixture names each source once"),
        };
        SourceSet {
            sources: mixture.ids.into_iter().map(source).collect(),
            class_weights: mixture.class_weights,
        }
    }
}

/// The writing systems of a list's words, strays aside.
fn systems(list: &BTreeMap<String, f32>) -> BTreeSet<Script> {
    let mut all: Vec<_> = list.keys().map(|key| writing::system(key)).collect();
    all.sort_unstable();
    all.chunk_by(|a, b| a == b)
        .filter(|same| same.len() * LIST_WORDS_PER_STRAY >= all.len())
        .map(|same| same[0])
        .collect()
}

/// The sources' scores for the types of one corpus, computed on demand and cached.
pub(super) struct SourceScores<'a> {
    pub(super) hinted: &'a Hinted,
    pub(super) candidates: &'a Candidates,
    corpus: &'a Corpus,
    scores: Mutex<BTreeMap<SourceId, Arc<[f32]>>>,
}

impl<'a> SourceScores<'a> {
    pub(super) fn new(corpus: &'a Corpus, hinted: &'a Hinted, candidates: &'a Candidates) -> Self {
        Self { hinted, candidates, corpus, scores: Mutex::default() }
    }

    /// The log probability of each type.
    pub(super) fn scores(&self, id: SourceId) -> Arc<[f32]> {
        let cache = || self.scores.lock().expect("no panic while it is held");
        let known = cache().get(&id).cloned();
        known.unwrap_or_else(|| {
            let scores: Vec<_> =
                self.corpus.keys.par_chunks(1024).flat_map_iter(|keys| self.score(id, keys)).collect();
            cache().entry(id).or_insert(scores.into()).clone()
        })
    }

    pub(super) fn score(&self, id: SourceId, keys: &[impl AsRef<str>]) -> Vec<f32> {
        match id {
            SourceId::Profile(profile) => Source::Profile(self.candidates.bytes(profile).into()).score(keys),
            SourceId::List(list) => {
                let (list, systems) = &self.hinted.lists[list];
                let own = |(score, key): (f32, &str)| {
                    if systems.contains(&writing::system(key)) { score } else { IMPOSSIBLE }
                };
                list.score(keys).into_iter().zip(keys.iter().map(AsRef::as_ref)).map(own).collect()
            }
        }
    }

    /// The mixture of each class's sources, all of equal weight so far.
    pub(super) fn mixture(&self, classes: &[LatentClass]) -> SourceMixture {
        let of_class = |class: &LatentClass| -> Vec<_> {
            let lists = class.hint.into_iter().flat_map(|hint| self.hinted.hints[hint].lists.iter().copied());
            class.profile.map(SourceId::Profile).into_iter().chain(lists).collect()
        };
        let of_classes: Vec<_> = classes.iter().map(of_class).collect();
        let mut ids = of_classes.concat();
        ids.sort_unstable();
        ids.dedup();
        let weights = |own: &Vec<SourceId>| MixtureWeights {
            sources: own.iter().map(|id| (ids.partition_point(|other| other < id), 0.0)).collect(),
            ..MixtureWeights::default()
        };
        let class_weights = of_classes.iter().filter(|_| !ids.is_empty()).map(weights).collect();
        SourceMixture { scores: ids.iter().map(|&id| self.scores(id)).collect(), ids, class_weights }
    }
}

/// How each class mixes its sources with its own spelling.
#[derive(Clone, Debug, Default)]
pub(super) struct SourceMixture {
    ids: Vec<SourceId>,
    /// For each source and type.
    scores: Vec<Arc<[f32]>>,
    /// For each class; none if there are no sources.
    class_weights: Vec<MixtureWeights>,
}

impl SourceMixture {
    /// Takes one EM step on the mixture weights, and mixes the sources into the leave-one-out `spelling` scores.
    pub(super) fn mix_into(&mut self, spelling: &mut Matrix, posteriors: &Matrix, counts: &[f32]) {
        let (scores, own_scores, total) = (&self.scores, &*spelling, counts.iter().sum::<f32>());
        let mix_into = |(class, weights): (usize, &mut MixtureWeights)| {
            let own = || posteriors.rows().map(|posteriors| posteriors[class]);
            weights.ceiling = -lanes::ln(own().sum::<f32>() + 1.0);
            if weights.sources.is_empty() {
                return Vec::new();
            }
            let mut parts = vec![0.0; weights.sources.len() + 1];
            let log_ratio = |weights: &MixtureWeights, number: usize, parts: &mut [f32]| {
                weights.log_ratio(own_scores[number][class], |source| scores[source][number], parts)
            };
            let mut explained = vec![SOURCE_PSEUDO_COUNT; parts.len()];
            explained[0] = 1.0;
            for (number, share) in own().enumerate().filter(|&(_, share)| share > 0.01) {
                log_ratio(weights, number, &mut parts);
                explained.iter_mut().zip(&parts).for_each(|(sum, part)| *sum += share * part);
            }
            explained[0] += OWN_MODEL_BOOST * explained[1..].iter().sum::<f32>();
            for ((_, odds), part) in weights.sources.iter_mut().zip(&explained[1..]) {
                *odds = lanes::ln(part / explained[0]);
            }
            weights.offset = lanes::ln(explained[0] / explained.iter().sum::<f32>());
            let tokens: f32 = own().zip(counts).map(|(share, count)| share * count).sum();
            // The frequency penalty fades out for a majority class, which has no larger one to take words from.
            let minority = (2.0 - 2.0 * tokens / total).min(1.0).powi(4);
            let weight = FREQUENCY_PENALTY * minority * (1.0 - lanes::exp(weights.offset));
            let excess = |number: usize| {
                let score = weights
                    .sources
                    .iter()
                    .map(|&(source, _)| scores[source][number])
                    .fold(f32::MIN, f32::max);
                counts[number] / (ALLOWED_COUNT + ALLOWED_EXCESS * tokens * lanes::exp(score))
            };
            let penalty = |number| weight * lanes::ln(excess(number).max(1.0));
            (0..own_scores.len())
                .map(|number| log_ratio(weights, number, &mut parts) - penalty(number))
                .collect()
        };
        let gains: Vec<_> = self.class_weights.par_iter_mut().enumerate().map(mix_into).collect();
        for (class, gains) in gains.into_iter().enumerate() {
            spelling.rows_mut().zip(gains).for_each(|(row, gain)| row[class] += gain);
        }
    }

    /// The share of a class's types that its sources explain.
    pub(super) fn weight(&self, class: usize) -> f32 {
        self.class_weights.get(class).map_or(0.0, |weights| 1.0 - lanes::exp(weights.offset))
    }

    /// The best score that a class's sources give a type, if it has any.
    pub(super) fn score(&self, class: usize, number: usize) -> Option<f32> {
        self.class_weights
            .get(class)?
            .sources
            .iter()
            .map(|&(source, _)| self.scores[source][number])
            .reduce(f32::max)
    }

    /// A type's mixed score in a class, given its score under the class's character model.
    pub(super) fn blended(&self, class: usize, number: usize, spelling: f32) -> f32 {
        let log_ratio = |weights: &MixtureWeights| {
            weights.log_ratio(spelling, |source| self.scores[source][number], &mut [0.0; 8])
        };
        spelling + self.class_weights.get(class).map_or(0.0, log_ratio)
    }
}
