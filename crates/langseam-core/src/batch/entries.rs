//! The cache of each distinct chunk's tokens.

use std::ops::Range;

use crate::context::Gap;
use crate::indices::Indices;
use crate::interner::{AT_ONCE, Interner, Key, UNSEEN};
use crate::text::{self, Role};

/// A chunk's id. Most chunks are a single word and need no entry: their id is the word's number with the highest bit
/// set. Any other's is the index of its entry.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ChunkId(u32);

impl ChunkId {
    const PLAIN: u32 = 1 << 31;

    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.0 >= Self::PLAIN
    }

    /// Its entry among `all`, where the first stands in for every plain word, and the number of its only word.
    #[inline(always)]
    pub(super) fn entry(self, all: &[Entry]) -> (&Entry, u32) {
        let entry = &all[self.0.cast_signed().max(0) as usize];
        (entry, entry.difference ^ self.0)
    }
}

/// The written words that were new, in the order of their numbers.
#[derive(Debug, Default)]
pub(crate) struct NewForms {
    /// How many were numbered before them.
    earlier: usize,
    text: String,
    ranges: Vec<Range<usize>>,
}

impl NewForms {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.ranges.iter().map(|range| &self.text[range.clone()])
    }

    pub(super) fn start_afresh(&mut self) {
        self.earlier += self.ranges.len();
        self.text.clear();
        self.ranges.clear();
    }

    fn add(&mut self, word: &str) -> u32 {
        self.text.push_str(word);
        self.ranges.push(self.text.len() - word.len()..self.text.len());
        (self.earlier + self.ranges.len() - 1) as u32
    }
}

/// A token of a chunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChunkToken {
    /// Its place in the chunk.
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) role: Role,
    /// For a word, its number.
    pub(super) number: u32,
}

/// All that labelling needs of a chunk of at most one word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The bits in which the number of its only word differs from its [`ChunkId`].
    difference: u32,
    /// Where that word starts.
    pub(super) start: u8,
    /// 0, 1, or 2 for a chunk whose tokens must be read one by one.
    pub(super) words: u8,
    /// The gaps that its other tokens make before and after that word; without a word, all count as before.
    pub(super) before: Gap,
    pub(super) after: Gap,
}

/// The chunks met so far.
#[derive(Debug)]
pub(super) struct Entries {
    /// For running text, and for ready-made tokens.
    interners: [Interner; 2],
    /// The numbers of the words that were found inside larger chunks.
    inner_words: Interner,
    pub(super) new_forms: NewForms,
    pub(super) all: Vec<Entry>,
    /// Where each entry's parts end, and so where the next one's start.
    token_ends: Vec<u32>,
    tokens: Vec<ChunkToken>,
    /// The chunks that the last look-up did not find.
    missed: Indices,
}

impl Default for Entries {
    fn default() -> Self {
        let plain =
            Entry { difference: ChunkId::PLAIN, start: 0, words: 1, before: Gap::SPACE, after: Gap::SPACE };
        let (interners, inner_words, new_forms, missed) = Default::default();
        Self {
            interners,
            inner_words,
            new_forms,
            missed,
            all: vec![plain],
            token_ends: vec![0],
            tokens: Vec::new(),
        }
    }
}

impl Entries {
    /// Sets `found` for each of these chunks of `text`.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        text: &str,
        ready_made: bool,
        chunks: &[[u32; 2]],
        found: &mut [ChunkId],
    ) {
        let (mut keys, mut numbers) = ([Key::FREE; AT_ONCE], [0; AT_ONCE]);
        for (chunks, found) in chunks.chunks(AT_ONCE).zip(found.chunks_mut(AT_ONCE)) {
            let interner = &self.interners[usize::from(ready_made)];
            interner.keying.within(text, chunks, &mut keys);
            interner.get_all(&keys[..chunks.len()], &mut numbers);
            found.iter_mut().zip(numbers).for_each(|(found, number)| *found = ChunkId(number));
            self.missed.find(found.len(), |range| numbers[range].iter().map(|&number| number == UNSEEN));
            for next in 0..self.missed.all().len() {
                let at = self.missed.all()[next] as usize;
                // An earlier chunk of this batch may have added it.
                found[at] = match self.interners[usize::from(ready_made)].get(keys[at]) {
                    Some(found) => ChunkId(found),
                    None => self.enter(
                        &text[chunks[at][0] as usize..chunks[at][1] as usize],
                        keys[at],
                        ready_made,
                    ),
                };
            }
        }
    }

    /// The tokens of a chunk that is no plain word.
    #[inline(always)]
    pub(super) fn tokens(&self, found: ChunkId) -> &[ChunkToken] {
        let entry = found.0 as usize;
        &self.tokens[self.token_ends[entry - 1] as usize..self.token_ends[entry] as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        let interners = self.interners.iter().chain([&self.inner_words]).map(Interner::bytes).sum::<usize>();
        interners
            + size_of_val(&self.all[..])
            + size_of_val(&self.token_ends[..])
            + size_of_val(&self.tokens[..])
    }

    pub(super) fn clear(&mut self) {
        self.interners.iter_mut().chain([&mut self.inner_words]).for_each(Interner::clear);
        self.all.truncate(1);
        self.token_ends.truncate(1);
        self.tokens.clear();
        self.new_forms = NewForms::default();
    }

    #[cold]
    fn enter(&mut self, chunk: &str, key: Key, ready_made: bool) -> ChunkId {
        let first_part = self.tokens.len();
        let mut add = |range: Range<usize>, role| {
            let number = match role {
                Role::Word if range.len() == chunk.len() => self.new_forms.add(chunk),
                Role::Word => {
                    let key = self.inner_words.keying.of(&chunk[range.clone()]);
                    self.inner_words.get(key).unwrap_or_else(|| {
                        let number = self.new_forms.add(&chunk[range.clone()]);
                        self.inner_words.insert(key, number);
                        number
                    })
                }
                _ => 0,
            };
            self.tokens.push(ChunkToken { start: range.start as u32, end: range.end as u32, role, number });
        };
        if ready_made {
            add(0..chunk.len(), text::role(chunk));
        } else {
            text::split(chunk, add);
        }
        let found = match self.tokens[first_part..] {
            [ChunkToken { start: 0, end, role: Role::Word, number }] if end as usize == chunk.len() => {
                self.tokens.pop();
                number | ChunkId::PLAIN
            }
            ref tokens => {
                let found = self.all.len() as u32;
                self.all.push(Entry::of(tokens, found));
                self.token_ends.push(self.tokens.len() as u32);
                found
            }
        };
        self.interners[usize::from(ready_made)].insert(key, found);
        ChunkId(found)
    }
}

impl Entry {
    fn of(tokens: &[ChunkToken], found: u32) -> Self {
        let gap =
            |tokens: &[ChunkToken]| tokens.iter().map(|part| gap_of(part.role)).max().unwrap_or_default();
        let mut words = tokens.iter().enumerate().filter(|(_, part)| part.role == Role::Word);
        match (words.next(), words.next()) {
            (Some((at, word)), None) if word.start <= u32::from(u8::MAX) => {
                let (before, after) = (gap(&tokens[..at]), gap(&tokens[at..]));
                Self { difference: word.number ^ found, start: word.start as u8, words: 1, before, after }
            }
            (Some(_), _) => Self { difference: 0, start: 0, words: 2, before: Gap::SPACE, after: Gap::SPACE },
            (None, _) => Self { difference: 0, start: 0, words: 0, before: gap(tokens), after: Gap::SPACE },
        }
    }
}

pub(super) fn gap_of(role: Role) -> Gap {
    match role {
        Role::Word => Gap::SPACE,
        Role::Other | Role::Punctuation => Gap::PUNCTUATION,
        Role::Stop => Gap::SENTENCE,
    }
}
