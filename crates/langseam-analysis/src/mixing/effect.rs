//! Whether groups differ in their languages' shares: an effect size, and a permutation test of whole units.

use hashbrown::HashMap;

use super::resample::{Resampler, add};
use super::results::{Group, Test, Unit};
use super::slots::SPEAKER;
use super::store::Utterance;
use crate::interner::NONE;
use crate::listed::{LISTED_LANGUAGES, Listed};

/// A test takes a random sample of about so many units. More would find smaller effects, and take longer.
const MOST_UNITS: u64 = 20_000;

/// Cramér's V of words by group and language; `None` without two of each. Here and in the test, the rarest of many
/// `languages` are pooled, as sparse columns of a contingency table usually are.
pub(super) fn cramers_v(groups: &[Group], languages: usize) -> Option<f64> {
    let listed = Listed::of(languages, LISTED_LANGUAGES);
    let row = |group: &Group| {
        listed.sums(group.figures.languages.iter().map(|share| (share.place, share.words as f64)))
    };
    let table: Vec<_> = groups.iter().flat_map(row).collect();
    let totals = totals(&table, listed.columns());
    let smaller = groups.len().min(totals.iter().filter(|&&total| total > 0.0).count());
    (smaller > 1).then(|| (phi_squared(&table, &totals) / (smaller - 1) as f64).sqrt())
}

fn totals(table: &[f64], languages: usize) -> Vec<f64> {
    let mut totals = vec![0.0; languages];
    table.chunks(languages).for_each(|row| add(&mut totals, 1.0, row));
    totals
}

/// Pearson's χ² over the number of words.
fn phi_squared(table: &[f64], totals: &[f64]) -> f64 {
    let all: f64 = totals.iter().sum();
    let of_row = |row: &[f64]| {
        let words: f64 = row.iter().sum();
        let cells = row.iter().zip(totals).filter(|(_, total)| **total > 0.0);
        cells.map(|(count, total)| (count - words * total / all).powi(2) / (words * total)).sum::<f64>()
    };
    table.chunks(totals.len()).map(of_row).sum()
}

/// How speakers are spread over groups.
#[derive(Default)]
pub(super) struct Speakers {
    last_group: Vec<Option<u32>>,
    count: u64,
    /// How often a speaker enters a group; it equals `count` if none is in two.
    entries: u64,
    some_unknown: bool,
}

impl Speakers {
    pub fn add(&mut self, utterance: &Utterance<'_>, group: usize) {
        let speaker = utterance.metadata[SPEAKER];
        self.some_unknown |= speaker == NONE;
        self.last_group.resize(self.last_group.len().max(speaker as usize + 1), None);
        let last = self.last_group[speaker as usize].replace(group as u32);
        self.count += u64::from(last.is_none());
        self.entries += u64::from(last != Some(group as u32));
    }
}

/// How a breakdown divides a corpus.
pub(super) struct Design<'a> {
    pub by_document: bool,
    pub groups: u64,
    pub documents: u64,
    /// The parts that groups have in documents; it equals `documents` if none is shared.
    pub parts: u64,
    pub utterances: u64,
    pub speakers: &'a Speakers,
}

impl Design<'_> {
    /// The permutation unit and how many there are: the largest unit that some group has two of.
    fn unit(&self) -> Option<(Unit, u64)> {
        let Speakers { count, entries, some_unknown, .. } = *self.speakers;
        let shared = self.parts > self.documents;
        let of_speakers = entries == count && (shared || count <= self.documents);
        let units = [
            (Unit::Speakers, entries, !some_unknown && (self.by_document || of_speakers)),
            (Unit::Documents, self.parts, true),
            // Otherwise a difference between documents would pass for one between groups.
            (Unit::Sentences, self.utterances, self.by_document || shared),
        ];
        let fit = units.into_iter().find(|&(_, units, fit)| fit && units > self.groups);
        fit.map(|(unit, units, _)| (unit, units))
    }
}

/// The units of a permutation test, each with its group and its words in each language.
pub(super) struct Units {
    unit: Unit,
    /// Whether sentences stay in their documents.
    within_documents: bool,
    /// A unit takes part if its random number is at most this.
    threshold: u64,
    resampler: Resampler,
    listed: Listed,
    places: HashMap<(u64, usize), usize>,
    /// The sampled groups, numbered afresh.
    numbers: HashMap<usize, u32>,
    groups: Vec<u32>,
    documents: Vec<u64>,
    counts: Vec<f64>,
}

impl Units {
    /// `None` if there is no unit to permute.
    pub fn new(design: &Design<'_>, languages: usize, resampler: Resampler) -> Option<Self> {
        let (unit, units) = design.unit()?;
        Some(Self {
            unit,
            within_documents: unit == Unit::Sentences && !design.by_document,
            threshold: (u64::MAX / units).saturating_mul(MOST_UNITS + 1),
            resampler,
            listed: Listed::of(languages, LISTED_LANGUAGES),
            places: HashMap::new(),
            numbers: HashMap::new(),
            groups: Vec::new(),
            documents: Vec::new(),
            counts: Vec::new(),
        })
    }

    pub fn add(&mut self, utterance: &Utterance<'_>, group: usize, counts: &[(u32, f64)]) {
        let unit = match self.unit {
            Unit::Speakers => utterance.metadata[SPEAKER].into(),
            Unit::Documents => utterance.document,
            Unit::Sentences => utterance.number,
        };
        if self.resampler.branch(unit).branch(group as u64).seed > self.threshold {
            return;
        }
        let counts = self.listed.sums(counts.iter().map(|&(language, words)| (language as usize, words)));
        let place = *self.places.entry((unit, group)).or_insert_with(|| {
            let next = self.numbers.len() as u32;
            self.groups.push(*self.numbers.entry(group).or_insert(next));
            self.documents.push(if self.within_documents { utterance.document } else { 0 });
            self.counts.resize(self.counts.len() + counts.len(), 0.0);
            self.groups.len() - 1
        });
        add(&mut self.counts[place * counts.len()..], 1.0, &counts);
    }

    /// Permutes the units among the groups, each group keeping its number of them.
    pub fn test(&self) -> Test {
        let languages = self.listed.columns();
        let totals = totals(&self.counts, languages);
        let statistic = |groups: &[u32]| {
            let mut table = vec![0.0; self.numbers.len() * languages];
            for (&group, counts) in groups.iter().zip(self.counts.chunks(languages)) {
                add(&mut table[group as usize * languages..], 1.0, counts);
            }
            phi_squared(&table, &totals)
        };
        let strata: Vec<_> = self.documents.chunk_by(u64::eq).map(<[u64]>::len).collect();
        let p_value = self.resampler.p_value(statistic(&self.groups), |rng| {
            let (mut groups, mut start) = (self.groups.clone(), 0);
            for size in &strata {
                rng.shuffle(&mut groups[start..][..*size]);
                start += size;
            }
            statistic(&groups)
        });
        Test {
            p_value,
            moved: self.unit,
            units: self.groups.len() as u64,
            permutations: self.resampler.count,
        }
    }
}
