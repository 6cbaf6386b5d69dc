//! The figures as tables for a terminal.

use std::fmt::{self, Display, Formatter};

use langseam_formats::visible;

use super::results::{Breakdown, Figures, Group, Interval, MEASURES, Runs, Share, Stats};
use crate::aligned::{heading, table};
use crate::listed::{LISTED_LANGUAGES, Listed};

/// The measures that a breakdown's table has room for; CSV and JSON have all.
const SHOWN_BY_GROUP: [&str; 3] = ["cmi", "m_index", "i_index"];

impl Display for Stats {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { overall, tokens, .. } = self;
        if let Some(runs) = overall.runs.as_ref().filter(|_| overall.words > 0) {
            let counts = [
                ("documents", runs.documents),
                ("utterances", runs.utterances),
                ("  mixed", runs.mixed_utterances),
                ("tokens", tokens.all),
                ("  counted as words", overall.words),
                ("  names", tokens.names),
                ("  mixed words", tokens.mixed),
                ("  without a language", tokens.without_language),
                ("switches", runs.switches.total),
                ("  inside an utterance", runs.switches.inside_utterance),
                ("  between utterances", runs.switches.between_utterances),
                ("  between speakers", runs.switches.between_speakers),
                ("runs", overall.insertions + runs.lone_words + runs.longer_runs),
                ("  one-word insertions", overall.insertions),
                ("  one-word utterances", runs.lone_words),
                ("  longer runs", runs.longer_runs),
            ];
            self.languages(f)?;
            writeln!(f)?;
            table(f, counts.map(|(name, count)| vec![name.to_owned(), count.to_string()]))?;
            writeln!(f)?;
            measures(f, runs)?;
            writeln!(f)?;
        }
        notes(f, &self.notes)?;
        self.breakdowns.iter().try_for_each(|breakdown| {
            writeln!(f)?;
            breakdown.write(f, &self.languages)
        })
    }
}

impl Stats {
    fn languages(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let row = |share: &Share| {
            let runs =
                self.run_lengths.iter().filter(|runs| runs.language == share.language && runs.length > 1);
            let longer: u64 = runs.map(|runs| runs.runs).sum();
            let counts = [share.insertions, longer].map(|count| count.to_string());
            [
                vec![share.language.clone(), share.words.to_string()],
                percentages((share.share, share.interval)).into(),
                counts.into(),
            ]
            .concat()
        };
        let heading = heading(&["language", "words", "%", "95% interval", "insertions", "longer runs"]);
        table(f, [heading].into_iter().chain(self.overall.languages.iter().map(row)))
    }
}

fn measures(f: &mut Formatter<'_>, runs: &Runs) -> fmt::Result {
    let intervals = runs.intervals.as_ref().map_or([None; 9], |intervals| intervals.into_array());
    let found = MEASURES.iter().zip(runs.measures.into_array()).zip(intervals);
    let rows = found.map(|((measure, value), ends)| {
        vec![measure.name.into(), number(value, measure.decimals), interval(ends, measure.decimals)]
    });
    let mut figures = String::new();
    table(&mut figures, [heading(&["measure", "value", "95% interval"])].into_iter().chain(rows))?;
    let mut lines = figures.lines();
    writeln!(f, "{}", lines.next().unwrap_or_default())?;
    lines.zip(MEASURES).try_for_each(|(line, measure)| writeln!(f, "{line}  {}", measure.meaning))
}

impl Breakdown {
    fn write(&self, f: &mut Formatter<'_>, languages: &[String]) -> fmt::Result {
        let listed = Listed::of(languages.len(), LISTED_LANGUAGES);
        if let Some(Group { figures, .. }) = self.groups.first() {
            let mut names = heading(&[&self.by, "words"]);
            for language in listed.names(languages) {
                names.extend([format!("{language} %"), "95% interval".into()]);
            }
            if figures.runs.is_some() {
                names.extend(heading(&["insertions", "longer runs", "switches"]));
                let shown = MEASURES.iter().filter(|measure| SHOWN_BY_GROUP.contains(&measure.key));
                names.extend(shown.map(|measure| measure.name.to_owned()));
            } else {
                names.extend(heading(&["inserted", "% inserted", "before a switch", "after a switch"]));
            }
            table(f, [names].into_iter().chain(self.groups.iter().map(|group| row(group, listed))))?;
            writeln!(f)?;
        }
        for group in self.groups.iter().filter(|group| !group.typical.is_empty()) {
            writeln!(f, "{}: {}", group.name, visible(&group.typical.join(" ")))?;
        }
        if let Some(effect) = self.effect {
            write!(f, "Language by {}: Cramér's V {:.3}", visible(&self.by), effect.cramers_v)?;
            if let Some(test) = effect.test {
                let (decimals, moved) =
                    (3.max(test.permutations.max(1).ilog10() as usize + 1), test.moved.as_str());
                write!(
                    f,
                    ", p = {:.decimals$} in {} permutations of {moved} ({} units)",
                    test.p_value, test.permutations, test.units
                )?;
            }
            writeln!(f, ".")?;
        }
        notes(f, &self.notes)
    }
}

fn row(Group { name, figures, .. }: &Group, listed: Listed) -> Vec<String> {
    let Figures { words, insertions, runs, positions, .. } = figures;
    let mut row = vec![name.clone(), words.to_string()];
    row.extend(figures.listed_shares(listed).flat_map(percentages));
    row.push(insertions.to_string());
    if let Some(runs) = runs {
        row.extend([runs.longer_runs, runs.switches.total].map(|count| count.to_string()));
        let found = MEASURES.iter().zip(runs.measures.into_array());
        let shown = found.filter(|(measure, _)| SHOWN_BY_GROUP.contains(&measure.key));
        row.extend(shown.map(|(measure, value)| number(value, measure.decimals)));
    }
    if let Some(positions) = positions {
        row.push(number(Some(100.0 * *insertions as f64 / *words as f64), 1));
        row.extend([positions.before_switch, positions.after_switch].map(|count| count.to_string()));
    }
    row
}

fn notes(f: &mut Formatter<'_>, notes: &[String]) -> fmt::Result {
    notes.iter().try_for_each(|note| writeln!(f, "{}", visible(note)))
}

fn percentages((share, ends): (f64, Option<Interval>)) -> [String; 2] {
    [number(Some(100.0 * share), 1), interval(ends.map(|ends| ends.map(|end| 100.0 * end)), 1)]
}

fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

fn interval(ends: Option<Interval>, decimals: usize) -> String {
    ends.map_or("-".into(), |[low, high]| format!("[{low:.decimals$}, {high:.decimals$}]"))
}
