//! The unit of input: a document, as running text or as ready-made tokens.

use std::ops::Range;

use crate::text::{is_stop, split};
use crate::{Fix, scan};

/// The lines between two cuts. Lines, unlike bytes, are the same in CRLF, NFD and capitals. More would lose
/// context less often, and share work among threads less evenly.
const MOST_LINES: u32 = 1024;

/// The most bytes between two cuts, which bounds the memory that labelling takes.
const MOST_BYTES: usize = 4 << 20;

/// How far before that limit a sentence's end or a space is looked for.
const LOOK_BACK: usize = 64 << 10;

/// A document, or a piece of one. Context never crosses from one passage to the next.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    pub(crate) text: &'a str,
    pub(crate) tokens: Option<&'a [Range<usize>]>,
    pub(crate) fixes: &'a [Fix],
}

impl<'a> Passage<'a> {
    /// Running text, which is split into tokens for you.
    pub fn text(text: &'a str) -> Self {
        Self { text, tokens: None, fixes: &[] }
    }

    /// Ready-made tokens, as byte ranges of `text`; they are never split again. A line feed between two
    /// tokens ends a sentence.
    ///
    /// # Panics
    /// If the ranges are out of order, overlap or do not slice `text`.
    pub fn tokens(text: &'a str, tokens: &'a [Range<usize>]) -> Self {
        let ordered = tokens.windows(2).all(|pair| pair[0].end <= pair[1].start);
        assert!(ordered && tokens.iter().all(|token| text.get(token.clone()).is_some()), "bad token ranges");
        Self { text, tokens: Some(tokens), fixes: &[] }
    }

    /// The same with a person's answers, at most one for a word. A fix counts only if a word starts at its
    /// place and the model has its language. Learning does not see them.
    pub fn with_fixes(self, fixes: &'a [Fix]) -> Self {
        Self { fixes, ..self }
    }

    /// Where context is first cut in a document that starts with this passage, as a byte offset; `None`
    /// if the passage is too short to hold a cut.
    ///
    /// The cut comes after 1,024 lines. Where those are over 4 MiB, it comes at the last line end within
    /// that limit, or else at a sentence's end, a space or any character; never inside a ready-made token.
    /// No more text can change an answer, and the text before a cut holds no other, so a reader can stream
    /// a long document in pieces and get the labels that the whole would get.
    pub fn first_cut(&self) -> Option<usize> {
        self.whole().first_cut()
    }

    /// The stretches between cuts, which tile the passage; there is always at least one.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece<'a>> + use<'a> {
        self.whole().cut_by(Piece::first_cut)
    }

    fn whole(&self) -> Piece<'a> {
        Piece { offset: 0, text: self.text, tokens: self.tokens }
    }
}

/// The tokens that running text is split into, as byte ranges, for a caller who has more to say about each.
pub fn tokenize(text: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut chunks) = (Vec::new(), scan::Chunks::default());
    for piece in Passage::text(text).pieces() {
        chunks.clear();
        chunks.scan(piece.text);
        for &[start, end] in chunks.ranges() {
            let (chunk, start) = (&piece.text[start as usize..end as usize], piece.offset + start as usize);
            split(chunk, |token, _| tokens.push(start + token.start..start + token.end));
        }
    }
    tokens
}

/// A stretch of a passage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    /// Where `text` starts in the passage.
    pub(crate) offset: usize,
    pub(crate) text: &'a str,
    /// Its ready-made tokens, still as ranges of the whole passage's text.
    pub(crate) tokens: Option<&'a [Range<usize>]>,
}

impl<'a> Piece<'a> {
    /// Cuts it again and again where `first_cut` says, which is never at 0.
    #[inline]
    pub(crate) fn cut_by(self, first_cut: impl Fn(&Self) -> Option<usize>) -> impl Iterator<Item = Self> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let piece = rest.take()?;
            let Some(cut) = first_cut(&piece).filter(|&cut| cut < piece.text.len()) else {
                return Some(piece);
            };
            let (text, later_text) = piece.text.split_at(cut);
            let offset = piece.offset + cut;
            let split =
                |all: &'a [Range<usize>]| all.split_at(all.partition_point(|token| token.start < offset));
            let (tokens, later_tokens) = piece.tokens.map(split).unzip();
            rest = Some(Self { offset, text: later_text, tokens: later_tokens });
            Some(Self { offset: piece.offset, text, tokens })
        })
    }

    /// Moves a cut out of any ready-made token: to its start, or to its end if the piece starts with it.
    pub(crate) fn between_tokens(&self, cut: usize) -> usize {
        let (tokens, at) = (self.tokens.unwrap_or_default(), self.offset + cut);
        match tokens.get(tokens.partition_point(|token| token.end <= at)) {
            Some(token) if token.start == self.offset => token.end - self.offset,
            Some(token) if token.start < at => token.start - self.offset,
            _ => cut,
        }
    }

    #[inline]
    fn first_cut(&self) -> Option<usize> {
        let text = self.text;
        if text.len() < MOST_LINES as usize {
            return None;
        }
        // One more character tells whether a CR at the limit stands alone.
        let seen = &text[..text.ceil_char_boundary(MOST_BYTES + 1)];
        let cut = scan::after_lines(seen, MOST_LINES).filter(|&cut| cut <= MOST_BYTES);
        let cut = cut.or_else(|| (text.len() > MOST_BYTES).then(|| forced_cut(text)))?;
        Some(self.between_tokens(cut))
    }
}

/// The best place within the limit to cut a text that is longer.
fn forced_cut(text: &str) -> usize {
    let bytes = text.as_bytes();
    let splits_crlf = bytes[MOST_BYTES - 1..].starts_with(b"\r\n");
    let limit = text.floor_char_boundary(MOST_BYTES - usize::from(splits_crlf));
    if let Some(at) = memchr::memrchr2(b'\n', b'\r', &bytes[..limit]) {
        return at + 1;
    }
    let from = text.floor_char_boundary(limit - LOOK_BACK);
    let ends = || text[from..limit].char_indices().rev().map(|(at, c)| (from + at + c.len_utf8(), c));
    // A dot inside a link or a number ends no sentence.
    let sentence = ends().find(|&(end, c)| is_stop(c) && (!c.is_ascii() || bytes[end] == b' '));
    sentence.or_else(|| ends().find(|&(_, c)| c <= ' ')).map_or(limit, |(end, _)| end)
}

impl<'a> From<&'a str> for Passage<'a> {
    fn from(text: &'a str) -> Self {
        Self::text(text)
    }
}

impl<'a> From<&'a String> for Passage<'a> {
    fn from(text: &'a String) -> Self {
        Self::text(text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cut(text: &str) -> Option<usize> {
        Passage::text(text).first_cut()
    }

    #[test]
    fn the_cut_follows_the_same_line_however_lines_end() {
        for line in ["да\n", "да\r\n", "да\r"] {
            assert_eq!(cut(&line.repeat(1023)), None);
            assert_eq!(cut(&line.repeat(3000)), Some(1024 * line.len()));
        }
        assert_eq!(cut(&"a\n".repeat(1024)), Some(2048));
        assert_eq!(cut(&"a\r".repeat(1024)), None, "an LF may follow");
    }

    #[test]
    fn a_giant_line_is_cut_at_the_best_place_before_the_limit() {
        let filler = "a".repeat(MOST_BYTES - 20);
        for (before, after) in [
            ("one\r\n", "two. three four five"),
            ("one. two.", " a.b three four five"),
            ("一。", "二 三四五六七八"),
            ("one two ", "threefourfivesixseven"),
            ("яяяяяяяяяa", "яя"),
            ("one.", " aaaaaaaaaaaaaa\r\n"),
        ] {
            let text = format!("{filler}{before}{after}");
            let expected = filler.len() + before.len();
            assert_eq!(cut(&text), Some(expected), "{before}");
            assert_eq!(cut(&text[..text.ceil_char_boundary(MOST_BYTES + 1)]), Some(expected));
            assert_eq!(Passage::text(&text[..expected]).pieces().count(), 1);
        }
        assert_eq!(cut(&"a".repeat(MOST_BYTES)), None);
    }

    #[test]
    fn a_giant_token_stays_whole() {
        let text = "a".repeat(MOST_BYTES + 9);
        let tokens = [0..2, 2..MOST_BYTES + 5, MOST_BYTES + 5..text.len()];
        let pieces: Vec<_> = Passage::tokens(&text, &tokens).pieces().map(|piece| piece.tokens).collect();
        assert_eq!(pieces, tokens.chunks(1).map(Some).collect::<Vec<_>>());
    }

    proptest! {
        #![proptest_config(crate::seeded(30))]

        #[test]
        fn pieces_tile_the_text_and_its_tokens(parts in prop::collection::vec(("[aя\n]{0,3}", "[ \r\n]{0,2}"), 0..3000)) {
            let (mut text, mut tokens) = (String::new(), Vec::new());
            for (token, gap) in &parts {
                tokens.push(text.len()..text.len() + token.len());
                text.extend([token.as_str(), gap]);
            }
            let (mut end, mut seen) = (0, Vec::new());
            for piece in Passage::tokens(&text, &tokens).pieces() {
                prop_assert_eq!(piece.offset, end);
                end += piece.text.len();
                let own = piece.tokens.unwrap_or_default();
                prop_assert!(own.iter().all(|token| piece.offset <= token.start && token.end <= end));
                prop_assert_eq!(piece.cut_by(Piece::first_cut).count(), 1);
                seen.extend_from_slice(own);
            }
            prop_assert_eq!((end, seen), (text.len(), tokens));
        }
    }
}
