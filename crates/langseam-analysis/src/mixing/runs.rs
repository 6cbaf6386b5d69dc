//! Follows the runs of one language through a stream of utterances.

use super::record::{Chunk, Stretch, Utterance, words};
use super::slots::SPEAKER;
use crate::interner::NONE;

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
    /// The number of its first word among all that were read.
    pub start: u64,
    pub length: u64,
    /// The switch that starts it and the length of the run before, unless it starts its document.
    pub after: Option<(Switch, u64)>,
    /// Whether the utterance that it starts in has another language too.
    in_mixed_utterance: bool,
    /// The bucket of that utterance, with which the whole run is resampled.
    pub bucket: usize,
}

impl Run {
    /// The one definition of an insertion, which [`INSERTION`](super::notes::INSERTION) puts into words.
    pub fn is_insertion(&self) -> bool {
        self.length == 1 && self.in_mixed_utterance
    }
}

#[derive(Clone, Default)]
pub(super) struct Follower {
    document: u64,
    speaker: u32,
    words: u64,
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
                    let run = Run {
                        first: same[0],
                        start: self.words,
                        length: words(same),
                        after,
                        in_mixed_utterance,
                        bucket,
                    };
                    open.replace(run).into_iter().for_each(&mut ended);
                }
            }
            (switch, self.words) = (Switch::InsideUtterance, self.words + words(same));
        }
    }

    /// Reads utterances that have not been stored yet, and so have no speakers.
    pub fn read_chunk(&mut self, chunk: &Chunk, mut ended: impl FnMut(Run)) {
        let mut rest = &chunk.stretches[..];
        for head in &chunk.heads {
            let (document, facts) = (self.document + u64::from(head.starts_document), &[NONE; SPEAKER + 1]);
            let stretches = rest.split_off(..head.stretches as usize).unwrap_or_default();
            self.read(&Utterance { document, number: 0, facts, stretches }, 0, &mut ended);
        }
    }
}
