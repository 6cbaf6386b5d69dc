//! The names of the months in about ninety locales, from Unicode's CLDR. `scripts/month_names.py` makes the table.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::fold::folded;

/// A set of the table's locales, a bit for each.
pub(super) type Locales = u128;

/// The most words in a month's name, as in Irish `Meán Fómhair`.
const MAX_WORDS: usize = 3;

#[derive(Default)]
pub(super) struct MonthName {
    /// Each month that it names, from 1, with the locales in which it does: `listopad` is October in Croatian and
    /// November in Polish.
    pub months: Vec<(i8, Locales)>,
    /// Whether a date may have it with another meaning: Spanish `mar` is also Tuesday.
    pub is_homonym: bool,
}

static NAMES: LazyLock<HashMap<&str, MonthName>> = LazyLock::new(|| {
    let mut names = HashMap::<_, MonthName>::new();
    for (locale, row) in include_str!("month_names.tsv").lines().skip(1).enumerate() {
        for (cell, month) in row.split('\t').skip(1).zip(1..) {
            for name in cell.split(',') {
                let MonthName { months, is_homonym } = names.entry(name).or_default();
                match month {
                    ..=12 => *crate::sorted::entry(months, month) |= 1 << locale,
                    _ => *is_homonym = true,
                }
            }
        }
    }
    names
});

/// The name of a month in a date, unless it has none or those of several months.
pub(super) fn find(date: &str) -> Option<&'static MonthName> {
    let date: String = folded(date).collect();
    let is_break =
        |c: char| c.is_whitespace() || c.is_numeric() || c.is_ascii_punctuation() || "،’".contains(c);
    let words: Vec<_> = date.split(is_break).filter(|word| !word.is_empty()).collect();
    let phrases = (1..=MAX_WORDS).flat_map(|length| words.windows(length)).map(|phrase| phrase.join(" "));
    let mut found: Vec<_> =
        phrases.filter_map(|phrase| NAMES.get(&*phrase)).filter(|name| !name.months.is_empty()).collect();
    if found.iter().any(|name| !name.is_homonym) {
        found.retain(|name| !name.is_homonym);
    }
    found.first().copied().filter(|first| found.iter().all(|name| name.months[0].0 == first.months[0].0))
}
