//! Labelled text: its tokens and its runs of one language.

use std::fmt;
use std::ops::Range;

use super::tokens::Tokens;
use crate::batch::BatchPiece;
use crate::{Model, Tagger};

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
    number: Option<u16>,
    /// Whether it is one of the summary's classes.
    listed: bool,
    code: &'a str,
}

impl<'a> Language<'a> {
    /// The answer when there is no ground for another.
    pub const UNDETERMINED: Language<'static> = Language { number: None, listed: false, code: "und" };

    /// Its place in [`Summary::classes`](crate::Summary::classes); `None` for `und`, and for a built-in language
    /// that the model did not meet in learning.
    pub fn index(self) -> Option<usize> {
        self.number().filter(|_| self.listed)
    }

    /// Its place in [`Model::codes`](crate::Model::codes); `None` for `und` alone.
    pub fn number(self) -> Option<usize> {
        self.number.map(usize::from)
    }

    /// A language code, `L1`, `L2`, ... or `und`.
    pub fn code(self) -> &'a str {
        self.code
    }
}

impl Model {
    /// The language at this place among its codes.
    #[inline]
    pub(super) fn language(&self, number: u16) -> Language<'_> {
        let listed = usize::from(number) < self.0.summary.classes.len();
        Language { number: Some(number), listed, code: self.0.code(number.into()) }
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

impl Token<'_> {
    /// An empty one that is no word.
    pub(super) const OTHER: Self = Self {
        text: "",
        start: 0,
        end: 0,
        language: None,
        kind: Kind::Other,
        confidence: 1.0,
        split: None,
        affix_language: None,
        starts_sentence: false,
    };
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
    pub(super) text: &'a str,
    /// Whether the tokens were given, and with them the sentences.
    pub(super) ready_made: bool,
    pub(super) tagger: &'a Tagger,
    pub(super) pieces: &'a [BatchPiece],
    /// Its words after which the batch's class changes.
    pub(super) changes: &'a [u32],
}

impl<'a> Tagged<'a> {
    /// The text that was labelled.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// Every token, in order.
    #[inline]
    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        Tokens::new(self)
    }

    /// Where the first word of each run of one language starts, and that language. This is what joins the
    /// spans of a document that is labelled in pieces.
    #[inline]
    pub fn run_starts(self) -> impl Iterator<Item = (usize, Language<'a>)> {
        let Tagger { classes, batch, .. } = self.tagger;
        let words = self.words();
        let later = self.changes.iter().map(|&word| word as usize + 1);
        let (mut pieces, mut last) = (self.pieces, None);
        std::iter::once(words.start).chain(later).filter_map(move |word| {
            while word >= pieces.first()?.words.end {
                pieces = &pieces[1..];
            }
            let language = self.language(classes[word]);
            let start = pieces[0].offset + (batch.starts[word] - pieces[0].origin) as usize;
            (last.replace(language.number) != Some(language.number)).then_some((start, language))
        })
    }

    /// The places of its words in the batch.
    #[inline]
    pub(super) fn words(self) -> Range<usize> {
        self.pieces
            .first()
            .zip(self.pieces.last())
            .map_or(0..0, |(first, last)| first.words.start..last.words.end)
    }

    #[inline]
    pub(super) fn language(self, class: u16) -> Language<'a> {
        self.tagger.model.0.label(class).map_or(Language::UNDETERMINED, |index| self.listed(index))
    }

    /// The language at this place among the model's codes.
    #[inline]
    pub(super) fn listed(self, number: u16) -> Language<'a> {
        self.tagger.model.language(number)
    }

    /// The runs of one language. They tile the text: what is no word joins the run before it, and a text
    /// without words is one run of `und`.
    #[inline]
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
