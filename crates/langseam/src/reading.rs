//! Turns text into a sequence of numbered words, doing the work once for each distinct chunk.

use std::ops::Range;

use crate::context::{self, Gap};
use crate::memo::Memo;
use crate::passage::Piece;
use crate::scan::{self, Chunk};
use crate::text::{self, Role};

/// A longer chunk, such as a sentence of Chinese, is not worth remembering.
const LONGEST_REMEMBERED: usize = 64;

/// How many chunks ahead a slot is fetched: about as many as are read while memory answers.
const LOOK_AHEAD: usize = 32;

/// A token of a chunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    /// Its place in the chunk.
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) role: Role,
    /// For a word, its number.
    pub(crate) number: u32,
}

/// What a chunk holds. A chunk of at most one word needs nothing more to be labelled.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Its tokens are the parts from here on.
    first_part: u32,
    parts: u32,
    /// The number of its only word, and where that starts.
    number: u32,
    start: u8,
    /// 0, 1, or 2 for a chunk whose parts have to be gone through.
    words: u8,
    /// What it puts before that word, and what after; a chunk without words has both alike.
    before: Gap,
    after: Gap,
}

/// A chunk, or a ready-made token, at its place in a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub(crate) start: u32,
    pub(crate) after_line_end: bool,
    first_part: u32,
    parts: u32,
}

/// The words and chunks of the pieces read since it was last cleared.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    /// For each word: its number, what comes before it, and where it starts in its piece.
    pub(crate) numbers: Vec<u32>,
    pub(crate) gaps: Vec<Gap>,
    pub(crate) starts: Vec<u32>,
    pub(crate) chunks: Vec<Placed>,
}

impl Reading {
    pub(crate) fn clear(&mut self) {
        self.resize(0);
        self.chunks.clear();
    }

    fn resize(&mut self, words: usize) {
        self.numbers.resize(words, 0);
        self.gaps.resize(words, Gap::Space);
        self.starts.resize(words, 0);
    }
}

/// Reads text, remembering the chunks that it has met.
#[derive(Debug, Default)]
pub(crate) struct Reader {
    chunks: Memo<Entry>,
    ready_made: Memo<Entry>,
    /// The numbers of the words that were found inside larger chunks.
    inner_words: Memo<u32>,
    parts: Vec<Part>,
    scanned: Vec<Chunk>,
}

impl Reader {
    /// Adds a piece to `reading`. `number` gives a word its number; it is asked at least once for each
    /// distinct form, but seldom twice.
    pub(crate) fn read(
        &mut self,
        piece: Piece<'_>,
        reading: &mut Reading,
        number: &mut dyn FnMut(&str) -> u32,
    ) {
        let mut scanned = std::mem::take(&mut self.scanned);
        scanned.clear();
        match piece.tokens {
            None => scan::chunks(piece.text, &mut scanned),
            Some(tokens) => place_tokens(piece, tokens, &mut scanned),
        }
        let (text, ready_made) = (piece.text, piece.tokens.is_some());
        let first = reading.numbers.len();
        let (mut next, mut pending) = (first, Gap::Start);
        // Every chunk writes a word, which the next overwrites if it was none: that spares a branch.
        reading.resize(first + scanned.len());
        reading.chunks.reserve(scanned.len());
        for (at, chunk) in scanned.iter().enumerate() {
            let memo = if ready_made { &self.ready_made } else { &self.chunks };
            if let Some(later) = scanned.get(at + LOOK_AHEAD) {
                memo.expect(text, later.range());
            }
            let entry = match memo.get(text, chunk.range()) {
                Some(entry) => entry,
                None => self.enter(&text[chunk.range()], ready_made, number),
            };
            let Entry { first_part, parts, .. } = entry;
            reading.chunks.push(Placed {
                start: chunk.start,
                after_line_end: chunk.after_line_end,
                first_part,
                parts,
            });
            pending =
                pending.max(std::hint::select_unpredictable(chunk.after_line_end, Gap::Sentence, Gap::Space));
            let mut put = |reading: &mut Reading, number, gap, start| {
                (reading.numbers[next], reading.gaps[next], reading.starts[next]) =
                    (number, gap, chunk.start + start);
                next += 1;
            };
            if entry.words < 2 {
                let gap = pending.max(entry.before);
                put(reading, entry.number, gap, u32::from(entry.start));
                next -= usize::from(entry.words == 0);
                pending = std::hint::select_unpredictable(entry.words == 0, gap, entry.after);
                continue;
            }
            reading.resize(reading.numbers.len() + parts as usize);
            for part in &self.parts[first_part as usize..][..parts as usize] {
                pending = pending.max(gap_of(part.role));
                if part.role == Role::Word {
                    put(reading, part.number, std::mem::take(&mut pending), part.start);
                }
            }
        }
        reading.resize(next);
        context::cut_stretches(&mut reading.gaps[first..]);
        self.scanned = scanned;
    }

    pub(crate) fn parts(&self, chunk: Placed) -> &[Part] {
        &self.parts[chunk.first_part as usize..][..chunk.parts as usize]
    }

    /// The memory that it takes to remember.
    pub(crate) fn bytes(&self) -> usize {
        self.chunks.bytes()
            + self.ready_made.bytes()
            + self.inner_words.bytes()
            + size_of_val(&self.parts[..])
    }

    /// Forgets every chunk, and so every word's number.
    pub(crate) fn forget(&mut self) {
        self.chunks.clear();
        self.ready_made.clear();
        self.inner_words.clear();
        self.parts.clear();
    }

    #[cold]
    fn enter(&mut self, chunk: &str, ready_made: bool, number: &mut dyn FnMut(&str) -> u32) -> Entry {
        let first_part = self.parts.len();
        let mut add = |range: Range<usize>, role| {
            let number = match role {
                Role::Word if range.len() == chunk.len() => number(chunk),
                Role::Word => self.inner_words.get(chunk, range.clone()).unwrap_or_else(|| {
                    let number = number(&chunk[range.clone()]);
                    self.inner_words.insert(&chunk[range.clone()], number);
                    number
                }),
                _ => 0,
            };
            self.parts.push(Part { start: range.start as u32, end: range.end as u32, role, number });
        };
        if ready_made {
            add(0..chunk.len(), text::role(chunk));
        } else {
            text::split(chunk, add);
        }
        let parts = &self.parts[first_part..];
        let gap = |parts: &[Part]| parts.iter().map(|part| gap_of(part.role)).max().unwrap_or_default();
        let mut words = parts.iter().enumerate().filter(|(_, part)| part.role == Role::Word);
        let mut entry = Entry {
            first_part: first_part as u32,
            parts: parts.len() as u32,
            number: 0,
            start: 0,
            words: 0,
            before: gap(parts),
            after: gap(parts),
        };
        match (words.next(), words.next()) {
            (None, _) => {}
            (Some((at, word)), None) if word.start <= u32::from(u8::MAX) => {
                (entry.number, entry.start, entry.words) = (word.number, word.start as u8, 1);
                (entry.before, entry.after) = (gap(&parts[..at]), gap(&parts[at..]));
            }
            _ => entry.words = 2,
        }
        if chunk.len() <= LONGEST_REMEMBERED {
            (if ready_made { &mut self.ready_made } else { &mut self.chunks }).insert(chunk, entry);
        }
        entry
    }
}

fn gap_of(role: Role) -> Gap {
    match role {
        Role::Word => Gap::Space,
        Role::Other | Role::Punctuation => Gap::Punctuation,
        Role::Stop => Gap::Sentence,
    }
}

fn place_tokens(piece: Piece<'_>, tokens: &[Range<usize>], chunks: &mut Vec<Chunk>) {
    let mut last_end = 0;
    chunks.extend(tokens.iter().map(|token| {
        let (start, end) = (token.start - piece.offset, token.end - piece.offset);
        let between = &piece.text.as_bytes()[std::mem::replace(&mut last_end, end)..start];
        Chunk { start: start as u32, end: end as u32, after_line_end: between.contains(&b'\n') }
    }));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Passage;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn remembering_chunks_changes_nothing(text in "(ab|c|да|中文|12|[,.!(]|[ \n]){0,60}") {
            let (mut expected, mut pending) = (Vec::new(), Gap::Start);
            let mut start = 0;
            for chunk in text.split_inclusive([' ', '\n']) {
                text::split(chunk.trim_ascii_end(), |range, role| {
                    pending = pending.max(gap_of(role));
                    if role == Role::Word {
                        expected.push((range.len() as u32, std::mem::take(&mut pending), (start + range.start) as u32));
                    }
                });
                pending = pending.max(if chunk.ends_with('\n') { Gap::Sentence } else { Gap::Space });
                start += chunk.len();
            }
            let mut reader = Reader::default();
            for _ in 0..2 {
                let mut reading = Reading::default();
                Passage::text(&text).pieces().for_each(|piece| reader.read(piece, &mut reading, &mut |word| word.len() as u32));
                let found = (0..reading.gaps.len()).map(|at| (reading.numbers[at], reading.gaps[at], reading.starts[at]));
                prop_assert_eq!(&found.collect::<Vec<_>>(), &expected);
            }
        }
    }
}
