//! Labelled documents as a report needs them: in lines, and masked.

use std::sync::LazyLock;

use langseam_core::{Kind, Model, Tagged, Tagger};
use langseam_formats::Document;

use super::options::Options;
use crate::interner::Interner;
use crate::mask::find_masks;
use crate::mixing;
use crate::words::{Word, cells, given_words, value};

/// A longer sentence is shown in several lines, so that a page of them is quick to draw.
const LINE_TOKENS: usize = 200;
/// A line with room for more tokens is not used again, or in time all would have the room of the longest.
const REUSED_TOKENS: usize = 32;
/// A longer token is shown as [`TOO_LONG`].
const FORM_BYTES: usize = 256;
const TOO_LONG: &str = "[…]";

/// A model without languages, used only to tell words from other tokens.
static BLANK: LazyLock<Model> = LazyLock::new(|| {
    let options = langseam_core::Options { builtin: false, ..langseam_core::Options::default() };
    langseam_core::train([""], &options).expect("no text and no hints are no error")
});

/// Consecutive documents, on their way into a [`Report`](super::Report).
#[derive(Default)]
pub struct ReportBatch {
    pub(super) counts: mixing::StatsBatch,
    pub(super) codes: Interner,
    pub(super) pieces: Vec<PieceLines>,
    /// Empty lines, for their buffers.
    pub(super) spare: Vec<Line>,
    blank: Option<Tagger>,
}

pub(super) struct PieceLines {
    /// The document's id, if it starts here.
    pub id: Option<String>,
    pub lines: Vec<Line>,
}

/// A sentence, or a part of a long one.
#[derive(Clone, Default)]
pub(super) struct Line {
    /// Who speaks from here on, if that is said here.
    pub speaker: Option<String>,
    /// The tokens' forms, one after another.
    pub text: String,
    pub tokens: Vec<LineToken>,
}

#[derive(Clone, Copy)]
pub(super) struct LineToken {
    bytes: u16,
    /// Where its languages meet; 0 if they do not.
    split: u16,
    /// Its place among the codes met, without the empty one.
    pub language: Option<u16>,
    pub kind: Kind,
    /// In whole percents, rounded down.
    pub confidence: u8,
    /// Whether no space stands before it.
    pub glued: bool,
    /// Whether the measures count it.
    pub counted: bool,
    /// Whether it has a `position` in a table of corrections.
    pub numbered: bool,
    pub inserted: bool,
    /// Whether its form is a placeholder, or empty because the token before has one for both.
    pub masked: bool,
}

impl LineToken {
    pub fn counted_language(&self) -> Option<u16> {
        self.language.filter(|_| self.counted)
    }

    pub fn split(&self) -> Option<usize> {
        Some(usize::from(self.split)).filter(|&split| split > 0)
    }
}

impl Line {
    /// The line cleared for reuse, unless its buffers have grown too large.
    pub fn emptied(mut self) -> Option<Self> {
        self.text.clear();
        self.tokens.clear();
        (self.tokens.capacity() <= REUSED_TOKENS).then_some(self)
    }

    pub fn forms(&self) -> impl Iterator<Item = (&str, &LineToken)> {
        self.tokens.iter().scan(self.text.as_str(), |rest, token| {
            let form;
            (form, *rest) = rest.split_at(token.bytes.into());
            Some((form, token))
        })
    }
}

impl ReportBatch {
    /// Adds the next document or piece, with our labels.
    pub fn add(&mut self, options: &Options, document: &Document<'_>, tagged: Tagged<'_>) {
        self.counts.add(&options.mixing, document, tagged);
        let tokens = tagged.tokens().map(|token| (token.into(), token.kind != Kind::Other));
        self.keep(options, document, tokens);
    }

    /// Adds the next document or piece, with its own labels.
    pub fn add_given(&mut self, options: &Options, document: &Document<'_>) {
        self.counts.add_given(&options.mixing, document);
        let mut blank = self.blank.take().unwrap_or_else(|| BLANK.tagger());
        let ours = blank.tag(document.passage()).tokens().filter(|token| token.kind != Kind::Other);
        let mut starts = ours.map(|token| token.start).peekable();
        let tokens = given_words(document).map(move |word| {
            while starts.next_if(|&start| start < word.start).is_some() {}
            (word, starts.peek().is_some_and(|&start| start < word.start + word.text.len()))
        });
        self.keep(options, document, tokens);
        self.blank = Some(blank);
    }

    /// `all` are the document's tokens, each with whether it is [`LineToken::numbered`].
    fn keep<'a>(
        &mut self,
        options: &Options,
        document: &Document<'_>,
        all: impl Iterator<Item = (Word<'a>, bool)>,
    ) {
        let masking = options.text && !options.mixing.show_identities;
        let masks = if masking { find_masks(document.text) } else { Vec::new() };
        let mut masks = masks.into_iter().peekable();
        let speakers = document.metadata.iter().filter_map(|fact| {
            let (key, name) = fact.entry()?;
            key.eq_ignore_ascii_case("speaker").then_some((fact.at, value(name)))
        });
        let (mut speakers, mut column, mut last_cell) =
            (speakers.peekable(), cells(document, &["speaker"]), None);
        let (mut lines, mut end, mut last_language) = (Vec::<Line>::with_capacity(1), 0, ("", None));
        for (word, numbered) in all {
            let place = word.start..word.start + word.text.len();
            let speaker = std::iter::from_fn(|| speakers.next_if(|(at, _)| *at <= place.start)).last();
            // A table may name the speaker in a sentence's first row only.
            let cell = column.next().filter(|cell| word.starts_sentence || !cell.is_empty());
            let cell = cell.filter(|&cell| last_cell.replace(cell) != Some(cell));
            let speaker = cell.or(speaker.map(|(_, name)| name));
            let continues = !word.starts_sentence && speaker.is_none();
            if !continues || lines.last().is_none_or(|line| line.tokens.len() >= LINE_TOKENS) {
                let Line { text, tokens, .. } = self.spare.pop().unwrap_or_default();
                lines.push(Line { speaker: speaker.map(String::from), text, tokens });
            }
            while masks.next_if(|(mask, _)| mask.end <= place.start).is_some() {}
            let placeholder = match masks.peek().filter(|(mask, _)| mask.start < place.end) {
                Some((mask, _)) if mask.start < end => Some(""),
                Some(&(_, placeholder)) => Some(placeholder),
                None => (place.len() > FORM_BYTES).then_some(TOO_LONG),
            };
            let form = placeholder.unwrap_or(word.text);
            let split = word.split.filter(|&at| placeholder.is_none() && form.is_char_boundary(at));
            let line = lines.last_mut().expect("one was just begun");
            line.text.push_str(form);
            line.tokens.push(LineToken {
                bytes: form.len() as u16,
                split: split.unwrap_or(0) as u16,
                language: word.language.and_then(|code| {
                    if !std::ptr::eq(code, last_language.0) {
                        last_language = (code, language_place(&mut self.codes, code));
                    }
                    last_language.1
                }),
                kind: word.kind,
                confidence: (word.confidence * 100.0).min(100.0) as u8,
                glued: place.start == end || form.is_empty(),
                counted: word.is_counted(options.mixing.count_names),
                numbered,
                inserted: false,
                masked: placeholder.is_some(),
            });
            end = place.end;
        }
        // A speaker who is named at the very end speaks in the next piece.
        lines.extend(speakers.last().map(|(_, name)| Line { speaker: Some(name.into()), ..Line::default() }));
        self.pieces.push(PieceLines { id: document.piece.first.then(|| document.id.into()), lines });
    }
}

/// A code's [`LineToken::language`].
pub(super) fn language_place(codes: &mut Interner, code: &str) -> Option<u16> {
    codes.add(code).checked_sub(1)?.try_into().ok()
}
