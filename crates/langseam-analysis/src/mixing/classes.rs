//! The figures of classes of words: parts of speech and frequency bands.

use std::cmp::Reverse;
use std::io;

use super::groups::Division;
use super::record::{Record, Stretch};
use super::resample::{Dealer, Draws, FEWEST_UNITS, MOST_RESAMPLED_GROUPS, Size, add, shares};
use super::results::{Figures, Positions, Share, Test};
use super::runs::{Follower, Run};
use crate::interner::NONE;

#[derive(Clone)]
struct Class {
    /// By language.
    words: Vec<u64>,
    insertions: Vec<u64>,
    positions: Positions,
}

/// Divides the words by their `class`, which is below `classes` and [`NONE`] for no class.
pub(super) fn divide(
    record: &mut Record,
    class: impl Fn(&Stretch) -> u32,
    classes: usize,
    languages: &[String],
    draws: Draws,
) -> io::Result<Division> {
    let (all, covered) = count(record, &class, classes, languages.len())?;
    let words = |class: usize| all[class].words.iter().sum::<u64>();
    let mut found: Vec<_> = (1..classes).filter(|&class| words(class) > 0).collect();
    found.sort_by_key(|&class| Reverse(words(class)));
    let largest = &found[..found.len().min(MOST_RESAMPLED_GROUPS)];
    let mut rank_of = vec![None; classes];
    largest.iter().enumerate().for_each(|(rank, &class)| rank_of[class] = Some(rank));
    let dealer = Dealer::new(&covered, largest.len(), draws);
    let rank = |word: &Stretch| rank_of[class(word) as usize];
    let tables =
        dealer.map(|dealer| Tables::of(record, dealer, rank, largest.len(), languages.len())).transpose()?;

    let figures = |&class: &usize| {
        let rows = tables.as_ref().zip(rank_of[class]).map(|(tables, rank)| tables.rows(rank));
        let rows = rows.filter(|rows| rows.len() as u64 >= FEWEST_UNITS);
        let spreads =
            rows.map(|rows| draws.branch(class as u64).bootstrap(&rows, |row| shares(row).collect()));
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
            resampled: spreads.and(tables.as_ref()).map(|tables| tables.dealer.unit),
        };
        (class as u32, figures)
    };
    let groups = found.iter().map(figures).collect();
    Ok(Division { groups, covered, test: tables.map(|tables| tables.test(draws.branch(u64::MAX))) })
}

fn count(
    record: &mut Record,
    class: impl Fn(&Stretch) -> u32,
    classes: usize,
    languages: usize,
) -> io::Result<(Vec<Class>, Size)> {
    let none =
        Class { words: vec![0; languages], insertions: vec![0; languages], positions: Positions::default() };
    let (mut all, mut covered, mut follower) = (vec![none; classes], Size::default(), Follower::default());
    let ended = |all: &mut [Class], run: Run| {
        all[class(&run.first) as usize].insertions[run.first.language as usize] +=
            u64::from(run.is_insertion());
    };
    record.replay(|utterance| {
        let mut words = 0;
        for word in utterance.stretches.iter().filter(|word| class(word) != NONE) {
            all[class(word) as usize].words[word.language as usize] += 1;
            words += 1;
        }
        if words > 0 {
            covered.add(utterance, words);
        }
        for pair in utterance.stretches.windows(2).filter(|pair| pair[0].language != pair[1].language) {
            all[class(&pair[0]) as usize].positions.before_switch += 1;
            all[class(&pair[1]) as usize].positions.after_switch += 1;
        }
        follower.read(utterance, 0, |run| ended(&mut all, run));
    })?;
    follower.open.into_iter().for_each(|run| ended(&mut all, run));
    Ok((all, covered))
}

/// For each bucket, words by class and language.
struct Tables {
    dealer: Dealer,
    languages: usize,
    observed: Vec<Vec<f64>>,
    /// As they would be if, within each unit, every class had the same shares.
    expected: Vec<Vec<f64>>,
}

impl Tables {
    fn of(
        record: &mut Record,
        dealer: Dealer,
        rank: impl Fn(&Stretch) -> Option<usize>,
        classes: usize,
        languages: usize,
    ) -> io::Result<Self> {
        let empty = vec![vec![0.0; classes * languages]; dealer.buckets];
        let mut tables = Self { dealer, languages, observed: empty.clone(), expected: empty };
        let mut margins = Margins {
            bucket: 0,
            present: Vec::new(),
            by_class: vec![0.0; classes],
            by_language: vec![0.0; languages],
        };
        record.replay(|utterance| {
            let mut words = utterance
                .stretches
                .iter()
                .filter_map(|word| Some((rank(word)?, word.language as usize)))
                .peekable();
            if words.peek().is_none() {
                return;
            }
            let (dealt, bucket) = (tables.dealer.dealt, tables.dealer.bucket(utterance));
            if tables.dealer.dealt > dealt {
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

    /// Every document holds every class, so none can be moved to another. Instead whole documents swap their
    /// observed and expected tables at random, which under no effect are as likely to differ one way as the other.
    fn test(&self, draws: Draws) -> Test {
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
        let p_value = draws
            .p_value(statistic(&mut || 1.0), |rng| statistic(&mut || if rng.bool() { 1.0 } else { -1.0 }));
        Test { p_value, moved: self.dealer.unit, units: self.dealer.dealt, permutations: draws.count }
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
