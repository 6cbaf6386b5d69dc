//! Praat's TextGrid, in its long and short text forms.

mod parse;
mod read;
mod speech;
mod tiers;
mod write;

use super::original::Syntax;
use super::whole::WholeReader;
use crate::decode::Window;
use crate::{ReadOptions, Reader, Source};
pub(super) use write::write;

pub(crate) fn open<'a>(source: Source<'a>, options: &ReadOptions) -> Box<dyn Reader + 'a> {
    let syntax = Syntax::TextGrid { tiers: options.tiers.clone() };
    Box::new(WholeReader::<read::TextGrid>::new(Window::new(source, options.encoding), options, syntax))
}

/// Whether a file's first characters are those of a TextGrid.
pub(crate) fn starts(head: &str) -> bool {
    let mut strings = head.split('"').skip(1).step_by(2);
    strings.next().is_some_and(|first| first.starts_with("ooTextFile")) && strings.next() == Some("TextGrid")
}
