//! The profiles and word lists that classes draw on, and how much each counts beside the text's own spelling.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::writing;
use crate::corpus::Corpus;
use crate::identify::Candidates;
use crate::model::{Blend, IMPOSSIBLE, Knowledge, Source};
use crate::profile::Profile;
use crate::table::Table;
use crate::tag::Tag;
use crate::text::Script;
use crate::{Options, lanes};

/// Pseudo-count: beforehand a class's source explains this many of its types, and its own spelling one.
const SOURCE_PRIOR: f32 = 3.0;

/// The own spelling's weight is raised by this part of the sources'. More suits text unlike a profile's source.
const OWN_SPELLING: f32 = 0.1;

/// A word is too frequent for a class beyond this count plus this multiple of what its sources expect there, and
/// pays this part of the logarithm of its excess. Otherwise a small class takes the function words that it shares
/// with a large one.
const ALLOWED_COUNT: f32 = 3.0;
const ALLOWED_EXCESS: f32 = 2.0;
const EXCESS_COST: f32 = 0.7;

/// A script with under one in so many of a list's words is a stray, as English words are in many a list.
const LIST_PER_STRAY: usize = 20;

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
    pub(super) fn into_knowledge(self, mixture: SourceMixture, candidates: &Candidates) -> Knowledge {
        let mut lists: Vec<_> = self.lists.into_iter().map(|list| Some(list.0)).collect();
        let source = |id| match id {
            SourceId::Profile(profile) => Source::Profile(Profile::builtin(candidates.facts(profile).bytes)),
            SourceId::List(list) => lists[list].take().expect("a mixture names each source once"),
        };
        Knowledge { sources: mixture.ids.into_iter().map(source).collect(), blends: mixture.blends }
    }
}

/// The writing systems of a list's words, strays aside.
fn systems(list: &BTreeMap<String, f32>) -> BTreeSet<Script> {
    let mut all: Vec<_> = list.keys().map(|key| writing::system(key)).collect();
    all.sort_unstable();
    all.chunk_by(|a, b| a == b)
        .filter(|same| same.len() * LIST_PER_STRAY >= all.len())
        .map(|same| same[0])
        .collect()
}

/// The sources' scores for the types of one corpus, each worked out when first needed.
pub(super) struct Sources<'a> {
    pub(super) hinted: &'a Hinted,
    pub(super) candidates: &'a Candidates,
    corpus: &'a Corpus,
    scores: Mutex<BTreeMap<SourceId, Arc<[f32]>>>,
}

impl<'a> Sources<'a> {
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
            SourceId::Profile(profile) => {
                Source::Profile(Profile::builtin(self.candidates.bytes(profile))).score(keys)
            }
            SourceId::List(list) => {
                let (list, systems) = &self.hinted.lists[list];
                let own = |(score, key): (f32, &str)| {
                    if systems.contains(&writing::system(key)) { score } else { IMPOSSIBLE }
                };
                list.score(keys).into_iter().zip(keys.iter().map(AsRef::as_ref)).map(own).collect()
            }
        }
    }

    /// The mixture in which each class has these sources, all of equal weight so far.
    pub(super) fn mixture(&self, of_classes: &[Vec<SourceId>]) -> SourceMixture {
        let mut ids = of_classes.concat();
        ids.sort_unstable();
        ids.dedup();
        let blend = |own: &Vec<SourceId>| Blend {
            sources: own.iter().map(|id| (ids.partition_point(|other| other < id), 0.0)).collect(),
            ..Blend::default()
        };
        let blends = of_classes.iter().filter(|_| !ids.is_empty()).map(blend).collect();
        SourceMixture { scores: ids.iter().map(|&id| self.scores(id)).collect(), ids, blends }
    }
}

/// How each class mixes its sources with its own spelling.
#[derive(Clone, Debug, Default)]
pub(super) struct SourceMixture {
    ids: Vec<SourceId>,
    /// For each source and type.
    scores: Vec<Arc<[f32]>>,
    /// For each class; none if there are no sources.
    blends: Vec<Blend>,
}

impl SourceMixture {
    /// Takes a step of EM on the sources' weights, and adds their evidence to the leave-one-out spelling scores.
    pub(super) fn inform(&mut self, spelled: &mut Table, shares: &Table, counts: &[f32]) {
        let (scores, spelt, total) = (&self.scores, &*spelled, counts.iter().sum::<f32>());
        let inform = |(class, blend): (usize, &mut Blend)| {
            let own = || shares.rows().map(|shares| shares[class]);
            blend.ceiling = -lanes::ln(own().sum::<f32>() + 1.0);
            if blend.sources.is_empty() {
                return Vec::new();
            }
            let mut parts = vec![0.0; blend.sources.len() + 1];
            let hear = |blend: &Blend, number: usize, parts: &mut [f32]| {
                blend.hear(spelt[number][class], |source| scores[source][number], parts)
            };
            let mut explained = vec![SOURCE_PRIOR; parts.len()];
            explained[0] = 1.0;
            for (number, share) in own().enumerate().filter(|&(_, share)| share > 0.01) {
                hear(blend, number, &mut parts);
                explained.iter_mut().zip(&parts).for_each(|(sum, part)| *sum += share * part);
            }
            explained[0] += OWN_SPELLING * explained[1..].iter().sum::<f32>();
            for ((_, odds), part) in blend.sources.iter_mut().zip(&explained[1..]) {
                *odds = lanes::ln(part / explained[0]);
            }
            blend.offset = lanes::ln(explained[0] / explained.iter().sum::<f32>());
            let tokens: f32 = own().zip(counts).map(|(share, count)| share * count).sum();
            // A class with most of the tokens has no larger one to take words from.
            let minority = (2.0 - 2.0 * tokens / total).min(1.0).powi(4);
            let weight = EXCESS_COST * minority * (1.0 - lanes::exp(blend.offset));
            let excess = |number: usize| {
                let score =
                    blend.sources.iter().map(|&(source, _)| scores[source][number]).fold(f32::MIN, f32::max);
                counts[number] / (ALLOWED_COUNT + ALLOWED_EXCESS * tokens * lanes::exp(score))
            };
            let penalty = |number| weight * lanes::ln(excess(number).max(1.0));
            (0..spelt.len()).map(|number| hear(blend, number, &mut parts) - penalty(number)).collect()
        };
        let gains: Vec<_> = self.blends.par_iter_mut().enumerate().map(inform).collect();
        for (class, gains) in gains.into_iter().enumerate() {
            spelled.rows_mut().zip(gains).for_each(|(row, gain)| row[class] += gain);
        }
    }

    /// The share of a class's types that its sources explain.
    pub(super) fn weight(&self, class: usize) -> f32 {
        self.blends.get(class).map_or(0.0, |blend| 1.0 - lanes::exp(blend.offset))
    }

    /// The best score that a class's sources give a type, if it has any.
    pub(super) fn score(&self, class: usize, number: usize) -> Option<f32> {
        self.blends
            .get(class)?
            .sources
            .iter()
            .map(|&(source, _)| self.scores[source][number])
            .reduce(f32::max)
    }

    /// A type's score in a class, if its own spelling scored it so.
    pub(super) fn blended(&self, class: usize, number: usize, spelled: f32) -> f32 {
        let hear = |blend: &Blend| blend.hear(spelled, |source| self.scores[source][number], &mut [0.0; 8]);
        spelled + self.blends.get(class).map_or(0.0, hear)
    }
}
