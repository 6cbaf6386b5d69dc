//! Turns a batch of text into a sequence of numbered words, tokenising each distinct chunk only once.
//!
//! Pieces are concatenated and read together, so that a short one costs no more for each word than a long one. Each
//! step is a tight loop of its own: find the chunks, look them up, list their words.

mod entries;

use std::ops::Range;

pub(crate) use entries::{ChunkId, ChunkToken, NewForms};
use entries::{Entries, gap_of};

use crate::context::{self, Gap};
use crate::lanes::vectorised;
use crate::passage::Piece;
use crate::scan::Chunks;
use crate::text::Role;

/// Pieces are gathered up to this size. More spreads the cost of starting each loop, and spills from the cache.
const GATHERED_BYTES: usize = 16 << 10;

/// Follows the last piece, so that any chunk can be read in one load.
const PADDING: &str = "                ";

/// Where a piece lies in its passage and in the batch.
#[derive(Clone, Debug)]
pub(crate) struct BatchPiece {
    pub(crate) offset: usize,
    /// What the offsets of its chunks and words count from.
    pub(crate) origin: u32,
    pub(crate) chunks: Range<usize>,
    pub(crate) words: Range<usize>,
}

/// The pieces, chunks and words that were last read.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub(crate) pieces: Vec<BatchPiece>,
    /// The chunks, or ready-made tokens, and what each is.
    pub(crate) chunks: Chunks,
    pub(crate) found: Vec<ChunkId>,
    /// For each word: its number, what comes before it, and where it starts.
    pub(crate) numbers: Vec<u32>,
    pub(crate) gaps: Vec<Gap>,
    pub(crate) starts: Vec<u32>,
}

impl Batch {
    fn resize(&mut self, words: usize) {
        self.numbers.resize(words, 0);
        self.gaps.resize(words, Gap::SPACE);
        self.starts.resize(words, 0);
    }

    #[inline(always)]
    fn make_room(&mut self, words: usize) {
        if self.numbers.len() < words {
            self.resize(words);
        }
    }

    /// How many chunks and words its pieces have. While it is being filled, its lists are longer.
    fn used(&self) -> (usize, usize) {
        self.pieces.last().map_or((0, 0), |last| (last.chunks.end, last.words.end))
    }

    /// Adds a piece that was gathered at `range`, and whose chunks have been looked up.
    #[inline(always)]
    fn add(&mut self, offset: usize, range: Range<u32>, entries: &Entries) {
        let (first_chunk, first_word) = self.used();
        let (mut chunk, mut word, mut pending) = (first_chunk, first_word, Gap::START);
        let later = &self.chunks.ranges()[chunk..];
        // An empty token may start where its piece ends.
        let end = chunk
            + match later.last() {
                Some(last) if last[0] <= range.end => later.len(),
                _ => later.iter().take_while(|later| later[0] <= range.end).count(),
            };
        loop {
            self.make_room(word + end - chunk);
            (chunk, word) = self.add_simple(chunk..end, word, &mut pending, entries);
            if chunk == end {
                break;
            }
            let (tokens, start) = (entries.tokens(self.found[chunk]), self.chunks.ranges()[chunk][0]);
            chunk += 1;
            self.make_room(word + tokens.len());
            for part in tokens {
                pending = pending | gap_of(part.role);
                if part.role == Role::Word {
                    (self.numbers[word], self.starts[word]) = (part.number, start + part.start);
                    self.gaps[word] = std::mem::take(&mut pending);
                    word += 1;
                }
            }
        }
        context::cut_stretches(&mut self.gaps[first_word..word]);
        self.pieces.push(BatchPiece {
            offset,
            origin: range.start,
            chunks: first_chunk..end,
            words: first_word..word,
        });
    }

    /// Lists the words of `chunks` from the index `word` on, stopping at a chunk of several words. Returns the next
    /// chunk and the next word.
    #[inline(always)]
    fn add_simple(
        &mut self,
        chunks: Range<usize>,
        word: usize,
        pending: &mut Gap,
        entries: &Entries,
    ) -> (usize, usize) {
        let (first, count) = (chunks.start, chunks.len());
        let (ranges, found) = (&self.chunks.ranges()[first..][..count], &self.found[first..][..count]);
        let after_line_ends = &self.chunks.after_line_ends()[first..][..count];
        let (numbers, gaps) = (&mut self.numbers[word..][..count], &mut self.gaps[word..][..count]);
        let (starts, mut listed) = (&mut self.starts[word..][..count], 0);
        let (entries, mut gap) = (&entries.all[..], *pending);
        for at in 0..count {
            let (entry, number) = found[at].entry(entries);
            gap = gap | (Gap::SENTENCE.times(after_line_ends[at].into()) | entry.before);
            if entry.words > 1 {
                *pending = gap;
                return (first + at, word + listed);
            }
            // Every chunk writes a word, which the next overwrites if it was none: that spares a branch.
            (numbers[listed], gaps[listed], starts[listed]) =
                (number, gap, ranges[at][0] + u32::from(entry.start));
            listed += usize::from(entry.words);
            gap = gap.times(1 - entry.words) | entry.after;
        }
        (chunks.end, word + listed)
    }
}

/// Reads text, remembering the chunks that it has met.
#[derive(Debug, Default)]
pub(crate) struct BatchReader {
    entries: Entries,
    /// The pieces that wait to be read, each followed by a space, and whether their tokens are ready-made.
    text: String,
    ready_made: bool,
    /// For each: its offset in its passage, and its range in `text`.
    gathered: Vec<(usize, Range<u32>)>,
}

impl BatchReader {
    /// Replaces `batch` with these pieces.
    pub(crate) fn read<'a>(&mut self, pieces: impl Iterator<Item = Piece<'a>>, batch: &mut Batch) {
        batch.pieces.clear();
        batch.chunks.clear();
        self.entries.new_forms.start_afresh();
        for piece in pieces {
            if self.text.len() + piece.text.len() > GATHERED_BYTES
                || self.ready_made != piece.tokens.is_some()
            {
                read_gathered(self, batch);
            }
            self.gather(piece, &mut batch.chunks);
        }
        read_gathered(self, batch);
        batch.resize(batch.used().1);
    }

    /// The words that got their numbers in the last reading. A form may get two, but seldom does.
    pub(crate) fn new_forms(&self) -> &NewForms {
        &self.entries.new_forms
    }

    /// The tokens of a chunk that is no plain word.
    #[inline(always)]
    pub(crate) fn tokens(&self, chunk: ChunkId) -> &[ChunkToken] {
        self.entries.tokens(chunk)
    }

    /// The memory that it takes to remember.
    pub(crate) fn bytes(&self) -> usize {
        self.entries.bytes()
    }

    /// Forgets every chunk, and so every word's number.
    pub(crate) fn forget(&mut self) {
        self.entries.clear();
    }

    #[inline]
    fn gather(&mut self, piece: Piece<'_>, chunks: &mut Chunks) {
        let first = self.text.len();
        self.ready_made = piece.tokens.is_some();
        self.text.push_str(piece.text);
        self.gathered.push((piece.offset, first as u32..self.text.len() as u32));
        self.text.push(' ');
        let mut last_end = 0;
        for token in piece.tokens.unwrap_or_default() {
            let (start, end) = (token.start - piece.offset, token.end - piece.offset);
            let between = &piece.text.as_bytes()[std::mem::replace(&mut last_end, end)..start];
            chunks.push(first + start..first + end, between.contains(&b'\n'));
        }
    }
}

vectorised! {
    fn read_gathered(reader: &mut BatchReader, batch: &mut Batch) {
        let BatchReader { entries, text, ready_made, gathered } = reader;
        text.push_str(PADDING);
        if !*ready_made {
            batch.chunks.scan(text);
        }
        let (first, count) = (batch.used().0, batch.chunks.len());
        batch.found.resize(count.max(batch.found.len()), ChunkId::default());
        let (chunks, found) = (&batch.chunks.ranges()[first..], &mut batch.found[first..count]);
        entries.look_up(text, *ready_made, chunks, found);
        for (offset, range) in gathered.drain(..) {
            batch.add(offset, range, entries);
        }
        text.clear();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Passage, text};

    /// Each word's length, gap and start.
    fn plain_words(text: &str) -> Vec<(u32, Gap, u32)> {
        let (mut words, mut pending, mut start) = (Vec::new(), Gap::START, 0);
        for chunk in text.split_inclusive([' ', '\n']) {
            text::split(chunk.trim_ascii_end(), |range, role| {
                pending = pending.max(gap_of(role));
                if role == Role::Word {
                    words.push((
                        range.len() as u32,
                        std::mem::take(&mut pending),
                        (start + range.start) as u32,
                    ));
                }
            });
            pending = pending.max(if chunk.ends_with('\n') { Gap::SENTENCE } else { Gap::SPACE });
            start += chunk.len();
        }
        words
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn remembering_chunks_and_gathering_pieces_change_nothing(
            texts in prop::collection::vec("(ab|c|да|中文|12|[,.!(]|[ \n]){0,60}", 0..8),
            times in prop::sample::select(vec![1, 2, 100]),
        ) {
            let texts = || texts.iter().cycle().take(times * texts.len());
            let (mut reader, mut batch, mut lengths) = (BatchReader::default(), Batch::default(), Vec::new());
            for _ in 0..2 {
                let pieces = texts().flat_map(|text| Passage::text(text).pieces());
                reader.read(pieces, &mut batch);
                lengths.extend(reader.new_forms().iter().map(|word| word.len() as u32));
                prop_assert_eq!(batch.pieces.len(), texts().count());
                for (piece, text) in batch.pieces.iter().zip(texts()) {
                    let found = piece.words.clone().map(|at| (lengths[batch.numbers[at] as usize], batch.gaps[at], batch.starts[at] - piece.origin));
                    prop_assert_eq!(found.collect::<Vec<_>>(), plain_words(text));
                    prop_assert_eq!(piece.chunks.len(), text.split_ascii_whitespace().count());
                }
            }
        }
    }
}
