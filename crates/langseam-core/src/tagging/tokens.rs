//! Goes through the tokens of a labelled passage.

use std::ops::Range;

use super::details::Details;
use crate::batch::{BatchPiece, ChunkToken};
use crate::text::Role;
use crate::{Tagged, Token};

pub(super) struct Tokens<'a> {
    tagged: Tagged<'a>,
    details: &'a Details,
    /// What is left of the passage, of the current piece and of the current chunk.
    pieces: &'a [BatchPiece],
    chunks: Range<usize>,
    tokens: &'a [ChunkToken],
    /// What turns an offset of the piece's chunks into one of the passage, and where the chunk starts there.
    shift: usize,
    chunk_start: usize,
    /// The next word's place in the batch.
    word: usize,
    line_ended: bool,
    /// Whether the sentence has had its closing mark.
    stopped: bool,
}

impl<'a> Tokens<'a> {
    #[inline]
    pub(super) fn new(tagged: Tagged<'a>) -> Self {
        Self {
            tagged,
            details: tagged.tagger.details(),
            pieces: tagged.pieces,
            chunks: 0..0,
            tokens: &[],
            shift: 0,
            chunk_start: 0,
            word: tagged.words().start,
            line_ended: true,
            stopped: false,
        }
    }

    /// The next token's place and role, and whether it starts its chunk.
    #[inline(always)]
    fn next_token(&mut self) -> Option<(Range<usize>, Role, bool)> {
        let (tagger, mut first) = (self.tagged.tagger, false);
        loop {
            if let Some(part) = self.tokens.split_off_first() {
                let range = self.chunk_start + part.start as usize..self.chunk_start + part.end as usize;
                return Some((range, part.role, first));
            }
            let Some(chunk) = self.chunks.next() else {
                let piece = self.pieces.split_off_first()?;
                (self.chunks, self.shift) =
                    (piece.chunks.clone(), piece.offset.wrapping_sub(piece.origin as usize));
                // A cut hides the line end before it from the piece after it.
                self.line_ended |= self.tagged.text[..piece.offset].ends_with(['\n', '\r']);
                continue;
            };
            let ([start, end], found) = (tagger.batch.chunks.ranges()[chunk], tagger.batch.found[chunk]);
            self.chunk_start = self.shift.wrapping_add(start as usize);
            self.line_ended |= tagger.batch.chunks.after_line_ends()[chunk];
            if found.is_plain() {
                return Some((self.chunk_start..self.shift.wrapping_add(end as usize), Role::Word, true));
            }
            (self.tokens, first) = (tagger.reader.tokens(found), true);
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let (Range { start, end }, role, first_in_chunk) = self.next_token()?;
        // Closing quotes and further stops stay with the sentence that they end.
        let moves_on = (role == Role::Word) | (first_in_chunk & (role != Role::Stop));
        let starts_sentence = std::mem::take(&mut self.line_ended) | (self.stopped & moves_on);
        self.stopped = (self.stopped & !starts_sentence) | ((role == Role::Stop) & !self.tagged.ready_made);
        let mut token =
            Token { text: &self.tagged.text[start..end], start, end, starts_sentence, ..Token::OTHER };
        if role == Role::Word {
            let (tagger, word) = (self.tagged.tagger, self.word);
            self.word += 1;
            token.language = Some(self.tagged.language(tagger.classes[word]));
            let (kind, is_mixed) = self.details.kinds[word];
            (token.kind, token.confidence) = (kind, self.details.confidences[word]);
            if is_mixed && let Some(mixed_word) = tagger.form(word).mixed_word {
                (token.split, token.affix_language) =
                    (Some(mixed_word.split.into()), Some(self.tagged.listed(mixed_word.affix.into())));
            }
            if !tagger.fixed.is_empty() {
                token = self.tagged.with_answer(word, token);
            }
        }
        Some(token)
    }
}
