//! Reduces labelled documents to numbers, on any thread.

use langseam_core::links::find_addresses;
use langseam_core::{Kind, Tagged};
use langseam_formats::Document;

use super::month;
use super::options::{By, Options, Topics, key};
use super::results::Tokens;
use super::slots::{DOCUMENT, SPEAKER, Slot};
use super::store::{Chunk, Segment, UtteranceHeader};
use crate::interner::{Interner, NONE};
use crate::mask::ADDRESS;
use crate::words::{Word, cells, given_words, value};

/// The columns that may hold parts of speech, the best first.
pub(super) const TAG_COLUMNS: [&str; 3] = ["upos", "pos", "xpos"];

/// Consecutive documents or pieces, on their way to [`StatsAccumulator::append`](super::StatsAccumulator::append).
#[derive(Default)]
pub struct StatsBatch {
    pub(super) chunk: Chunk,
    pub(super) tokens: Tokens,
    pub(super) documents: u64,
    pub(super) languages: Interner,
    pub(super) tags: Interner,
    pub(super) forms: Interner,
    pub(super) values: Interner,
    /// The names of all metadata and token columns, as written.
    pub(super) keys: Interner,
    /// The slots whose column changes inside a sentence.
    pub(super) changing: Vec<usize>,
    /// For each of `keys`, the slots that it fills.
    slots: Vec<Vec<(usize, Slot)>>,
    /// The utterance that is being added.
    header: UtteranceHeader,
}

impl StatsBatch {
    /// Adds a document with our labels. The options are those of the accumulator.
    pub fn add(&mut self, options: &Options, document: &Document<'_>, tagged: Tagged<'_>) {
        self.add_words(options, document, tagged.tokens().map(Word::from));
    }

    /// Adds a document with its own labels.
    pub fn add_given(&mut self, options: &Options, document: &Document<'_>) {
        self.add_words(options, document, given_words(document));
    }

    fn add_words<'a>(
        &mut self,
        options: &Options,
        document: &Document<'_>,
        words: impl Iterator<Item = Word<'a>>,
    ) {
        let wants = |by: By| options.by.contains(&by);
        let wants_tags = wants(By::PartOfSpeech);
        let wants_forms =
            wants(By::Frequency) || wants(By::Topic) && !matches!(options.topics, Topics::Column(_));
        if document.piece.first {
            self.header.starts_document = true;
            self.documents += 1;
            if wants(By::Document) {
                self.set(DOCUMENT, &Slot::Id, document.id);
            }
        }
        let mut columns = Vec::new();
        for name in document.columns.iter().flat_map(|columns| columns.names.iter()) {
            let key = self.key(options, name);
            if !self.slots[key].is_empty() {
                columns.push((key, cells(document, &[name]), None));
            }
        }
        let mut tags = cells(document, if wants_tags { &TAG_COLUMNS } else { &[] });
        let mut metadata = document.metadata;
        let mut last = ("", NONE);
        // The words of a disguised address must not become a topic's typical words.
        let hides = wants_forms && wants(By::Topic) && !options.show_identities;
        let mut addresses =
            find_addresses(if hides { document.text } else { "" }).map(|(range, _)| range).peekable();
        words.for_each(|word| {
            if word.starts_sentence {
                self.close();
            }
            while let [entry, later @ ..] = metadata
                && entry.at <= word.start
            {
                self.note(options, entry.entry());
                metadata = later;
            }
            for (key, cells, current) in &mut columns {
                let cell = cells.next().unwrap_or_default();
                // A table may give a value in a sentence's first row only.
                if (word.starts_sentence || !cell.is_empty()) && current.replace(cell) != Some(cell) {
                    self.change(*key, cell, !word.starts_sentence);
                }
            }
            let tag = if wants_tags { tags.next().unwrap_or_default() } else { "" };
            let Some(code) = self.count(&word, options.count_names) else { return };
            if !std::ptr::eq(code, last.0) && code != last.0 {
                last = (code, self.languages.add(code));
            }
            let has_form = wants_forms || wants_tags && tag.is_empty();
            while addresses.next_if(|address| address.end <= word.start).is_some() {}
            let is_hidden = addresses.peek().is_some_and(|address| address.start <= word.start);
            let form =
                if has_form { self.forms.add(if is_hidden { ADDRESS } else { word.text }) } else { NONE };
            let tag = if tag.is_empty() { NONE } else { self.tags.add(tag) };
            self.push(Segment { language: last.1, words: 1, tag, form });
        });
        self.close();
        // What follows the last token holds for the next piece.
        metadata.iter().for_each(|entry| self.note(options, entry.entry()));
        self.flush();
    }

    /// Counts a token, and returns its language if the measures count it.
    #[inline]
    fn count<'a>(&mut self, word: &Word<'a>, count_names: bool) -> Option<&'a str> {
        let is_name = word.kind == Kind::Name;
        self.tokens.all += 1;
        self.tokens.names += u64::from(is_name);
        self.tokens.mixed += u64::from(word.kind == Kind::Mixed);
        self.tokens.without_language += u64::from(word.language.is_none() && (!is_name || count_names));
        word.language.filter(|_| word.is_counted(count_names))
    }

    #[inline]
    fn push(&mut self, word: Segment) {
        let is_bare = |segment: &Segment| segment.tag == NONE && segment.form == NONE;
        match self.chunk.segments.last_mut() {
            Some(last)
                if self.header.segments > 0
                    && last.language == word.language
                    && is_bare(last)
                    && is_bare(&word) =>
            {
                last.words += 1;
            }
            _ => {
                self.chunk.segments.push(word);
                self.header.segments += 1;
            }
        }
    }

    /// Ends the utterance, if it has a word.
    fn close(&mut self) {
        if self.header.segments > 0 {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let header = std::mem::take(&mut self.header);
        if header.starts_document || header.metadata > 0 || header.segments > 0 {
            self.chunk.headers.push(header);
        }
    }

    fn key(&mut self, options: &Options, name: &str) -> usize {
        let number = self.keys.add(name) as usize;
        while self.slots.len() <= number {
            let name = key(self.keys.get(self.slots.len() as u32));
            let slots = options.slots().into_iter().enumerate();
            self.slots.push(slots.filter(|(_, slot)| slot.key() == Some(&name)).collect());
        }
        number
    }

    fn note(&mut self, options: &Options, entry: Option<(&str, &str)>) {
        if let Some((name, cell)) = entry {
            let key = self.key(options, name);
            self.change(key, value(cell), self.header.segments > 0);
        }
    }

    /// Gives a key a new value. A new speaker starts a new utterance; nothing else may change `inside` one.
    fn change(&mut self, key: usize, value: &str, inside: bool) {
        let slots = std::mem::take(&mut self.slots[key]);
        let is_speaker = slots.first().is_some_and(|(at, _)| *at == SPEAKER);
        if is_speaker {
            self.close();
        }
        for (at, slot) in &slots {
            if inside && self.header.segments > 0 && !self.changing.contains(at) {
                self.changing.push(*at);
            }
            self.set(*at, slot, value);
        }
        self.slots[key] = slots;
    }

    fn set(&mut self, at: usize, slot: &Slot, value: &str) {
        let value = match slot {
            Slot::Day(_) => self.values.add(&month::without_time(value)),
            _ => self.values.add(value),
        };
        self.chunk.metadata.push((at as u32, value));
        self.header.metadata += 1;
    }
}
