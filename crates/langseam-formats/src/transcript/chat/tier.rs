//! A transcript's headers and tiers, each with its continuation lines.

use std::ops::Range;

use crate::lines::lines;

pub(super) struct Tier<'a> {
    /// What stands before the colon, with its first sign: `@Date`, `*CHI` or `%mor`.
    pub name: &'a str,
    /// Where what follows the colon stands.
    pub content: Option<Range<usize>>,
    /// Where it stands, without its last line end.
    pub range: Range<usize>,
    /// Where the line after it starts.
    pub next: usize,
}

impl Tier<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Where the utterance stands, if this is a main tier.
    pub fn utterance(&self) -> Option<Range<usize>> {
        self.content.clone().filter(|_| self.name.starts_with('*'))
    }
}

/// The headers and tiers of `text`, from the line at `start` on.
pub(super) fn tiers(text: &str, start: usize) -> impl Iterator<Item = Tier<'_>> {
    let lines =
        lines(&text[start..]).map(move |(line, next)| (start + line.start..start + line.end, start + next));
    let mut lines = lines.filter(|(line, _)| !text[line.clone()].trim_start().is_empty()).peekable();
    std::iter::from_fn(move || {
        let (mut range, mut next) = lines.next()?;
        while let Some((line, after)) = lines.next_if(|(line, _)| text[line.clone()].starts_with(['\t', ' ']))
        {
            (range.end, next) = (line.end, after);
        }
        let whole = &text[range.clone()];
        let colon = whole.bytes().position(|byte| byte == b':');
        let content = colon.map(|colon| range.start + colon + 1..range.end);
        Some(Tier { name: whole[..colon.unwrap_or(whole.len())].trim_end(), content, range, next })
    })
}
