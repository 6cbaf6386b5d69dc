//! CHAT transcripts, by the specification of TalkBank's validator, `chatter`.

mod header;
mod marking;
mod mor;
mod read;
mod tier;
mod utterance;
mod word;
mod write;

use super::original::Syntax;
use super::whole::WholeReader;
use crate::decode::Window;
use crate::{ReadOptions, Reader, Source};
pub(crate) use header::declared_languages;
pub(super) use write::write;

pub(crate) fn open<'a>(source: Source<'a>, options: &ReadOptions) -> Box<dyn Reader + 'a> {
    Box::new(WholeReader::<read::Chat>::new(Window::new(source, options.encoding), options, Syntax::Chat))
}

/// Whether a file's first characters are those of a transcript.
pub(crate) fn starts(head: &str) -> bool {
    matches!(head.trim_start().lines().next().map(str::trim_end), Some("@UTF8" | "@Begin"))
}
