//! Labelled tokens, ours or the input's, in one form.

use langseam_core::{Kind, Token};
use langseam_formats::{Document, Given};

/// A token as the measures and the report see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Word<'a> {
    /// The token.
    pub text: &'a str,
    /// The byte at which it starts in its document or piece.
    pub start: usize,
    /// Its language's code; `None` for `und` and for what is no word.
    pub language: Option<&'a str>,
    /// What sort of token it is.
    pub kind: Kind,
    /// Whether it is the first token of a sentence.
    pub starts_sentence: bool,
    /// The probability that its language is right; 1 for the input's own label.
    pub confidence: f32,
    /// The byte in it at which its languages meet.
    pub split: Option<usize>,
}

impl Word<'_> {
    /// Whether the measures count it as a word of its language.
    #[inline]
    pub fn is_counted(&self, count_names: bool) -> bool {
        self.language.is_some() && (self.kind != Kind::Name || count_names)
    }
}

impl<'a> From<Token<'a>> for Word<'a> {
    #[inline]
    fn from(token: Token<'a>) -> Self {
        let Token { text, start, language, kind, starts_sentence, confidence, split, .. } = token;
        let language =
            language.filter(|language| language.number().is_some()).map(|language| language.code());
        Self { text, start, language, kind, starts_sentence, confidence, split }
    }
}

/// A document's ready-made tokens with the input's own labels; nothing for running text.
///
/// A name or mixed word has a language only where a `kind` column leaves room for it in the `label` column.
pub(crate) fn given_words<'a>(document: &Document<'a>) -> impl Iterator<Item = Word<'a>> + use<'a> {
    let (text, mut labels, mut end) = (document.text, cells(document, &["label"]), None);
    document.given().zip(document.tokens.unwrap_or_default()).map(move |(given, token)| {
        let is = |label: &str| given.label.eq_ignore_ascii_case(label);
        let kinds = [Kind::Name, Kind::Mixed, Kind::Other];
        let kind = kinds.into_iter().find(|kind| is(kind.as_str())).unwrap_or(Kind::Word);
        let label =
            labels.next().filter(|label| !label.is_empty() && matches!(kind, Kind::Name | Kind::Mixed));
        let gap = end.replace(token.end).map(|end| &text[end..token.start]);
        Word {
            text: given.form,
            start: token.start,
            language: Given { label: label.unwrap_or(given.label), ..given }.language(),
            kind,
            starts_sentence: gap.is_none_or(|gap| gap.contains('\n')),
            confidence: 1.0,
            split: given.split.and_then(|split| split.find('§')),
        }
    })
}

/// Each token's cell in the first of these columns that the document has; nothing if it has none.
pub(crate) fn cells<'a>(document: &Document<'a>, names: &[&str]) -> impl Iterator<Item = &'a str> + use<'a> {
    let column = |columns: langseam_formats::Columns<'a>| {
        Some((columns, names.iter().find_map(|name| columns.position(name))?))
    };
    let rows = document.columns.and_then(column).into_iter();
    rows.flat_map(|(columns, at)| columns.rows().map(move |mut row| value(row.nth(at).unwrap_or_default())))
}

/// A cell's value, which is empty if it is missing.
pub(crate) fn value(cell: &str) -> &str {
    Some(cell.trim()).filter(|cell| *cell != "_").unwrap_or_default()
}
