//! Lets the text decide how much each source of knowledge counts.

use rayon::prelude::*;

use crate::corpus::Corpus;
use crate::model::{Blend, Source};
use crate::table::Table;
use crate::{knob, lanes};

/// The sources' scores for a corpus, and their weights so far.
#[derive(Debug, Default)]
pub(super) struct Advice {
    /// For each source and type.
    scores: Vec<Vec<f32>>,
    /// For each class; none if there are no sources.
    pub(super) blends: Vec<Blend>,
    /// Whether a class's sources are its own.
    led: Vec<bool>,
}

impl Advice {
    /// Scores the types under the sources that are new since the last call.
    pub(super) fn score(&mut self, corpus: &Corpus, sources: &[Source]) -> &[Vec<f32>] {
        for source in &sources[self.scores.len()..] {
            self.scores
                .push(corpus.keys.par_iter().with_min_len(1024).map(|key| source.score(key)).collect());
        }
        &self.scores
    }

    /// Gives each class its sources. A class without any borrows the others': a Dutch profile explains many
    /// Frisian words, and if only Dutch could use it, Dutch would swallow them.
    pub(super) fn assign<'a>(&mut self, classes: impl Iterator<Item = &'a [usize]>, borrowing: bool) {
        let classes: Vec<_> = classes.collect();
        let all = classes.concat();
        let blend = |own: &&[usize]| {
            let (sources, odds) = if own.is_empty() && borrowing { (&all[..], -3.0) } else { (*own, 0.0) };
            Blend {
                sources: sources.iter().map(|&source| (source, odds)).collect(),
                severity: if own.is_empty() {
                    0.0
                } else if borrowing {
                    knob("eta", 0.4)
                } else {
                    knob("eta0", 0.0)
                },
                ..Blend::default()
            }
        };
        self.blends = classes.iter().filter(|_| !all.is_empty()).map(blend).collect();
        self.led = classes.iter().map(|own| !own.is_empty()).collect();
    }

    /// Adds the sources' evidence to the left-out spelling scores, and takes a step of EM on their weights.
    pub(super) fn inform(&mut self, spelled: &mut Table, shares: &Table, counts: &[f32]) {
        let (scores, spelt) = (&self.scores, &*spelled);
        let inform = |(class, (blend, &led)): (usize, (&mut Blend, &bool))| {
            let mut parts = vec![0.0; blend.sources.len() + 1];
            let types: f32 = shares.rows().map(|shares| shares[class]).sum();
            blend.ceiling = knob("cap", 0.0)
                - lanes::ln(if knob("capall", 0.0) > 0.0 { spelt.len() as f32 } else { types } + 1.0);
            // Beforehand, the own spelling explains one type and an own source a few.
            let mut explained = vec![if led { knob("mu0", 3.0) } else { 0.01 }; parts.len()];
            explained[0] = 1.0;
            for (number, share) in
                shares.rows().map(|shares| shares[class]).enumerate().filter(|&(_, share)| share > 0.01)
            {
                blend.hear(spelt[number][class], |source| scores[source][number], &mut parts);
                explained.iter_mut().zip(&parts).for_each(|(sum, part)| *sum += share * part);
            }
            let scale = if led { 1.0 } else { knob("bor", 1.0) };
            explained[1..].iter_mut().for_each(|explained| *explained *= scale);
            for ((_, odds), by_source) in blend.sources.iter_mut().zip(&explained[1..]) {
                *odds = if led {
                    lanes::ln(by_source / explained[0])
                } else {
                    lanes::ln(by_source / explained[0]).clamp(knob("bmin", -9.0), knob("bmax", -2.5))
                };
            }
            blend.offset =
                -lanes::ln(1.0 + blend.sources.iter().map(|&(_, odds)| lanes::exp(odds)).sum::<f32>())
                    * knob("gam", 1.0);
            let gain = |number| {
                blend.hear(spelt[number][class], |source| scores[source][number], &mut parts) + blend.offset
            };
            let mut gain = gain;
            let tokens: f32 = shares.rows().zip(counts).map(|(shares, count)| shares[class] * count).sum();
            let (kappa, slack) = (
                if blend.severity > 0.0 { knob("kappa", 0.0) } else { knob("kappa0", 0.0) * f32::from(led) },
                knob("slack", 2.0),
            );
            let gain = |number: usize| {
                let expected = tokens
                    * lanes::exp(
                        blend.sources.iter().map(|&(source, _)| scores[source][number]).fold(-40.0, f32::max),
                    );
                gain(number) - kappa * lanes::ln((counts[number] / (knob2() + slack * expected)).max(1.0))
            };
            (0..spelt.len()).map(gain).collect::<Vec<_>>()
        };
        let gains: Vec<_> = self.blends.par_iter_mut().zip(&self.led).enumerate().map(inform).collect();
        for (class, gains) in gains.into_iter().enumerate() {
            spelled.rows_mut().zip(gains).for_each(|(row, gain)| row[class] += gain);
        }
    }
}
fn knob2() -> f32 {
    static K: std::sync::OnceLock<f32> = std::sync::OnceLock::new();
    *K.get_or_init(|| knob("base", 1.0))
}
