//! CHAT transcripts, by the specification of TalkBank's validator, `chatter`.

mod mor;
mod read;
mod utterance;
mod word;
mod write;

use std::ops::Range;

use super::original;
use super::whole::WholeReader;
use crate::limits::MAX_DOCUMENT_BYTES;
use crate::{ReadOptions, Reader, Source};
pub(super) use write::write;

/// The header by which our output says that a program marked it.
const OUR_COMMENT: &str = "@Comment:\tThe languages were marked by a program, langseam, and may be wrong.";

/// Where a transcript's marks are, and where ours belong. All are byte offsets of its source.
#[derive(Debug, Default)]
pub(super) struct Places {
    /// The codes of `@Languages`, the default first.
    languages: Vec<String>,
    /// Where the last of them ends, if there is such a header.
    languages_end: Option<usize>,
    /// Where the line after `@Begin` starts.
    after_begin: usize,
    first_utterance: usize,
    /// The line of [`OUR_COMMENT`], from an earlier run.
    our_comment: Option<Range<usize>>,
    /// What must go for the transcript to have no language marks.
    marks: Vec<Range<usize>>,
    /// For each utterance: where a precode belongs, and which tokens are its own.
    utterances: Vec<(usize, Range<usize>)>,
    /// For each token: where a mark belongs, if it may have one.
    tokens: Vec<Option<usize>>,
}

pub(crate) fn open<'a>(source: Source<'a>, options: &ReadOptions) -> Box<dyn Reader + 'a> {
    Box::new(WholeReader::new(source, options, &["label", "upos"], MAX_DOCUMENT_BYTES, |text, _, table| {
        read::parse(text, table).map(original::Places::Chat)
    }))
}

/// Whether a file's first characters are those of a transcript.
pub(crate) fn starts(head: &str) -> bool {
    matches!(head.trim_start().lines().next().map(str::trim_end), Some("@UTF8" | "@Begin"))
}
