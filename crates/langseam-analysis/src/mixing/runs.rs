//! Follows the runs of one language through a stream of utterances.

use super::record::{Stretch, Utterance, words};
use super::slots::SPEAKER;
use super::strings::NONE;

/// Where a change of language lies.
#[derive(Clone, Copy)]
pub(super) enum Switch {
    InsideUtterance,
    BetweenUtterances,
    BetweenSpeakers,
}

/// A longest stretch of one language in a document.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Stretch,
    pub length: u64,
    /// The switch that starts it and the length of the run before, unless it starts its document.
    pub after: Option<(Switch, u64)>,
    /// Whether the utterance that it starts in has another language too.
    in_mixed_utterance: bool,
    /// The bucket of that utterance, with which the whole run is resampled.
    pub bucket: usize,
}

impl Run {
    pub fn is_insertion(&self) -> bool {
        self.length == 1 && self.in_mixed_utterance
    }
}

#[derive(Clone, Default)]
pub(super) struct Follower {
    document: u64,
    speaker: u32,
    /// The run that has not ended yet.
    pub open: Option<Run>,
}

impl Follower {
    /// Gives `ended` each run that this utterance ends.
    pub fn read(&mut self, utterance: &Utterance<'_>, bucket: usize, mut ended: impl FnMut(Run)) {
        if self.document != utterance.document {
            self.open.take().into_iter().for_each(&mut ended);
        }
        let speaker = utterance.facts[SPEAKER];
        let mut switch =
            if speaker == self.speaker { Switch::BetweenUtterances } else { Switch::BetweenSpeakers };
        (self.document, self.speaker) = (utterance.document, speaker);
        for same in utterance.stretches.chunk_by(|one, next| one.language == next.language) {
            match &mut self.open {
                Some(run) if run.first.language == same[0].language => run.length += words(same),
                open => {
                    let after = open.map(|before| (switch, before.length));
                    let in_mixed_utterance = same.len() < utterance.stretches.len();
                    let run = Run { first: same[0], length: words(same), after, in_mixed_utterance, bucket };
                    open.replace(run).into_iter().for_each(&mut ended);
                }
            }
            switch = Switch::InsideUtterance;
        }
    }
}

/// Finds which words of one document are the insertions that the figures count, a piece at a time.
#[derive(Default)]
pub(crate) struct InsertionFinder {
    follower: Follower,
    stretches: Vec<Stretch>,
}

impl InsertionFinder {
    pub fn start_document(&mut self) {
        self.follower = Follower::default();
    }

    /// The rising places of the insertions among a piece's `words`, which are each a sentence's number and a language.
    /// `next` is the language of the document's first word after the piece.
    pub fn find(&mut self, words: &[(usize, u16)], next: Option<u16>) -> Vec<usize> {
        // A word's place, from 1, stands in for its form, so that a run tells where it began.
        let stretch =
            |(&(_, language), form)| Stretch { language: u32::from(language), words: 1, tag: NONE, form };
        self.stretches.clear();
        self.stretches.extend(words.iter().zip(1..).map(stretch));
        let (mut found, mut rest) = (Vec::new(), &self.stretches[..]);
        let mut ended = |run: Run| {
            if run.is_insertion() && run.first.form != NONE {
                found.push(run.first.form as usize - 1);
            }
        };
        for sentence in words.chunk_by(|one, other| one.0 == other.0) {
            let stretches;
            (stretches, rest) = rest.split_at(sentence.len());
            let utterance = Utterance { document: 0, number: 0, facts: &[NONE; SPEAKER + 1], stretches };
            self.follower.read(&utterance, 0, &mut ended);
        }
        if let Some(open) = &mut self.follower.open {
            if next.map(u32::from) != Some(open.first.language) {
                ended(*open);
            }
            open.first.form = NONE;
        }
        found
    }
}
