//! Accumulates a corpus's labels in order.

use langseam_core::code::{long_code, short_code};

use super::batch::StatsBatch;
use super::options::{Error, Options, key};
use super::results::Tokens;
use super::runs::{LanguageRun, RunTracker};
use super::slots::{SPEAKER, Slot};
use super::spellings::Spellings;
use super::store::{Chunk, LabelStore};
use crate::interner::{Interner, NONE};
use crate::mask::Masker;

/// A column with more labels than these, or with more that are no ISO 639 code, holds no languages.
const MAX_LABELS: usize = 4000;
const MAX_UNCODED_LABELS: usize = 100;

/// The labels and metadata of a corpus, from which its [`Stats`](super::Stats) are worked out.
pub struct StatsAccumulator {
    pub(super) options: Options,
    pub(super) store: LabelStore,
    pub(super) tags: Interner,
    /// In small letters.
    pub(super) forms: Interner,
    pub(super) values: Interner,
    /// The names of all metadata and token columns.
    pub(super) keys: Interner,
    pub(super) slots: Vec<(Slot, Presence)>,
    pub(super) tokens: Tokens,
    documents: u64,
    /// The short form of each language's code, so that `spa` and `ES` are one language.
    codes: Interner,
    /// For each of `codes`, its first spelling and its words.
    pub(super) languages: Vec<(String, u64)>,
    /// How many of them are no ISO 639 code.
    uncoded: usize,
    spellings: Spellings,
    speakers: Vec<u32>,
    is_speaker: Vec<bool>,
    /// Follows the runs as they are appended, for a caller who asks which words are insertions.
    runs: RunTracker,
}

/// What the input has put in a slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Presence {
    Absent,
    Present,
    /// Values that change inside a sentence.
    ChangesInSentence,
}

impl StatsAccumulator {
    /// An empty one.
    pub fn new(options: Options) -> Self {
        let slots: Vec<_> = options.slots().into_iter().map(|slot| (slot, Presence::Absent)).collect();
        Self {
            options,
            store: LabelStore::new(slots.len()),
            tags: Interner::default(),
            forms: Interner::default(),
            values: Interner::default(),
            keys: Interner::default(),
            slots,
            tokens: Tokens::default(),
            documents: 0,
            codes: Interner::default(),
            languages: vec![Default::default()],
            uncoded: 0,
            spellings: Spellings::default(),
            speakers: Vec::new(),
            is_speaker: Vec::new(),
            runs: RunTracker::default(),
        }
    }

    /// Takes the next documents, and leaves `batch` empty.
    pub fn append(&mut self, batch: &mut StatsBatch) -> Result<(), Error> {
        self.merge(batch).map(drop)
    }

    /// The same, and returns the insertions that these documents end, by their numbers among the counted words.
    pub(crate) fn append_finding_insertions(&mut self, batch: &mut StatsBatch) -> Result<Vec<u64>, Error> {
        let (chunk, mut found) = (self.merge(batch)?, Vec::new());
        self.runs.read_chunk(&chunk, |run| found.extend(run.is_insertion().then_some(run.start)));
        Ok(found)
    }

    /// The number of the last counted word, if it is an insertion at the end of the corpus.
    pub(crate) fn last_insertion(&self) -> Option<u64> {
        self.runs.open.filter(LanguageRun::is_insertion).map(|run| run.start)
    }

    /// Stores a batch's utterances under the corpus's numbers for languages and values, and returns them.
    fn merge(&mut self, batch: &mut StatsBatch) -> Result<Chunk, Error> {
        let languages: Vec<_> = batch.languages.iter().map(|code| self.language(code)).collect();
        if self.uncoded > MAX_UNCODED_LABELS {
            return Err(Error::TooManyLanguages(MAX_UNCODED_LABELS));
        }
        if self.languages.len() > MAX_LABELS + 1 {
            return Err(Error::TooManyLanguages(MAX_LABELS));
        }
        let tags: Vec<_> = batch.tags.iter().map(|tag| self.tags.add(tag)).collect();
        let forms: Vec<_> = batch.forms.iter().map(|form| self.form(form)).collect();
        for segment in &mut batch.chunk.segments {
            segment.language = languages[segment.language as usize];
            (segment.tag, segment.form) = (tags[segment.tag as usize], forms[segment.form as usize]);
            self.languages[segment.language as usize].1 += u64::from(segment.words);
        }
        let values: Vec<_> = batch.values.iter().map(|value| self.values.add(value)).collect();
        self.is_speaker.resize(self.values.len(), false);
        for (slot, value) in batch.chunk.metadata.iter_mut().filter(|(_, value)| *value != NONE) {
            *value = values[*value as usize];
            let (kind, presence) = &mut self.slots[*slot as usize];
            if matches!(kind, Slot::Value(_)) {
                *value = self.spellings.first(*slot, *value, &self.values);
            }
            *presence = Presence::Present.max(*presence);
            if *slot as usize == SPEAKER && !std::mem::replace(&mut self.is_speaker[*value as usize], true) {
                self.speakers.push(*value);
            }
        }
        batch.changing.iter().for_each(|&slot| self.slots[slot].1 = Presence::ChangesInSentence);
        batch.keys.iter().for_each(|name| _ = self.keys.add(&key(name)));
        self.tokens.all += batch.tokens.all;
        self.tokens.names += batch.tokens.names;
        self.tokens.mixed += batch.tokens.mixed;
        self.tokens.without_language += batch.tokens.without_language;
        self.documents += batch.documents;
        self.store.push(&batch.chunk)?;
        Ok(std::mem::take(batch).chunk)
    }

    fn language(&mut self, code: &str) -> u32 {
        let number = self.codes.add(&short_code(code));
        if number as usize == self.languages.len() {
            self.languages.push((code.to_owned(), 0));
            self.uncoded += usize::from(long_code(code).is_none());
        }
        number
    }

    fn form(&mut self, form: &str) -> u32 {
        if form.contains(char::is_uppercase) {
            self.forms.add(&form.to_lowercase())
        } else {
            self.forms.add(form)
        }
    }

    /// Whether any counted word so far has a language.
    pub fn has_languages(&self) -> bool {
        self.languages.len() > 1
    }

    /// The names under which the figures show the speakers and documents so far.
    pub(crate) fn masker(&self) -> Masker {
        if self.options.show_identities {
            return Masker::shown();
        }
        Masker::hidden(self.speakers.iter().map(|&speaker| self.values.get(speaker)), self.documents)
    }
}
