//! Labelled documents as a report needs them: in lines, and masked.

use std::ops::Range;
use std::sync::LazyLock;

use langseam_core::{Kind, Model, Tagged, Tagger};
use langseam_formats::Document;

use super::Options;
use crate::mixing::words::{cells, given_words, value};
use crate::mixing::{self, InsertionFinder, MAX_LABELS, find_identities};

/// A longer sentence is shown in several lines, so that a page of them is quick to draw.
const LINE_TOKENS: usize = 200;
/// A line with room for more tokens is not used again, or in time all would have the room of the longest.
const REUSED_TOKENS: usize = 32;
/// A longer token is shown as [`TOO_LONG`].
const FORM_BYTES: usize = 256;
const TOO_LONG: &str = "[…]";

/// It knows no language, but tells words from other tokens as every model does.
static BLANK: LazyLock<Model> = LazyLock::new(|| {
    let options = langseam_core::Options { builtin: false, ..langseam_core::Options::default() };
    langseam_core::train([""], &options).expect("no text and no hints are no error")
});

/// Consecutive documents, on their way into a [`Report`](super::Report).
#[derive(Default)]
pub struct Part {
    pub(super) counts: mixing::Part,
    pub(super) codes: Vec<String>,
    pub(super) pieces: Vec<Piece>,
    /// Empty lines, for their buffers.
    pub(super) spare: Vec<Line>,
    blank: Option<Tagger>,
}

pub(super) struct Piece {
    /// The document's id, if it starts here.
    pub id: Option<String>,
    pub lines: Vec<Line>,
}

/// A sentence, or a part of a long one.
#[derive(Clone, Default)]
pub(super) struct Line {
    /// Who speaks from here on, if that is said here.
    pub speaker: Option<String>,
    continues: bool,
    /// The tokens' forms, one after another.
    pub text: String,
    pub tokens: Vec<Token>,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    bytes: u16,
    /// Where its languages meet; 0 if they do not.
    split: u16,
    pub language: Option<u16>,
    pub kind: Kind,
    /// In whole percents, rounded down.
    pub confidence: u8,
    /// Whether no space stands before it.
    pub glued: bool,
    /// Whether the measures count it.
    counted: bool,
    /// Whether it has a `position` in a table of corrections.
    pub numbered: bool,
    pub inserted: bool,
    /// Whether its form is a placeholder, or empty because the token before has one for both.
    pub masked: bool,
}

impl Token {
    pub fn counted_language(&self) -> Option<u16> {
        self.language.filter(|_| self.counted)
    }

    pub fn split(&self) -> Option<usize> {
        Some(usize::from(self.split)).filter(|&split| split > 0)
    }
}

impl Line {
    /// It without its content, if its buffers are worth keeping.
    pub fn emptied(mut self) -> Option<Self> {
        self.text.clear();
        self.tokens.clear();
        (self.tokens.capacity() <= REUSED_TOKENS).then_some(self)
    }

    pub fn forms(&self) -> impl Iterator<Item = (&str, &Token)> {
        self.tokens.iter().scan(self.text.as_str(), |rest, token| {
            let form;
            (form, *rest) = rest.split_at(token.bytes.into());
            Some((form, token))
        })
    }
}

/// A token with its label, whoever gave that.
struct Labelled<'a> {
    place: Range<usize>,
    language: Option<&'a str>,
    kind: Kind,
    confidence: f32,
    split: Option<usize>,
    starts_sentence: bool,
    numbered: bool,
}

impl Part {
    /// Adds the next document or piece, with our labels.
    pub fn add(&mut self, options: &Options, document: &Document<'_>, tagged: Tagged<'_>) {
        self.counts.add(&options.mixing, document, tagged);
        let tokens = tagged.tokens().map(|token| Labelled {
            place: token.start..token.end,
            language: token.language.filter(|language| language.number().is_some()).map(|found| found.code()),
            kind: token.kind,
            confidence: token.confidence,
            split: token.split,
            starts_sentence: token.starts_sentence,
            numbered: token.kind != Kind::Other,
        });
        self.keep(options, document, tokens);
    }

    /// Adds the next document or piece, with its own labels.
    pub fn add_given(&mut self, options: &Options, document: &Document<'_>) {
        self.counts.add_given(&options.mixing, document);
        let mut blank = self.blank.take().unwrap_or_else(|| BLANK.tagger());
        let ours = blank.tag(document.passage()).tokens().filter(|token| token.kind != Kind::Other);
        let mut starts = ours.map(|token| token.start).peekable();
        let tokens = given_words(document).zip(document.given()).map(move |(word, given)| {
            while starts.next_if(|&start| start < word.start).is_some() {}
            Labelled {
                place: word.start..word.start + word.text.len(),
                language: word.language,
                kind: word.kind,
                confidence: 1.0,
                split: given.split.and_then(|split| split.find('§')),
                starts_sentence: word.starts_sentence,
                numbered: starts.peek().is_some_and(|&start| start < word.start + word.text.len()),
            }
        });
        self.keep(options, document, tokens);
        self.blank = Some(blank);
    }

    fn keep<'a>(
        &mut self,
        options: &Options,
        document: &Document<'_>,
        all: impl Iterator<Item = Labelled<'a>>,
    ) {
        let masking = options.text && !options.mixing.show_identities;
        let masks = if masking { find_identities(document.text) } else { Vec::new() };
        let mut masks = masks.into_iter().peekable();
        let speakers = document.metadata.iter().filter_map(|fact| {
            let (key, name) = fact.entry()?;
            key.eq_ignore_ascii_case("speaker").then_some((fact.at, value(name)))
        });
        let (mut speakers, mut column, mut last_cell) =
            (speakers.peekable(), cells(document, &["speaker"]), None);
        let (mut lines, mut end, mut last_language) = (Vec::<Line>::with_capacity(1), 0, ("", None));
        for labelled in all {
            let place = labelled.place;
            let speaker = std::iter::from_fn(|| speakers.next_if(|(at, _)| *at <= place.start)).last();
            // A table may name the speaker in a sentence's first row only.
            let cell = column.next().filter(|cell| labelled.starts_sentence || !cell.is_empty());
            let cell = cell.filter(|&cell| last_cell.replace(cell) != Some(cell));
            let speaker = cell.or(speaker.map(|(_, name)| name));
            let continues = !labelled.starts_sentence && speaker.is_none();
            if !continues || lines.last().is_none_or(|line| line.tokens.len() >= LINE_TOKENS) {
                let Line { text, tokens, .. } = self.spare.pop().unwrap_or_default();
                lines.push(Line { speaker: speaker.map(String::from), continues, text, tokens });
            }
            while masks.next_if(|(mask, _)| mask.end <= place.start).is_some() {}
            let placeholder = match masks.peek().filter(|(mask, _)| mask.start < place.end) {
                Some((mask, _)) if mask.start < end => Some(""),
                Some((_, identity)) => Some(identity.placeholder()),
                None => (place.len() > FORM_BYTES).then_some(TOO_LONG),
            };
            let form = placeholder.unwrap_or(&document.text[place.clone()]);
            let split = labelled.split.filter(|&at| placeholder.is_none() && form.is_char_boundary(at));
            let line = lines.last_mut().expect("one was just begun");
            line.text.push_str(form);
            line.tokens.push(Token {
                bytes: form.len() as u16,
                split: split.unwrap_or(0) as u16,
                language: labelled.language.and_then(|code| {
                    if !std::ptr::eq(code, last_language.0) {
                        last_language = (code, intern(&mut self.codes, code));
                    }
                    last_language.1
                }),
                kind: labelled.kind,
                confidence: (labelled.confidence * 100.0).min(100.0) as u8,
                glued: place.start == end || form.is_empty(),
                counted: labelled.kind != Kind::Name || options.mixing.count_names,
                numbered: labelled.numbered,
                inserted: false,
                masked: placeholder.is_some(),
            });
            end = place.end;
        }
        // A speaker who is named at the very end speaks in the next piece.
        lines.extend(speakers.last().map(|(_, name)| Line { speaker: Some(name.into()), ..Line::default() }));
        self.pieces.push(Piece { id: document.piece.first.then(|| document.id.into()), lines });
    }
}

/// A language's place in `codes`; `None` for more than the census takes.
pub(super) fn intern(codes: &mut Vec<String>, code: &str) -> Option<u16> {
    let known = codes.iter().position(|known| known == code);
    let place = Some(known.unwrap_or(codes.len())).filter(|&place| place < MAX_LABELS)? as u16;
    if known.is_none() {
        codes.push(code.into());
    }
    Some(place)
}

impl Piece {
    /// Marks the words that the figures count as insertions. `next` is the language of the document's first word
    /// after the piece.
    pub fn mark_insertions(&mut self, finder: &mut InsertionFinder, next: Option<u16>) {
        let (mut words, mut sentence) =
            (Vec::with_capacity(self.lines.iter().map(|line| line.tokens.len()).sum()), 0);
        for line in &self.lines {
            sentence += usize::from(!line.continues);
            words.extend(line.tokens.iter().filter_map(|token| Some((sentence, token.counted_language()?))));
        }
        let mut places = finder.find(&words, next).into_iter().peekable();
        if places.peek().is_some() {
            let tokens = self.lines.iter_mut().flat_map(|line| &mut line.tokens);
            for (place, word) in tokens.filter(|token| token.counted_language().is_some()).enumerate() {
                word.inserted = places.next_if_eq(&place).is_some();
            }
        }
    }
}
