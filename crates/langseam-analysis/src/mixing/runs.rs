//! Follows the runs of one language through a stream of utterances.

use super::slots::SPEAKER;
use super::store::{Chunk, Segment, Utterance, words};
use crate::interner::NONE;

/// Where a change of language lies.
#[derive(Clone, Copy)]
pub(super) enum Switch {
    InsideUtterance,
    BetweenUtterances,
    BetweenSpeakers,
}

/// A maximal sequence of words of one language in a document.
#[derive(Clone, Copy)]
pub(super) struct LanguageRun {
    pub first: Segment,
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

impl LanguageRun {
    /// The one definition of an insertion, which [`INSERTION`](super::notes::INSERTION) puts into words.
    pub fn is_insertion(&self) -> bool {
        self.length == 1 && self.in_mixed_utterance
    }
}

#[derive(Clone, Default)]
pub(super) struct RunTracker {
    document: u64,
    speaker: u32,
    words: u64,
    /// The run that has not ended yet.
    pub open: Option<LanguageRun>,
}

impl RunTracker {
    /// Gives `ended` each run that this utterance ends.
    pub fn read(&mut self, utterance: &Utterance<'_>, bucket: usize, mut ended: impl FnMut(LanguageRun)) {
        if self.document != utterance.document {
            self.open.take().into_iter().for_each(&mut ended);
        }
        let speaker = utterance.metadata[SPEAKER];
        let mut switch =
            if speaker == self.speaker { Switch::BetweenUtterances } else { Switch::BetweenSpeakers };
        (self.document, self.speaker) = (utterance.document, speaker);
        for same in utterance.segments.chunk_by(|one, next| one.language == next.language) {
            match &mut self.open {
                Some(run) if run.first.language == same[0].language => run.length += words(same),
                open => {
                    let after = open.map(|before| (switch, before.length));
                    let in_mixed_utterance = same.len() < utterance.segments.len();
                    let run = LanguageRun {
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
    pub fn read_chunk(&mut self, chunk: &Chunk, mut ended: impl FnMut(LanguageRun)) {
        let mut rest = &chunk.segments[..];
        for header in &chunk.headers {
            let (document, metadata) =
                (self.document + u64::from(header.starts_document), &[NONE; SPEAKER + 1]);
            let segments = rest.split_off(..header.segments as usize).unwrap_or_default();
            self.read(&Utterance { document, number: 0, metadata, segments }, 0, &mut ended);
        }
    }
}
