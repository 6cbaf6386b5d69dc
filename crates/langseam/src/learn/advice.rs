//! Lets the text decide how much each source of knowledge counts.
//!
//! Where the text gives the classes by itself, context keeps them apart and the sources only sharpen them. Where
//! a class rests on a source alone, a well-known language would swallow a relative that nothing is known of, as
//! Dutch would Frisian. So the advice is then *wary*: the unknown language may borrow the others' sources, and a
//! source also counts against the words that it does not expect.

use rayon::prelude::*;

use super::leads::Leads;
use super::search::Search;
use crate::corpus::Corpus;
use crate::lanes;
use crate::model::{Blend, Source};
use crate::table::Table;

/// Beforehand a class's source explains this many of its types, and its own spelling one.
const TRUST: f32 = 3.0;

/// The range of the log odds on a borrowed source. Higher, and an unrelated language takes inserted words.
const BORROWED: (f32, f32) = (-3.2, -2.5);

/// How much a wary source counts against a word that the text's own spelling explains better.
const SEVERITY: f32 = 0.6;

/// To a wary source, a word is too frequent to be its own beyond this count plus this multiple of what it expects.
const ALLOWED_COUNT: f32 = 3.0;
const ALLOWED_EXCESS: f32 = 2.0;

/// The sources' scores for a corpus, and their weights so far.
#[derive(Debug, Default)]
pub(super) struct Advice {
    /// For each source and type.
    scores: Vec<Vec<f32>>,
    /// For each class; none if there are no sources.
    pub(super) blends: Vec<Blend>,
    /// How many of each blend's sources are its own; the rest are borrowed.
    own: Vec<usize>,
}

impl Advice {
    /// Scores the types under the sources that are new since the last call.
    pub(super) fn score(&mut self, corpus: &Corpus, sources: &[Source]) -> &[Vec<f32>] {
        for source in &sources[self.scores.len()..] {
            self.scores.push(corpus.keys.par_chunks(1024).flat_map_iter(|keys| source.score(keys)).collect());
        }
        &self.scores
    }

    /// Gives each class its sources.
    pub(super) fn assign(&mut self, leads: &Leads, search: &Search<'_>) {
        let of_classes = || search.classes.iter().map(|class| class.lead);
        let broad = || {
            of_classes()
                .flat_map(|lead| leads.sources_of(lead))
                .filter(|&&source| leads.sources[source].is_broad())
        };
        let blend = |lead| {
            let own = leads.sources_of(lead).iter().map(|&source| (source, 0.0));
            let borrowed = broad()
                .filter(|_| search.seeded && !leads.is_broad(lead))
                .map(|&source| (source, BORROWED.0));
            let severity = if search.seeded && leads.is_broad(lead) { SEVERITY } else { 0.0 };
            Blend { sources: own.chain(borrowed).collect(), severity, ..Blend::default() }
        };
        self.own = of_classes().map(|lead| leads.sources_of(lead).len()).collect();
        self.blends = of_classes().filter(|_| self.own.iter().any(|&own| own > 0)).map(blend).collect();
    }

    /// Takes a step of EM on the sources' weights, and adds their evidence to the left-out spelling scores.
    pub(super) fn inform(&mut self, spelled: &mut Table, shares: &Table, counts: &[f32]) {
        let (scores, spelt) = (&self.scores, &*spelled);
        let inform = |(class, (blend, &owned)): (usize, (&mut Blend, &usize))| {
            let mut parts = vec![0.0; blend.sources.len() + 1];
            let hear = |blend: &Blend, number: usize, parts: &mut [f32]| {
                blend.hear(spelt[number][class], |source| scores[source][number], parts)
            };
            let own = || shares.rows().map(|shares| shares[class]);
            blend.ceiling = -lanes::ln(own().sum::<f32>() + 1.0);
            let mut explained = vec![0.0; parts.len()];
            explained[1..=owned].fill(TRUST);
            explained[0] = 1.0;
            for (number, share) in own().enumerate().filter(|&(_, share)| share > 0.01) {
                hear(blend, number, &mut parts);
                explained.iter_mut().zip(&parts).for_each(|(sum, part)| *sum += share * part);
            }
            for (at, (_, odds)) in blend.sources.iter_mut().enumerate() {
                *odds = lanes::ln(explained[at + 1] / explained[0]);
                *odds = if at < owned { *odds } else { odds.clamp(BORROWED.0, BORROWED.1) };
            }
            blend.offset =
                -lanes::ln(1.0 + blend.sources.iter().map(|&(_, odds)| lanes::exp(odds)).sum::<f32>());

            let tokens: f32 = own().zip(counts).map(|(share, count)| share * count).sum();
            let excess = |number: usize| {
                let score =
                    blend.sources.iter().map(|&(source, _)| scores[source][number]).fold(f32::MIN, f32::max);
                counts[number] / (ALLOWED_COUNT + ALLOWED_EXCESS * tokens * lanes::exp(score))
            };
            let penalty =
                |number| if blend.severity > 0.0 { lanes::ln(excess(number).max(1.0)) } else { 0.0 };
            (0..spelt.len())
                .map(|number| hear(blend, number, &mut parts) - penalty(number))
                .collect::<Vec<_>>()
        };
        let gains: Vec<_> = self.blends.par_iter_mut().zip(&self.own).enumerate().map(inform).collect();
        for (class, gains) in gains.into_iter().enumerate() {
            spelled.rows_mut().zip(gains).for_each(|(row, gain)| row[class] += gain);
        }
    }
}
