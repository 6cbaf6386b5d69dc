//! Labelled text: its tokens and its runs of one language.

use std::fmt;

use crate::Tagger;
use crate::context::Gap;
use crate::kinds::Setting;
use crate::tagger::PieceRead;
use crate::text::Role;

/// What sort of token it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// An ordinary word.
    Word,
    /// A proper name.
    Name,
    /// A stem of one language with an affix of another.
    Mixed,
    /// No word: punctuation, a number, link, address, mention, hashtag, emoji, hash or id.
    Other,
}

impl Kind {
    /// `word`, `name`, `mixed` or `other`.
    pub fn as_str(self) -> &'static str {
        ["word", "name", "mixed", "other"][self as usize]
    }
}

/// One of a model's languages, or `und`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language<'a> {
    index: Option<u8>,
    code: &'a str,
}

impl<'a> Language<'a> {
    /// The answer when there is no ground for another.
    pub const UNDETERMINED: Language<'static> = Language { index: None, code: "und" };

    /// Its place in [`Summary::classes`](crate::Summary::classes); `None` for `und`.
    pub fn index(self) -> Option<usize> {
        self.index.map(usize::from)
    }

    /// A language code, `L1`, `L2`, ... or `und`.
    pub fn code(self) -> &'a str {
        self.code
    }
}

impl fmt::Display for Language<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code)
    }
}

/// A labelled token. Offsets count bytes of the untouched text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Token<'a> {
    /// The token as it was written.
    pub text: &'a str,
    /// Where it starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// Its language, a mixed word's being its stem's; `None` exactly when the kind is [`Kind::Other`].
    pub language: Option<Language<'a>>,
    /// What sort of token it is.
    pub kind: Kind,
    /// The probability that the language is right.
    pub confidence: f32,
    /// Where two languages meet inside it, as a byte offset into [`Token::text`].
    pub split: Option<usize>,
    /// The language of its affix, exactly when it has a split or was answered to be mixed.
    pub affix_language: Option<Language<'a>>,
    /// Whether it is the first token of a sentence.
    pub starts_sentence: bool,
}

/// A run of one language, in bytes of the untouched text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<'a> {
    /// Where it starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The language of its words.
    pub language: Language<'a>,
}

/// A labelled passage. It borrows the tagger's buffers until the next call.
#[derive(Clone, Copy, Debug)]
pub struct Tagged<'a> {
    pub(crate) text: &'a str,
    /// Whether the tokens were given, and with them the sentences.
    pub(crate) ready_made: bool,
    pub(crate) tagger: &'a Tagger,
    pub(crate) pieces: &'a [PieceRead],
}

impl<'a> Tagged<'a> {
    /// The text that was labelled.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// Every token, in order.
    #[inline]
    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        let Self { text, ready_made, tagger, pieces } = self;
        let mut word = pieces.first().map_or(0, |piece| piece.words.start);
        let (mut line_ended, mut stopped) = (true, false);
        let chunks = pieces.iter().flat_map(|piece| {
            // A cut hides the line end before it from the piece after it.
            let cut_at_line = text[..piece.offset].ends_with(['\n', '\r']);
            let chunks = tagger.reading.chunks[piece.chunks.clone()].iter().enumerate();
            chunks.map(move |(at, chunk)| {
                (piece.offset, chunk, chunk.after_line_end | (at == 0 && cut_at_line))
            })
        });
        let parts = chunks.flat_map(|(offset, chunk, after_line_end)| {
            let parts = tagger.reader.parts(*chunk).iter().enumerate();
            parts.map(move |(at, part)| {
                (offset + chunk.start as usize, part, at == 0, at == 0 && after_line_end)
            })
        });
        parts.map(move |(offset, part, first_in_chunk, after_line_end)| {
            // Closing quotes and further stops stay with the sentence that they end.
            let moves_on = part.role == Role::Word || (first_in_chunk && part.role != Role::Stop);
            let starts_sentence = std::mem::take(&mut line_ended) || after_line_end || (stopped && moves_on);
            stopped = (stopped && !starts_sentence) || (part.role == Role::Stop && !ready_made);
            let (start, end) = (offset + part.start as usize, offset + part.end as usize);
            let mut token = Token {
                text: &text[start..end],
                start,
                end,
                language: None,
                kind: Kind::Other,
                confidence: 1.0,
                split: None,
                affix_language: None,
                starts_sentence,
            };
            if part.role == Role::Word {
                token.language = Some(self.language(tagger.classes[word]));
                (token.kind, token.confidence) = (Kind::Word, tagger.confidence(word));
                self.find_kind(word, &mut token);
                if !tagger.fixed.is_empty() {
                    self.fix_kind(word, &mut token);
                }
                word += 1;
            }
            token
        })
    }

    /// Where the first word of each run of one language starts, and that language. This is what joins the
    /// spans of a document that is labelled in pieces.
    #[inline]
    pub fn run_starts(self) -> impl Iterator<Item = (usize, Language<'a>)> {
        let Tagger { classes, reading, .. } = self.tagger;
        let changes = self.pieces.iter().flat_map(move |piece| {
            let mut word = piece.words.start;
            classes[piece.words.clone()].chunk_by(u8::eq).map(move |run| {
                let start = piece.offset + reading.starts[word] as usize;
                word += run.len();
                (start, self.language(run[0]))
            })
        });
        let mut last = None;
        changes.filter(move |&(_, language)| last.replace(language.index) != Some(language.index))
    }

    #[inline]
    fn language(self, class: u8) -> Language<'a> {
        self.tagger.model.0.label(class).map_or(Language::UNDETERMINED, |index| self.listed(index))
    }

    /// The language at this place in the summary.
    #[inline]
    pub(crate) fn listed(self, index: u8) -> Language<'a> {
        Language { index: Some(index), code: &self.tagger.model.0.summary.classes[usize::from(index)].code }
    }

    /// Marks the token of the batch's word at `at` if it is mixed or a name.
    #[inline]
    fn find_kind(self, at: usize, token: &mut Token<'a>) {
        let Tagger { model, forms, reading, classes, mixed, .. } = self.tagger;
        let form = |at: usize| &forms[reading.numbers[at] as usize];
        let label = |at: usize| model.0.label(classes[at]);
        if let Some(mixture) = form(at).mixture
            && label(at) == Some(mixture.stem)
            && mixed.binary_search(&at).is_ok()
        {
            token.kind = Kind::Mixed;
            (token.split, token.affix_language) =
                (Some(mixture.split.into()), Some(self.listed(mixture.affix)));
        }
        let setting = |at: usize| Setting {
            odds: form(at).name,
            starts_sentence: reading.gaps[at] >= Gap::Sentence,
            of_nouns: label(at).is_some_and(|language| model.0.kinds.capitalises_nouns(language.into())),
        };
        let joins = |at: usize| reading.gaps.get(at) == Some(&Gap::Space);
        if setting(at)
            .is_name(|| [joins(at).then(|| setting(at - 1)), joins(at + 1).then(|| setting(at + 1))])
        {
            token.kind = Kind::Name;
        }
    }

    /// The runs of one language. They tile the text: what is no word joins the run before it, and a text
    /// without words is one run of `und`.
    pub fn spans(self) -> impl Iterator<Item = Span<'a>> {
        let mut runs = self.run_starts();
        let first = runs.next().map_or(Language::UNDETERMINED, |(_, language)| language);
        let mut open = (!self.text.is_empty()).then_some((0, first));
        std::iter::from_fn(move || {
            let (start, language) = open?;
            open = runs.next();
            Some(Span { start, end: open.map_or(self.text.len(), |(next, _)| next), language })
        })
    }
}
