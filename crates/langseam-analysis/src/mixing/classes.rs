//! The figures of classes of words: parts of speech and frequency bands.

use std::cmp::Reverse;
use std::io;

use super::groups::Partition;
use super::resample::{BucketAssigner, FEWEST_UNITS, MOST_RESAMPLED_GROUPS, Resampler, Size, add, shares};
use super::results::{Figures, Positions, Share, Test};
use super::runs::{LanguageRun, RunTracker};
use super::store::{LabelStore, Segment};
use crate::interner::NONE;

#[derive(Clone)]
struct Class {
    /// By language.
    words: Vec<u64>,
    insertions: Vec<u64>,
    positions: Positions,
}

/// Divides the words by their `class`, which is below `classes` and [`NONE`] for no class.
pub(super) fn partition(
    store: &mut LabelStore,
    class: impl Fn(&Segment) -> u32,
    classes: usize,
    languages: &[String],
    resampler: Resampler,
) -> io::Result<Partition> {
    let (all, covered) = count(store, &class, classes, languages.len())?;
    let words = |class: usize| all[class].words.iter().sum::<u64>();
    let mut found: Vec<_> = (1..classes).filter(|&class| words(class) > 0).collect();
    found.sort_by_key(|&class| Reverse(words(class)));
    let largest = &found[..found.len().min(MOST_RESAMPLED_GROUPS)];
    let mut rank_of = vec![None; classes];
    largest.iter().enumerate().for_each(|(rank, &class)| rank_of[class] = Some(rank));
    let assigner = BucketAssigner::new(&covered, largest.len(), resampler);
    let rank = |word: &Segment| rank_of[class(word) as usize];
    let tables = assigner
        .map(|assigner| Tables::of(store, assigner, rank, largest.len(), languages.len()))
        .transpose()?;

    let figures = |&class: &usize| {
        let rows = tables.as_ref().zip(rank_of[class]).map(|(tables, rank)| tables.rows(rank));
        let rows = rows.filter(|rows| rows.len() as u64 >= FEWEST_UNITS);
        let spreads =
            rows.map(|rows| resampler.branch(class as u64).bootstrap(&rows, |row| shares(row).collect()));
        let share = |at: usize| Share {
            language: languages[at].clone(),
            place: at,
            words: all[class].words[at],
            share: all[class].words[at] as f64 / words(class) as f64,
            interval: spreads.as_ref().and_then(|spreads| Some(spreads[at]?.interval)),
            insertions: all[class].insertions[at],
        };
        let present = (0..languages.len()).filter(|&at| all[class].words[at] > 0);
        let figures = Figures {
            words: words(class),
            languages: Figures::places(languages.len(), present).into_iter().map(share).collect(),
            insertions: all[class].insertions.iter().sum(),
            runs: None,
            positions: Some(all[class].positions),
            resampled: spreads.and(tables.as_ref()).map(|tables| tables.assigner.unit),
        };
        (class as u32, figures)
    };
    let groups = found.iter().map(figures).collect();
    Ok(Partition { groups, covered, test: tables.map(|tables| tables.test(resampler.branch(u64::MAX))) })
}

fn count(
    store: &mut LabelStore,
    class: impl Fn(&Segment) -> u32,
    classes: usize,
    languages: usize,
) -> io::Result<(Vec<Class>, Size)> {
    let none =
        Class { words: vec![0; languages], insertions: vec![0; languages], positions: Positions::default() };
    let (mut all, mut covered, mut tracker) = (vec![none; classes], Size::default(), RunTracker::default());
    let ended = |all: &mut [Class], run: LanguageRun| {
        all[class(&run.first) as usize].insertions[run.first.language as usize] +=
            u64::from(run.is_insertion());
    };
    store.replay(|utterance| {
        let mut words = 0;
        for word in utterance.segments.iter().filter(|word| class(word) != NONE) {
            all[class(word) as usize].words[word.language as usize] += 1;
            words += 1;
        }
        if words > 0 {
            covered.add(utterance, words);
        }
        for pair in utterance.segments.windows(2).filter(|pair| pair[0].language != pair[1].language) {
            all[class(&pair[0]) as usize].positions.before_switch += 1;
            all[class(&pair[1]) as usize].positions.after_switch += 1;
        }
        tracker.read(utterance, 0, |run| ended(&mut all, run));
    })?;
    tracker.open.into_iter().for_each(|run| ended(&mut all, run));
    Ok((all, covered))
}

/// For each bucket, words by class and language.
struct Tables {
    assigner: BucketAssigner,
    languages: usize,
    observed: Vec<Vec<f64>>,
    /// As they would be if, within each unit, every class had the same shares.
    expected: Vec<Vec<f64>>,
}

impl Tables {
    fn of(
        store: &mut LabelStore,
        assigner: BucketAssigner,
        rank: impl Fn(&Segment) -> Option<usize>,
        classes: usize,
        languages: usize,
    ) -> io::Result<Self> {
        let empty = vec![vec![0.0; classes * languages]; assigner.buckets];
        let mut tables = Self { assigner, languages, observed: empty.clone(), expected: empty };
        let mut margins = Margins {
            bucket: 0,
            present: Vec::new(),
            by_class: vec![0.0; classes],
            by_language: vec![0.0; languages],
        };
        store.replay(|utterance| {
            let mut words = utterance
                .segments
                .iter()
                .filter_map(|word| Some((rank(word)?, word.language as usize)))
                .peekable();
            if words.peek().is_none() {
                return;
            }
            let (assigned, bucket) = (tables.assigner.assigned, tables.assigner.bucket(utterance));
            if tables.assigner.assigned > assigned {
                margins.settle(&mut tables.expected);
                margins.bucket = bucket;
            }
            for (class, language) in words {
                tables.observed[bucket][class * languages + language] += 1.0;
                margins.add(class, language);
            }
        })?;
        margins.settle(&mut tables.expected);
        Ok(tables)
    }

    /// A class's words by language, for each bucket that has some.
    fn rows(&self, class: usize) -> Vec<Vec<f64>> {
        let rows = self.observed.iter().map(|table| &table[class * self.languages..][..self.languages]);
        rows.filter(|row| row.iter().any(|&count| count > 0.0)).map(<[f64]>::to_vec).collect()
    }

    /// A sign-flip test. Every document holds every class, so documents cannot be permuted. Instead they swap their
    /// observed and expected tables at random, which under no effect are as likely to differ one way as the other.
    fn test(&self, resampler: Resampler) -> Test {
        let mut expected = vec![0.0; self.expected[0].len()];
        self.expected.iter().for_each(|table| add(&mut expected, 1.0, table));
        let mut residuals = self.observed.clone();
        residuals.iter_mut().zip(&self.expected).for_each(|(residual, table)| add(residual, -1.0, table));
        let statistic = |sign: &mut dyn FnMut() -> f64| {
            let mut sum = vec![0.0; expected.len()];
            residuals.iter().for_each(|residual| add(&mut sum, sign(), residual));
            let cells = sum.iter().zip(&expected).filter(|(_, expected)| **expected > 0.0);
            cells.map(|(residual, expected)| residual * residual / expected).sum::<f64>()
        };
        let p_value = resampler
            .p_value(statistic(&mut || 1.0), |rng| statistic(&mut || if rng.bool() { 1.0 } else { -1.0 }));
        Test {
            p_value,
            moved: self.assigner.unit,
            units: self.assigner.assigned,
            permutations: resampler.count,
        }
    }
}

/// The words of one document or sentence.
struct Margins {
    bucket: usize,
    present: Vec<usize>,
    by_class: Vec<f64>,
    by_language: Vec<f64>,
}

impl Margins {
    fn add(&mut self, class: usize, language: usize) {
        if self.by_class[class] == 0.0 {
            self.present.push(class);
        }
        self.by_class[class] += 1.0;
        self.by_language[language] += 1.0;
    }

    /// Adds its expected table to its bucket's, and starts afresh.
    fn settle(&mut self, expected: &mut [Vec<f64>]) {
        let (words, languages) = (self.by_language.iter().sum::<f64>(), self.by_language.len());
        for class in self.present.drain(..) {
            let of_class = std::mem::take(&mut self.by_class[class]);
            let cells = expected[self.bucket][class * languages..].iter_mut().zip(&self.by_language);
            cells.for_each(|(cell, of_language)| *cell += of_class * of_language / words);
        }
        self.by_language.fill(0.0);
    }
}
