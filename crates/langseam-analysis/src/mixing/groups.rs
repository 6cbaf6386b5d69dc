//! The figures of groups of whole utterances: speakers, documents, topics and the like.

use std::cmp::Reverse;
use std::io;

use super::effect::{Design, Speakers, Units};
use super::measures::{SufficientStatistics, figures};
use super::resample::{BucketAssigner, MOST_RESAMPLED_GROUPS, Resampler, Size};
use super::results::{Figures, RunLength, Test};
use super::runs::RunTracker;
use super::store::{LabelStore, Utterance};
use crate::interner::NONE;
use crate::sorted::entry;

/// Accumulates one group's utterances, in order.
struct GroupAccumulator {
    tracker: RunTracker,
    assigner: Option<Box<BucketAssigner>>,
    buckets: Vec<SufficientStatistics>,
}

impl GroupAccumulator {
    fn new(assigner: Option<BucketAssigner>) -> Self {
        let buckets =
            vec![SufficientStatistics::default(); assigner.as_ref().map_or(1, |assigner| assigner.buckets)];
        Self { tracker: RunTracker::default(), assigner: assigner.map(Box::new), buckets }
    }

    fn add(&mut self, utterance: &Utterance<'_>, counts: &[(u32, f64)]) {
        let bucket = self.assigner.as_mut().map_or(0, |assigner| assigner.bucket(utterance));
        self.buckets[bucket].add_utterance(utterance, counts);
        self.tracker.read(utterance, bucket, |run| self.buckets[run.bucket].add_run(&run));
    }

    fn figures(&mut self, languages: &[String], resampler: Resampler) -> Figures {
        if let Some(run) = self.tracker.open.take() {
            self.buckets[run.bucket].add_run(&run);
        }
        figures(&self.buckets, self.assigner.as_ref().map(|assigner| assigner.unit), languages, resampler)
    }
}

/// Sets `counts` to the utterance's languages, each with its words.
fn count(utterance: &Utterance<'_>, counts: &mut Vec<(u32, f64)>) {
    counts.clear();
    utterance.segments.iter().for_each(|found| *entry(counts, found.language) += f64::from(found.words));
}

/// The figures and the run lengths of the whole corpus.
pub(super) fn overall(
    store: &mut LabelStore,
    size: &Size,
    languages: &[String],
    resampler: Resampler,
) -> io::Result<(Figures, Vec<RunLength>)> {
    let mut track = GroupAccumulator::new(BucketAssigner::new(size, 1, resampler));
    let mut counts = Vec::new();
    store.replay(|utterance| {
        count(utterance, &mut counts);
        track.add(utterance, &counts);
    })?;
    let figures = track.figures(languages, resampler);
    let mut lengths = SufficientStatistics::total(&track.buckets).lengths;
    lengths.sort_by_key(|&((_, language), _)| language);
    let named = |((length, language), runs)| RunLength {
        language: languages[language as usize].clone(),
        length,
        runs,
    };
    Ok((figures, lengths.into_iter().map(named).collect()))
}

/// A corpus divided into groups.
pub(super) struct Partition {
    /// Each group's key and figures, in the order of first sight.
    pub groups: Vec<(u32, Figures)>,
    /// What is in any group.
    pub covered: Size,
    pub test: Option<Test>,
}

/// Divides a corpus by each utterance's `key`, which is [`NONE`] for no group.
pub(super) fn partition(
    store: &mut LabelStore,
    key: impl Fn(&Utterance<'_>) -> u32,
    by_document: bool,
    languages: &[String],
    resampler: Resampler,
) -> io::Result<Partition> {
    let (mut group_of, mut sizes) = (Vec::<Option<u32>>::new(), Vec::<(u32, Size)>::new());
    let (mut covered, mut speakers) = (Size::default(), Speakers::default());
    store.replay(|utterance| {
        let key = key(utterance);
        group_of.resize(group_of.len().max(key as usize + 1), None);
        if key != NONE {
            let group = *group_of[key as usize].get_or_insert_with(|| {
                sizes.push((key, Size::default()));
                sizes.len() as u32 - 1
            }) as usize;
            sizes[group].1.add(utterance, utterance.words());
            covered.add(utterance, utterance.words());
            speakers.add(utterance, group);
        }
    })?;

    let mut tracks: Vec<_> = sizes.iter().map(|_| GroupAccumulator::new(None)).collect();
    let mut largest: Vec<_> = (0..sizes.len()).filter(|&group| sizes[group].1.unit().is_some()).collect();
    largest.sort_by_key(|&group| Reverse(sizes[group].1.words));
    for &group in largest.iter().take(MOST_RESAMPLED_GROUPS) {
        let assigner = BucketAssigner::new(&sizes[group].1, largest.len(), resampler.branch(group as u64));
        tracks[group] = GroupAccumulator::new(assigner);
    }
    let design = Design {
        by_document,
        groups: sizes.len() as u64,
        documents: covered.documents,
        parts: sizes.iter().map(|(_, size)| size.documents).sum(),
        utterances: covered.utterances,
        speakers: &speakers,
    };
    let can_differ = sizes.len() > 1 && languages.len() > 1 && resampler.count > 0;
    let mut units = Units::new(&design, languages.len(), resampler.branch(u64::MAX)).filter(|_| can_differ);
    let mut counts = Vec::new();
    store.replay(|utterance| {
        if let Some(group) = group_of[key(utterance) as usize] {
            count(utterance, &mut counts);
            tracks[group as usize].add(utterance, &counts);
            units.iter_mut().for_each(|units| units.add(utterance, group as usize, &counts));
        }
    })?;

    let finish = |(mut track, (key, _)): (GroupAccumulator, (u32, Size))| {
        (key, track.figures(languages, resampler.branch(key.into())))
    };
    let groups = tracks.into_iter().zip(sizes).map(finish).collect();
    Ok(Partition { groups, covered, test: units.map(|units| units.test()) })
}
