//! What each label stood for when a table was written, so that an answer can follow its class.

use langseam_core::code::{same_label, same_language};
use langseam_core::{MAX_LANGUAGES, Model, Summary};

use crate::listed::LISTED_LANGUAGES;
use crate::score::best_matching;

/// How many of its typical words stand for a class. It is a majority vote, so one word may change class.
const CHOICE_WORDS: usize = 7;

/// The bounds on one answer's evidence for a class's name, as log odds.
const LEAST_ODDS: f32 = 0.1;
const MOST_ODDS: f32 = 3.0;
/// The log odds by which a name must beat any other. With less, classes are named sooner and more often wrongly.
const CLEAR_ODDS: f32 = 5.0;
/// A code with fewer of a class's answers, or under one in so many, is taken for a stray foreign word's.
const LEAST_VOTES: usize = 3;
const STRAY_ONE_IN: usize = 5;

/// The cell that offers a model's languages, as in `L1: the of and | L2: de la que`: the largest, and any that
/// has no code to answer with.
pub(crate) fn choices(summary: &Summary) -> String {
    let found = summary.classes.iter().filter(|class| class.share > 0.0).enumerate();
    let choices =
        found.filter(|(at, class)| *at < LISTED_LANGUAGES || is_unnamed(&class.code)).map(|(_, class)| {
            let plain = class.typical.iter().filter(|word| !word.contains(['|', ':', ' ']));
            plain.take(CHOICE_WORDS).fold(format!("{}:", class.code), |choice, word| choice + " " + word)
        });
    choices.collect::<Vec<_>>().join(" | ")
}

/// Whether a label is `L1`, `L2`, ..., which another run may give to another class.
pub(super) fn is_unnamed(label: &str) -> bool {
    label.strip_prefix(['L', 'l']).is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Each label of a `choices` cell, with the class of `model` that has most of its words, unless it has none
/// or the model does not tell it from another label's.
pub(super) fn follow(choices: &str, model: &Model) -> Vec<(String, Option<usize>)> {
    let mut tagger = model.tagger();
    let mut class = |words: &str| {
        let alone = |word| tagger.tag(word).tokens().find_map(|token| token.language)?.index();
        let votes: Vec<_> = words.split_whitespace().take(CHOICE_WORDS).map(alone).collect();
        let wins =
            |vote: &Option<usize>| 2 * votes.iter().filter(|other| *other == vote).count() > votes.len();
        votes.iter().copied().find(wins)?
    };
    let labels =
        choices.split('|').filter_map(|choice| choice.split_once(':')).take(LISTED_LANGUAGES + MAX_LANGUAGES);
    let labels: Vec<_> = labels.map(|(label, words)| (label.trim(), class(words))).collect();
    let is_own = |&class: &usize| labels.iter().filter(|other| other.1 == Some(class)).count() == 1;
    labels.iter().map(|&(label, class)| (label.to_owned(), class.filter(is_own))).collect()
}

/// An answer of a code that no class has, for a word that we gave to `class`.
pub(super) struct Vote<'a> {
    pub code: &'a str,
    pub class: Option<usize>,
    pub confidence: f32,
}

/// Gives `codes`, which are those of the model's classes, the codes of `votes`. One takes the place of an
/// unnamed class if it is that class's closest profile or the votes are clear; the others are added.
/// `answered` is how many of each class's words have a language for an answer.
pub(super) fn name(codes: &mut Vec<String>, summary: &Summary, votes: &[Vote<'_>], answered: &[usize]) {
    let mut new: Vec<&str> = Vec::new();
    for Vote { code, .. } in votes {
        let closest =
            |class: &langseam_core::Class| class.closest.as_ref().is_some_and(|it| same_language(it, code));
        if codes.iter().map(String::as_str).chain(new.iter().copied()).any(|known| same_label(known, code)) {
            continue;
        }
        match summary.classes.iter().position(closest).filter(|&class| is_unnamed(&codes[class])) {
            Some(class) => codes[class] = (*code).to_owned(),
            None => new.push(code),
        }
    }
    let unnamed: Vec<_> = (0..codes.len()).filter(|&class| is_unnamed(&codes[class])).collect();
    let support = |code: &str, class: usize| {
        let own = votes.iter().filter(|vote| vote.class == Some(class) && same_label(vote.code, code));
        let odds =
            |vote: &Vote<'_>| (vote.confidence / (1.0 - vote.confidence)).ln().clamp(LEAST_ODDS, MOST_ODDS);
        let is_stray = own.clone().count() < LEAST_VOTES.max(answered[class] / STRAY_ONE_IN);
        (100.0 * own.map(odds).sum::<f32>()) as usize * usize::from(!is_stray)
    };
    let table: Vec<Vec<_>> =
        new.iter().map(|code| unnamed.iter().map(|&class| support(code, class)).collect()).collect();
    let total = |table: &[Vec<usize>]| -> usize {
        best_matching(table, unnamed.len()).iter().zip(table).filter_map(|(at, row)| Some(row[(*at)?])).sum()
    };
    for (row, at) in best_matching(&table, unnamed.len()).into_iter().enumerate() {
        let is_clear = |&at: &usize| {
            let mut without = table.clone();
            without[row][at] = 0;
            (total(&table) - total(&without)) as f32 >= 100.0 * CLEAR_ODDS
        };
        match at.filter(is_clear) {
            Some(at) => codes[unnamed[at]] = new[row].to_owned(),
            None => codes.push(new[row].to_owned()),
        }
    }
}
