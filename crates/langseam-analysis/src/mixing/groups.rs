//! The figures of groups of whole utterances: speakers, documents, topics and the like.

use std::cmp::Reverse;
use std::io;

use super::effect::{Design, Speakers, Units};
use super::record::{Record, Utterance};
use super::resample::{Dealer, Draws, MOST_RESAMPLED_GROUPS, Size};
use super::results::{Figures, RunLength, Test};
use super::runs::Follower;
use super::tally::{Tally, figures};
use crate::interner::NONE;
use crate::sorted::entry;

/// What a group's words add up to, taken alone and in order.
struct Track {
    follower: Follower,
    dealer: Option<Box<Dealer>>,
    buckets: Vec<Tally>,
}

impl Track {
    fn new(dealer: Option<Dealer>) -> Self {
        let buckets = vec![Tally::default(); dealer.as_ref().map_or(1, |dealer| dealer.buckets)];
        Self { follower: Follower::default(), dealer: dealer.map(Box::new), buckets }
    }

    fn add(&mut self, utterance: &Utterance<'_>, counts: &[(u32, f64)]) {
        let bucket = self.dealer.as_mut().map_or(0, |dealer| dealer.bucket(utterance));
        self.buckets[bucket].add_utterance(utterance, counts);
        self.follower.read(utterance, bucket, |run| self.buckets[run.bucket].add_run(&run));
    }

    fn figures(&mut self, languages: &[String], draws: Draws) -> Figures {
        if let Some(run) = self.follower.open.take() {
            self.buckets[run.bucket].add_run(&run);
        }
        figures(&self.buckets, self.dealer.as_ref().map(|dealer| dealer.unit), languages, draws)
    }
}

/// Sets `counts` to the utterance's languages, each with its words.
fn count(utterance: &Utterance<'_>, counts: &mut Vec<(u32, f64)>) {
    counts.clear();
    utterance.stretches.iter().for_each(|found| *entry(counts, found.language) += f64::from(found.words));
}

/// The figures and the run lengths of the whole corpus.
pub(super) fn overall(
    record: &mut Record,
    size: &Size,
    languages: &[String],
    draws: Draws,
) -> io::Result<(Figures, Vec<RunLength>)> {
    let mut track = Track::new(Dealer::new(size, 1, draws));
    let mut counts = Vec::new();
    record.replay(|utterance| {
        count(utterance, &mut counts);
        track.add(utterance, &counts);
    })?;
    let figures = track.figures(languages, draws);
    let mut lengths = Tally::total(&track.buckets).lengths;
    lengths.sort_by_key(|&((_, language), _)| language);
    let named = |((length, language), runs)| RunLength {
        language: languages[language as usize].clone(),
        length,
        runs,
    };
    Ok((figures, lengths.into_iter().map(named).collect()))
}

/// A corpus divided up.
pub(super) struct Division {
    /// Each group's key and figures, in the order of first sight.
    pub groups: Vec<(u32, Figures)>,
    /// What is in any group.
    pub covered: Size,
    pub test: Option<Test>,
}

/// Divides a corpus by each utterance's `key`, which is [`NONE`] for no group.
pub(super) fn divide(
    record: &mut Record,
    key: impl Fn(&Utterance<'_>) -> u32,
    by_document: bool,
    languages: &[String],
    draws: Draws,
) -> io::Result<Division> {
    let (mut group_of, mut sizes) = (Vec::<Option<u32>>::new(), Vec::<(u32, Size)>::new());
    let (mut covered, mut speakers) = (Size::default(), Speakers::default());
    record.replay(|utterance| {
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

    let mut tracks: Vec<_> = sizes.iter().map(|_| Track::new(None)).collect();
    let mut largest: Vec<_> = (0..sizes.len()).filter(|&group| sizes[group].1.unit().is_some()).collect();
    largest.sort_by_key(|&group| Reverse(sizes[group].1.words));
    for &group in largest.iter().take(MOST_RESAMPLED_GROUPS) {
        let dealer = Dealer::new(&sizes[group].1, largest.len(), draws.branch(group as u64));
        tracks[group] = Track::new(dealer);
    }
    let design = Design {
        by_document,
        groups: sizes.len() as u64,
        documents: covered.documents,
        parts: sizes.iter().map(|(_, size)| size.documents).sum(),
        utterances: covered.utterances,
        speakers: &speakers,
    };
    let can_differ = sizes.len() > 1 && languages.len() > 1 && draws.count > 0;
    let mut units = Units::new(&design, languages.len(), draws.branch(u64::MAX)).filter(|_| can_differ);
    let mut counts = Vec::new();
    record.replay(|utterance| {
        if let Some(group) = group_of[key(utterance) as usize] {
            count(utterance, &mut counts);
            tracks[group as usize].add(utterance, &counts);
            units.iter_mut().for_each(|units| units.add(utterance, group as usize, &counts));
        }
    })?;

    let finish = |(mut track, (key, _)): (Track, (u32, Size))| {
        (key, track.figures(languages, draws.branch(key.into())))
    };
    let groups = tracks.into_iter().zip(sizes).map(finish).collect();
    Ok(Division { groups, covered, test: units.map(|units| units.test()) })
}
