//! Decides which words may get `Lang` without making the treebank invalid.
//!
//! `Lang=de` tells UD's validator to check a word's features, and its lemma if it is an auxiliary or a copula,
//! against the German guidelines. UD's lists of what each language permits change with every release and are under
//! the GPL, so the evidence is taken from the treebank itself.

use std::collections::{HashMap, HashSet};

use langseam_core::code::{is_local_use, plain_code};

use super::misc::{Stated, attributes};
use super::sentence::Row;

/// A treebank is taken to follow one language's guidelines if that has this share of its words.
const MONOLINGUAL_SHARE: f32 = 0.75;
/// In a treebank of several languages, a language is taken to permit a property if it has so many of the words
/// with that property, and this share of them. Less would count wrongly labelled words as evidence.
const LEAST_WORDS: usize = 3;
const LEAST_SHARE: f32 = 0.25;

/// Something that only some languages permit: a part of speech with a feature, or a role with a lemma.
type Property<'a> = (&'a str, &'a str);

fn properties<'a>(row: &Row<'a>) -> impl Iterator<Item = Property<'a>> + use<'a> {
    let Row { form, lemma, upos, features, relation, .. } = *row;
    // `Foreign` is always checked against the treebank's own language.
    let features = attributes(features).filter(|feature| !feature.starts_with("Foreign="));
    let roles = [
        (upos == "AUX" && lemma != "_").then_some(("aux", lemma)),
        (relation.split(':').next() == Some("cop") && lemma != "_").then_some(("cop", lemma)),
        [form, lemma]
            .into_iter()
            .find(|word| word.contains(char::is_whitespace))
            .map(|word| ("spaced", word)),
    ];
    features.map(move |feature| (upos, feature)).chain(roles.into_iter().flatten())
}

/// What a stretch of a treebank shows of the guidelines that it follows.
#[derive(Default)]
pub(super) struct Guidelines<'a> {
    /// The language of a treebank that has only one.
    own: Option<String>,
    /// The properties that the input has beside each `Lang`.
    stated: HashSet<(Property<'a>, &'a str)>,
    /// How many words have each property, in each of our languages and, under `None`, in all.
    counts: HashMap<(Property<'a>, Option<&'a str>), usize>,
}

impl<'a> Guidelines<'a> {
    /// `words` are the rows of each token that has a language, with its code. `language` is the treebank's, where
    /// that is known, and `largest` the model's largest class.
    pub fn of(
        words: impl Iterator<Item = (&'a [Row<'a>], &'a str)> + Clone,
        language: Option<&str>,
        largest: Option<&str>,
    ) -> Self {
        let dominates = |code: &&str| {
            words.clone().filter(|word| word.1 == *code).count() as f32
                >= MONOLINGUAL_SHARE * words.clone().count() as f32
        };
        let own = language.or(largest.filter(dominates)).filter(|code| !is_local_use(code)).map(plain_code);
        let mut guidelines = Self { own, ..Self::default() };
        for (row, code) in words.flat_map(|(rows, code)| rows.iter().map(move |row| (row, code))) {
            let stated = Stated::of(row.misc).lang;
            for property in properties(row) {
                guidelines.stated.extend(stated.map(|stated| (property, stated)));
                if guidelines.own.is_none() {
                    for code in [Some(code), None] {
                        *guidelines.counts.entry((property, code)).or_default() += 1;
                    }
                }
            }
        }
        guidelines
    }

    /// Whether the word of this row stays valid with `code` as its `Lang`, or with none.
    pub fn permit(&self, row: &Row<'a>, code: Option<&'a str>) -> bool {
        let has_lang = Stated::of(row.misc).lang.is_some();
        let Some(code) = code else { return !has_lang || properties(row).next().is_none() };
        let is_typical = |property| {
            let [own, all] =
                [Some(code), None].map(|code| self.counts.get(&(property, code)).copied().unwrap_or(0));
            own >= LEAST_WORDS && own as f32 >= LEAST_SHARE * all as f32
        };
        !has_lang && self.own.as_deref() == Some(code)
            || properties(row)
                .all(|property| self.stated.contains(&(property, code)) || !has_lang && is_typical(property))
    }
}
