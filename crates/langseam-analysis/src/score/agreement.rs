//! How far two sequences of language labels agree.

use std::hash::Hash;

use hashbrown::HashMap;
use langseam_core::Language;
use langseam_core::code::{plain_code, same_label, same_language};
use serde::Serialize;

use super::matching::best_matching;
use super::scored::{percent, places, ranked};

/// How the labels under test answer to the gold ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    /// Each class stands for a different language, in the way that gets the most words right. `und` stands for none.
    OneToOne,
    /// A label must be the gold one, letter case and the length of the code aside. So are subtags, unless the
    /// gold has several labels for the language.
    ByCode,
}

/// The agreement of labels with gold, in percentages.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// How many words were scored.
    pub words: usize,
    /// The share of them with the right language.
    pub accuracy: f64,
    /// The mean of the languages' F1.
    pub macro_f1: f64,
    /// The accuracy of giving every word the commonest language.
    pub majority: f64,
    /// The gold languages, the commonest first.
    pub languages: Vec<LanguageScore>,
    /// The labels under test: those of the languages in their order, then the rest.
    pub classes: Vec<String>,
    /// For each language, how many of its words each class got.
    pub confusion: Vec<Vec<usize>>,
}

/// How well one gold language was found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LanguageScore {
    /// Its gold label.
    pub language: String,
    /// The label that stands for it, if any does.
    pub class: Option<String>,
    /// How many words it has.
    pub words: usize,
    /// The share of its class's words that are its own.
    pub precision: f64,
    /// The share of its words that its class got.
    pub recall: f64,
    /// The harmonic mean of the two.
    pub f1: f64,
}

impl Agreement {
    /// Scores a label for each word against its gold language.
    ///
    /// # Panics
    /// If the two differ in length.
    pub fn of(gold: &[&str], labels: &[&str], matching: Matching) -> Self {
        assert_eq!(gold.len(), labels.len(), "a label for each word");
        Self::of_words(gold.iter().copied().zip(labels.iter().copied()), |label| label, matching)
    }

    /// The same for each word's gold label and its label under test, in any form that has a `name`.
    pub(super) fn of_words<'a, T: Copy + Eq + Hash>(
        words: impl Iterator<Item = (T, T)>,
        name: impl Fn(T) -> &'a str,
        matching: Matching,
    ) -> Self {
        let (mut pairs, mut seen) = (Vec::new(), HashMap::new());
        for pair in words {
            let place = *seen.entry(pair).or_insert(pairs.len());
            if place == pairs.len() {
                pairs.push((name(pair.0), name(pair.1), 0));
            }
            pairs[place].2 += 1;
        }
        let languages = ranked(pairs.iter().map(|&(language, _, count)| (language, count)));
        let gold_labels = by_language(languages.iter().map(|&(language, _)| language));
        let is_divided =
            |label: &str| gold_labels.get(&plain_code(label)).is_some_and(|&(count, _)| count > 1);
        let our_labels = by_language(
            ranked(pairs.iter().map(|&(_, class, count)| (class, count))).into_iter().map(|(class, _)| class),
        );
        // Several tags of a language that the gold does not divide are one class.
        for (_, class, _) in &mut pairs {
            if let (2.., first) = our_labels[&plain_code(class)]
                && !is_divided(class)
            {
                *class = first.split('-').next().unwrap_or(first);
            }
        }
        let classes = ranked(pairs.iter().map(|&(_, class, count)| (class, count)));
        let (rows, columns) = (places(&languages), places(&classes));
        let mut table = vec![vec![0; classes.len()]; languages.len()];
        pairs.iter().for_each(|(language, class, count)| table[rows[language]][columns[class]] += *count);
        let all = languages.iter().map(|&(_, words)| words).sum();
        let select = |columns: &[usize]| -> Vec<Vec<usize>> {
            table.iter().map(|row| columns.iter().map(|&column| row[column]).collect()).collect()
        };
        let matched: Vec<_> = match matching {
            Matching::ByCode => {
                let class_of = |language: &str| {
                    let find = |is_match: &dyn Fn(&str) -> bool| {
                        classes.iter().position(|(class, _)| is_match(class))
                    };
                    if is_divided(language) {
                        return find(&|class| same_label(class, language));
                    }
                    // The class `ar` stands for the gold's `arz` only if no other gold label has a claim to it.
                    let claims =
                        |class: &str| languages.iter().filter(|(gold, _)| same_language(class, gold)).count();
                    find(&|class| plain_code(class) == plain_code(language))
                        .or_else(|| find(&|class| same_language(class, language) && claims(class) == 1))
                };
                languages.iter().map(|(language, _)| class_of(language)).collect()
            }
            Matching::OneToOne => {
                let is_answer =
                    |&column: &usize| !["_", Language::UNDETERMINED.code()].contains(&classes[column].0);
                let answers: Vec<_> = (0..classes.len()).filter(is_answer).collect();
                best_matching(&select(&answers), answers.len())
                    .into_iter()
                    .map(|at| Some(answers[at?]))
                    .collect()
            }
        };
        let right = |row: usize| matched[row].map_or(0, |column| table[row][column]);
        let score = |(row, &(language, words)): (usize, &(&str, usize))| {
            let given = matched[row].map_or(0, |column| classes[column].1);
            LanguageScore {
                language: language.to_owned(),
                class: matched[row].map(|column| classes[column].0.to_owned()),
                words,
                precision: percent(right(row), given),
                recall: percent(right(row), words),
                f1: percent(2 * right(row), words + given),
            }
        };
        let scores: Vec<_> = languages.iter().enumerate().map(score).collect();
        let unmatched = (0..classes.len()).filter(|&column| !matched.contains(&Some(column)));
        let order: Vec<_> = matched.iter().flatten().copied().chain(unmatched).collect();
        Self {
            words: all,
            accuracy: percent((0..languages.len()).map(right).sum(), all),
            macro_f1: scores.iter().map(|score| score.f1).sum::<f64>() / scores.len().max(1) as f64,
            majority: percent(languages.first().map_or(0, |&(_, words)| words), all),
            languages: scores,
            classes: order.iter().map(|&column| classes[column].0.to_owned()).collect(),
            confusion: select(&order),
        }
    }

    /// The gold language that a label stands for.
    pub(crate) fn language_of(&self, label: &str) -> Option<&str> {
        let pooled = || self.classes.iter().find(|class| same_label(class, &plain_code(label)));
        let class = self.classes.iter().find(|class| *class == label).or_else(pooled)?;
        let score = self.languages.iter().find(|score| score.class.as_ref() == Some(class))?;
        Some(&score.language)
    }
}

/// For each language's plain code, how many of these distinct labels it has, and the first of them.
fn by_language<'a>(labels: impl Iterator<Item = &'a str>) -> HashMap<String, (usize, &'a str)> {
    let mut counts = HashMap::new();
    labels.for_each(|label| counts.entry(plain_code(label)).or_insert((0, label)).0 += 1);
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOLD: [&str; 8] = ["bg", "bg", "bg", "bg", "bg", "de", "de", "de"];

    #[test]
    fn a_hand_worked_case() {
        let found =
            Agreement::of(&GOLD, &["L2", "L2", "L2", "L1", "und", "L1", "L1", "L1"], Matching::OneToOne);
        assert_eq!((found.accuracy, found.majority), (75.0, 62.5));
        assert_eq!(found.classes, ["L2", "L1", "und"]);
        assert_eq!(found.confusion, [[3, 1, 1], [0, 3, 0]]);
        let figures: Vec<_> =
            found.languages.iter().map(|score| (score.precision, score.recall, score.f1)).collect();
        assert_eq!(figures, [(100.0, 60.0, 75.0), (75.0, 100.0, 600.0 / 7.0)]);
        assert_eq!(found.macro_f1, (75.0 + 600.0 / 7.0) / 2.0);
    }

    #[test]
    fn told_codes_must_be_the_right_way_round() {
        let swapped = GOLD.map(|code| if code == "bg" { "de" } else { "bg" });
        assert_eq!(Agreement::of(&GOLD, &swapped, Matching::OneToOne).accuracy, 100.0);
        assert_eq!(Agreement::of(&GOLD, &swapped, Matching::ByCode).accuracy, 0.0);
    }

    #[test]
    fn subtags_count_only_where_the_gold_tells_them_apart() {
        let ours = ["pt-BR", "zh-Hans", "zh-Hant", "zh-Hant"];
        for matching in [Matching::ByCode, Matching::OneToOne] {
            let found = Agreement::of(&["por", "zh", "zh", "zh"], &ours, matching);
            assert_eq!((found.accuracy, found.language_of("zh-Hans")), (100.0, Some("zh")));
            assert_eq!(found.classes, ["zh", "pt-BR"]);
        }
        let divided = Agreement::of(&["pt", "zh-hans", "zh-hans", "zh-hant"], &ours, Matching::ByCode);
        assert_eq!(divided.accuracy, 75.0);
    }

    #[test]
    fn every_one_of_many_classes_can_be_right() {
        let names: Vec<_> = (0..40).map(|number| format!("class{number}")).collect();
        let labels: Vec<_> = names.iter().map(String::as_str).collect();
        assert_eq!(Agreement::of(&labels, &labels, Matching::OneToOne).accuracy, 100.0);
    }

    #[test]
    fn und_is_never_right() {
        assert_eq!(Agreement::of(&GOLD, &["und"; 8], Matching::OneToOne).accuracy, 0.0);
    }
}
