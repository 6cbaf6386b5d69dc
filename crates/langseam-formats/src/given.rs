//! The labels that an input brings with it.

use crate::Document;

/// Labels that name no language.
const NOT_LANGUAGES: [&str; 7] = ["name", "mixed", "ambiguous", "foreign", "other", "und", "_"];

/// What an input says of one ready-made token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Given<'a> {
    /// The token.
    pub form: &'a str,
    /// A language, or `name`, `mixed`, `ambiguous`, `foreign`, `other`, `und` or `_`. A `kind` column that says
    /// anything but `word` goes before the `label` column.
    pub label: &'a str,
    /// Where its languages meet, as in `Prüfung§um`.
    pub split: Option<&'a str>,
}

impl<'a> Given<'a> {
    /// The label, if it is a language.
    pub fn language(&self) -> Option<&'a str> {
        Some(self.label).filter(|label| !NOT_LANGUAGES.iter().any(|other| label.eq_ignore_ascii_case(other)))
    }
}

impl<'a> Document<'a> {
    /// The input's own label for each ready-made token; nothing for running text.
    pub fn given(&self) -> impl Iterator<Item = Given<'a>> + use<'a> {
        let (text, columns) = (self.text, self.columns);
        let [label, kind, split] = ["label", "kind", "split"].map(|name| columns?.position(name));
        let mut rows = columns.map(|columns| columns.rows());
        self.tokens.unwrap_or_default().iter().map(move |token| {
            let row = rows.as_mut().and_then(Iterator::next);
            let cell = |at: Option<usize>| {
                row.clone()?.nth(at?).map(str::trim).filter(|cell| !matches!(*cell, "" | "_"))
            };
            let kind =
                cell(kind).filter(|kind| NOT_LANGUAGES.iter().any(|other| kind.eq_ignore_ascii_case(other)));
            Given {
                form: &text[token.clone()],
                label: kind.or_else(|| cell(label)).unwrap_or("_"),
                split: cell(split).filter(|split| split.contains('§')),
            }
        })
    }
}
