//! The measures of mixing, from their sufficient statistics. They add up over documents, so resampling only adds rows.

use super::resample::{Resampler, add, shares};
use super::results::{Figures, Measures, Runs, Share, Switches, Unit};
use super::runs::LanguageRun;
use super::store::Utterance;
use crate::sorted::entry;

// Places in a row. The words of each language that it lists follow, then its insertions, and then the runs of each length.
const DOCUMENTS: usize = 0;
const UTTERANCES: usize = 1;
const MIXED_UTTERANCES: usize = 2;
const CMI: usize = 3;
const CU: usize = 4;
/// One for each kind of switch.
const SWITCHES: usize = 5;
const LONE_WORDS: usize = 8;
/// Over pairs of consecutive runs, the sums of the first length, the second, their squares and their product.
const PAIRS: usize = 9;
const WORDS: usize = 14;

#[derive(Clone, Default)]
pub(super) struct SufficientStatistics {
    sums: [f64; WORDS],
    /// The words and the insertions of each language that has any, by rising number.
    languages: Vec<(u32, [f64; 2])>,
    /// The runs of each length and language, in that order.
    pub lengths: Vec<((u64, u32), u64)>,
}

impl SufficientStatistics {
    /// `counts` are the utterance's languages, each with its words.
    pub fn add_utterance(&mut self, utterance: &Utterance<'_>, counts: &[(u32, f64)]) {
        let (words, most) =
            counts.iter().fold((0.0, 0.0), |(all, most), &(_, count)| (all + count, count.max(most)));
        counts.iter().for_each(|&(language, count)| entry(&mut self.languages, language)[0] += count);
        self.sums[UTTERANCES] += 1.0;
        if most < words {
            let switches = utterance.segments.windows(2).filter(|pair| pair[0].language != pair[1].language);
            self.sums[MIXED_UTTERANCES] += 1.0;
            self.sums[CMI] += 100.0 * (words - most) / words;
            self.sums[CU] += 100.0 * (words - most + switches.count() as f64) / (2.0 * words);
        }
    }

    pub fn add_run(&mut self, run: &LanguageRun) {
        if run.is_insertion() {
            entry(&mut self.languages, run.first.language)[1] += 1.0;
        } else if run.length == 1 {
            self.sums[LONE_WORDS] += 1.0;
        }
        if let Some((switch, before)) = run.after {
            self.sums[SWITCHES + switch as usize] += 1.0;
            let (first, second) = (before as f64, run.length as f64);
            let terms = [first, second, first * first, second * second, first * second];
            self.sums[PAIRS..].iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        } else {
            self.sums[DOCUMENTS] += 1.0;
        }
        *entry(&mut self.lengths, (run.length, run.first.language)) += 1;
    }

    /// The sum of one or more.
    pub fn total(all: &[Self]) -> Self {
        let mut total = all[0].clone();
        for tally in &all[1..] {
            total.sums.iter_mut().zip(&tally.sums).for_each(|(sum, more)| *sum += more);
            for (language, counts) in &tally.languages {
                add(entry(&mut total.languages, *language).as_mut_slice(), 1.0, counts);
            }
            tally.lengths.iter().for_each(|&(key, runs)| *entry(&mut total.lengths, key) += runs);
        }
        total
    }

    /// Its sums, its counts for the languages at these `places`, and its runs of each of these `lengths`.
    fn row(&self, places: &[usize], lengths: &[u64]) -> Vec<f64> {
        let (mut row, first_length) = (self.sums.to_vec(), WORDS + 2 * places.len());
        row.resize(first_length + lengths.len(), 0.0);
        for &(language, [words, insertions]) in &self.languages {
            let at = WORDS + places.partition_point(|&place| place < language as usize);
            (row[at], row[at + places.len()]) = (words, insertions);
        }
        for &((length, _), runs) in &self.lengths {
            row[first_length + lengths.partition_point(|&shorter| shorter < length)] += runs as f64;
        }
        row
    }
}

/// The figures of all the `buckets` together, with intervals if they hold units to be `resampled`.
pub(super) fn figures(
    buckets: &[SufficientStatistics],
    resampled: Option<Unit>,
    languages: &[String],
    resampler: Resampler,
) -> Figures {
    let total = SufficientStatistics::total(buckets);
    let places =
        Figures::places(languages.len(), total.languages.iter().map(|&(language, _)| language as usize));
    let count = places.len();
    let mut lengths: Vec<_> = total.lengths.iter().map(|&((length, _), _)| length).collect();
    lengths.dedup();
    let row = total.row(&places, &lengths);
    let found = measures(&row, count, languages.len(), &lengths);
    let intervals = resampled.map(|_| {
        let rows: Vec<_> = buckets.iter().map(|bucket| bucket.row(&places, &lengths)).collect();
        let statistics = |row: &[f64]| {
            shares(&row[WORDS..][..count])
                .chain(measures(row, count, languages.len(), &lengths).into_array())
                .collect()
        };
        resampler.bootstrap(&rows, statistics)
    });
    let measure_intervals = intervals.as_ref().map(|spreads| {
        let spreads = Measures::from_array(std::array::from_fn(|at| spreads[count + at]));
        let plain = Measures::from_array(spreads.into_array().map(|spread| Some(spread?.interval)));
        // A resample lacks rare lengths, so its entropy is too low, often by more than the interval is wide.
        let span_entropy = spreads
            .span_entropy
            .zip(found.span_entropy)
            .map(|(spread, found)| spread.interval.map(|end| (end + found - spread.mean).max(0.0)));
        Box::new(Measures { span_entropy, ..plain })
    });
    let whole = |at: usize| row[at] as u64;
    let words: u64 = (WORDS..WORDS + count).map(whole).sum();
    let share = |(at, &place): (usize, &usize)| Share {
        language: languages[place].clone(),
        place,
        words: whole(WORDS + at),
        share: row[WORDS + at] / words as f64,
        interval: intervals.as_ref().and_then(|spreads| Some(spreads[at]?.interval)),
        insertions: whole(WORDS + count + at),
    };
    let languages: Vec<_> = places.iter().enumerate().map(share).collect();
    let [inside_utterance, between_utterances, between_speakers] =
        [0, 1, 2].map(|kind| whole(SWITCHES + kind));
    let total_switches = inside_utterance + between_utterances + between_speakers;
    let runs = Runs {
        documents: whole(DOCUMENTS),
        utterances: whole(UTTERANCES),
        mixed_utterances: whole(MIXED_UTTERANCES),
        switches: Switches { total: total_switches, inside_utterance, between_utterances, between_speakers },
        lone_words: whole(LONE_WORDS),
        longer_runs: total.lengths.iter().filter(|((length, _), _)| *length > 1).map(|(_, runs)| runs).sum(),
        measures: found,
        intervals: measure_intervals,
    };
    let insertions = languages.iter().map(|share| share.insertions).sum();
    Figures { words, languages, insertions, runs: Some(runs), positions: None, resampled }
}

/// The measures of a row that lists so many of a corpus's `languages`.
fn measures(row: &[f64], listed: usize, languages: usize, lengths: &[u64]) -> Measures<Option<f64>> {
    let (counts, runs) = (&row[WORDS..][..listed], &row[WORDS + 2 * listed..]);
    let ratio = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
    let words: f64 = counts.iter().sum();
    let switches: f64 = row[SWITCHES..][..3].iter().sum();
    let squared_shares = ratio(counts.iter().map(|count| count * count).sum(), words * words);
    let moment = |power: i32| -> f64 {
        runs.iter().zip(lengths).map(|(runs, &length)| runs * (length as f64).powi(power)).sum()
    };
    // Both are times the number of runs, which cancels. The deviation is the population's.
    let (mean, deviation) = (moment(1), (moment(0) * moment(2) - moment(1).powi(2)).max(0.0).sqrt());
    let [first, second, first_squared, second_squared, product] = std::array::from_fn(|at| row[PAIRS + at]);
    let variances =
        (switches * first_squared - first * first) * (switches * second_squared - second * second);
    Measures {
        cmi: ratio(row[CMI], row[UTTERANCES]),
        cmi_mixed: ratio(row[CMI], row[MIXED_UTTERANCES]),
        cu: ratio(row[CU], row[UTTERANCES]),
        m_index: squared_shares.map(|sum| ratio(1.0 - sum, (languages as f64 - 1.0) * sum).unwrap_or(0.0)),
        i_index: ratio(switches, words - 1.0),
        language_entropy: entropy(counts),
        span_entropy: entropy(runs),
        burstiness: ratio(deviation - mean, deviation + mean),
        memory: ratio(switches * product - first * second, variances.sqrt()),
    }
}

/// In bits.
fn entropy(counts: &[f64]) -> Option<f64> {
    let all: f64 = counts.iter().sum();
    let terms = counts.iter().filter(|&&count| count > 0.0).map(|count| count / all * (all / count).log2());
    (all > 0.0).then(|| terms.sum())
}
