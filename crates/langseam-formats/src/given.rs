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
    #[inline]
    pub fn language(&self) -> Option<&'a str> {
        Some(self.label).filter(|label| !NOT_LANGUAGES.iter().any(|other| label.eq_ignore_ascii_case(other)))
    }
}

impl<'a> Document<'a> {
    /// The input's own label for each ready-made token; nothing for running text.
    pub fn given(&self) -> impl Iterator<Item = Given<'a>> + use<'a> {
        let (text, columns) = (self.text, self.columns);
        let places = ["label", "kind", "split"].map(|name| columns?.position(name));
        let width = places.iter().flatten().max().map_or(0, |last| last + 1);
        let mut rows = columns.map(|columns| columns.rows());
        self.tokens.unwrap_or_default().iter().map(move |token| {
            let (row, mut cells) = (rows.as_mut().and_then(Iterator::next), [""; 3]);
            for (at, cell) in row.into_iter().flatten().take(width).enumerate() {
                if let Some(wanted) = places.iter().position(|&place| place == Some(at)) {
                    cells[wanted] = cell;
                }
            }
            let [label, kind, split] = cells;
            let cell = |cell: &'a str| Some(cell.trim()).filter(|cell| !matches!(*cell, "" | "_"));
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
