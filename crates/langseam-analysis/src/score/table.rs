//! An evaluation as tables for a terminal.

use std::fmt::{self, Display, Formatter};

use super::evaluation::{Detection, Evaluation};
use crate::aligned::{heading, table};
use crate::listed::{LISTED_LANGUAGES, Listed};

impl Display for Evaluation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let agreement = &self.agreement;
        writeln!(
            f,
            "Scored {} of {} tokens: names, mixed words and non-words are left out.\n",
            agreement.words, self.tokens
        )?;
        let figure = |name: &str, value: f64| vec![name.to_owned(), format!("{value:.2}")];
        let main = [
            ("accuracy", agreement.accuracy),
            ("macro-F1", agreement.macro_f1),
            ("majority baseline", agreement.majority),
        ];
        table(f, main.map(|(name, value)| figure(name, value)))?;

        let scores = |count: usize, figures: [f64; 3]| {
            [count.to_string()].into_iter().chain(figures.map(|x| format!("{x:.2}")))
        };
        let languages = agreement.languages.iter().map(|score| {
            let names = heading(&[&score.language, score.class.as_deref().unwrap_or("-")]);
            names.into_iter().chain(scores(score.words, [score.precision, score.recall, score.f1])).collect()
        });
        writeln!(f)?;
        table(
            f,
            [heading(&["language", "class", "words", "precision", "recall", "F1"])]
                .into_iter()
                .chain(languages),
        )?;

        let listed = Listed::of(agreement.classes.len(), LISTED_LANGUAGES.max(agreement.languages.len()));
        let classes =
            ["confusion (gold \\ ours)".to_owned()].into_iter().chain(listed.names(&agreement.classes));
        let rows = agreement.languages.iter().zip(&agreement.confusion);
        let rows = rows.map(|(score, row)| {
            let counts = listed.sums(row.iter().copied().enumerate());
            [score.language.clone()].into_iter().chain(counts.iter().map(usize::to_string)).collect()
        });
        writeln!(f)?;
        table(f, [classes.collect()].into_iter().chain(rows))?;

        let insertions = self.switching.and_then(|switching| switching.insertions);
        let row = |(name, found): (&str, Option<Detection>)| {
            let Detection { gold, precision, recall, f1 } = found?;
            Some([name.to_owned()].into_iter().chain(scores(gold, [precision, recall, f1])).collect())
        };
        let sorts = [("one-word insertions", insertions), ("names", self.names), ("mixed words", self.mixed)];
        let sorts: Vec<_> = sorts.into_iter().filter_map(row).collect();
        if !sorts.is_empty() {
            writeln!(f)?;
            table(f, [heading(&["", "gold", "precision", "recall", "F1"])].into_iter().chain(sorts))?;
        }

        let others = [
            ("mixed words split right", self.split_accuracy),
            ("switches per gold switch", self.switching.map(|switching| switching.ratio)),
            ("calibration error (ECE)", Some(self.calibration.ece)),
            ("errors in the least sure 5%", Some(self.calibration.errors_in_least_sure)),
        ];
        writeln!(f)?;
        table(f, others.into_iter().filter_map(|(name, value)| Some(figure(name, value?))))
    }
}
