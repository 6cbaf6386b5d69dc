//! What each distinct chunk holds, worked out once.

use std::ops::Range;

use crate::context::Gap;
use crate::memo::{AT_ONCE, Key, Memo, UNSEEN};
use crate::places::Places;
use crate::text::{self, Role};

/// A chunk, as the memo has it. Most are one word and nothing else, and need no entry: they are that
/// word's number with the highest bit set. The others are an entry's number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Found(u32);

impl Found {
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
pub(crate) struct Part {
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
    /// The bits in which the number of its only word differs from its [`Found`].
    difference: u32,
    /// Where that word starts.
    pub(super) start: u8,
    /// 0, 1, or 2 for a chunk whose parts have to be gone through.
    pub(super) words: u8,
    /// What it puts before that word, and what after; a chunk without words puts all before.
    pub(super) before: Gap,
    pub(super) after: Gap,
}

/// The chunks met so far.
#[derive(Debug)]
pub(super) struct Entries {
    /// For running text, and for ready-made tokens.
    memos: [Memo; 2],
    /// The numbers of the words that were found inside larger chunks.
    inner_words: Memo,
    pub(super) new_forms: NewForms,
    pub(super) all: Vec<Entry>,
    /// Where each entry's parts end, and so where the next one's start.
    part_ends: Vec<u32>,
    parts: Vec<Part>,
    /// The chunks that the last look-up did not find.
    missed: Places,
}

impl Default for Entries {
    fn default() -> Self {
        let plain =
            Entry { difference: Found::PLAIN, start: 0, words: 1, before: Gap::SPACE, after: Gap::SPACE };
        let (memos, inner_words, new_forms, missed) = Default::default();
        Self {
            memos,
            inner_words,
            new_forms,
            missed,
            all: vec![plain],
            part_ends: vec![0],
            parts: Vec::new(),
        }
    }
}

impl Entries {
    /// Sets `found` for each of these chunks of `text`.
    #[inline(always)]
    pub(super) fn look_up(&mut self, text: &str, ready_made: bool, chunks: &[[u32; 2]], found: &mut [Found]) {
        let (mut keys, mut numbers) = ([Key::FREE; AT_ONCE], [0; AT_ONCE]);
        for (chunks, found) in chunks.chunks(AT_ONCE).zip(found.chunks_mut(AT_ONCE)) {
            let memo = &self.memos[usize::from(ready_made)];
            memo.keying.within(text, chunks, &mut keys);
            memo.get_all(&keys[..chunks.len()], &mut numbers);
            found.iter_mut().zip(numbers).for_each(|(found, number)| *found = Found(number));
            self.missed.find(found.len(), |range| numbers[range].iter().map(|&number| number == UNSEEN));
            for next in 0..self.missed.all().len() {
                let at = self.missed.all()[next] as usize;
                // It may have been entered since.
                found[at] = match self.memos[usize::from(ready_made)].get(keys[at]) {
                    Some(found) => Found(found),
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
    pub(super) fn parts(&self, found: Found) -> &[Part] {
        let entry = found.0 as usize;
        &self.parts[self.part_ends[entry - 1] as usize..self.part_ends[entry] as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        let memos = self.memos.iter().chain([&self.inner_words]).map(Memo::bytes).sum::<usize>();
        memos + size_of_val(&self.all[..]) + size_of_val(&self.part_ends[..]) + size_of_val(&self.parts[..])
    }

    pub(super) fn clear(&mut self) {
        self.memos.iter_mut().chain([&mut self.inner_words]).for_each(Memo::clear);
        self.all.truncate(1);
        self.part_ends.truncate(1);
        self.parts.clear();
        self.new_forms = NewForms::default();
    }

    #[cold]
    fn enter(&mut self, chunk: &str, key: Key, ready_made: bool) -> Found {
        let first_part = self.parts.len();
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
            self.parts.push(Part { start: range.start as u32, end: range.end as u32, role, number });
        };
        if ready_made {
            add(0..chunk.len(), text::role(chunk));
        } else {
            text::split(chunk, add);
        }
        let found = match self.parts[first_part..] {
            [Part { start: 0, end, role: Role::Word, number }] if end as usize == chunk.len() => {
                self.parts.pop();
                number | Found::PLAIN
            }
            ref parts => {
                let found = self.all.len() as u32;
                self.all.push(Entry::of(parts, found));
                self.part_ends.push(self.parts.len() as u32);
                found
            }
        };
        self.memos[usize::from(ready_made)].insert(key, found);
        Found(found)
    }
}

impl Entry {
    fn of(parts: &[Part], found: u32) -> Self {
        let gap = |parts: &[Part]| parts.iter().map(|part| gap_of(part.role)).max().unwrap_or_default();
        let mut words = parts.iter().enumerate().filter(|(_, part)| part.role == Role::Word);
        match (words.next(), words.next()) {
            (Some((at, word)), None) if word.start <= u32::from(u8::MAX) => {
                let (before, after) = (gap(&parts[..at]), gap(&parts[at..]));
                Self { difference: word.number ^ found, start: word.start as u8, words: 1, before, after }
            }
            (Some(_), _) => Self { difference: 0, start: 0, words: 2, before: Gap::SPACE, after: Gap::SPACE },
            (None, _) => Self { difference: 0, start: 0, words: 0, before: gap(parts), after: Gap::SPACE },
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
