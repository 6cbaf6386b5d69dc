//! The figures as one table for a spreadsheet: a row for the corpus, and one for each group.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use langseam_formats::{Cell, write_csv, write_xlsx};

use super::results::{Breakdown, Effect, Figures, Interval, MEASURES, Stats};

impl Stats {
    /// Writes CSV in which no text can pass for a formula.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        write_csv(&self.column_names(), self.rows(), &mut out)
    }

    /// Writes the same table as a workbook.
    pub fn write_xlsx(&self, mut out: impl Write) -> io::Result<()> {
        write_xlsx(&self.column_names(), &[], self.rows(), &mut out)
    }

    fn row(&self) -> FigureRow<'_> {
        FigureRow { languages: &self.languages, cells: Vec::new(), names: None }
    }

    fn column_names(&self) -> Vec<String> {
        self.overall_row(FigureRow { names: Some(Vec::new()), ..self.row() }).names.unwrap_or_default()
    }

    fn overall_row<'a>(&'a self, row: FigureRow<'a>) -> FigureRow<'a> {
        row.filled("overall", "", &self.overall, None, &[], &self.notes)
    }

    fn rows(&self) -> impl Iterator<Item = Vec<Cell<'_>>> {
        let groups =
            self.breakdowns.iter().flat_map(move |Breakdown { by, groups, effect, notes, .. }| {
                groups.iter().enumerate().map(move |(at, group)| {
                    let notes = if at == 0 { &notes[..] } else { &[] };
                    self.row().filled(by, &group.name, &group.figures, *effect, &group.typical, notes)
                })
            });
        [self.overall_row(self.row())].into_iter().chain(groups).map(|row| row.cells)
    }
}

struct FigureRow<'a> {
    languages: &'a [String],
    cells: Vec<Cell<'a>>,
    /// The columns' names, if they are wanted.
    names: Option<Vec<String>>,
}

impl<'a> FigureRow<'a> {
    fn filled(
        mut self,
        by: &'a str,
        group: &'a str,
        figures: &Figures,
        effect: Option<Effect>,
        typical: &[String],
        notes: &[String],
    ) -> Self {
        self.text("by", by);
        self.text("group", group);
        self.figures(figures);
        let test = effect.and_then(|effect| effect.test);
        self.number("cramers_v", effect.map(|effect| effect.cramers_v));
        self.number("p_value", test.map(|test| test.p_value));
        self.text("moved", test.map_or("", |test| test.moved.as_str()));
        self.text("typical", typical.join(" "));
        self.text("notes", notes.join(" "));
        self
    }

    fn figures(&mut self, figures: &Figures) {
        let Figures { words, insertions, runs, positions, resampled, .. } = figures;
        let runs = runs.as_ref();
        let counts = [
            ("words", Some(*words)),
            ("documents", runs.map(|runs| runs.documents)),
            ("utterances", runs.map(|runs| runs.utterances)),
            ("mixed_utterances", runs.map(|runs| runs.mixed_utterances)),
            ("switches", runs.map(|runs| runs.switches.total)),
            ("switches_inside_utterance", runs.map(|runs| runs.switches.inside_utterance)),
            ("switches_between_utterances", runs.map(|runs| runs.switches.between_utterances)),
            ("switches_between_speakers", runs.map(|runs| runs.switches.between_speakers)),
            ("insertions", Some(*insertions)),
            ("lone_words", runs.map(|runs| runs.lone_words)),
            ("longer_runs", runs.map(|runs| runs.longer_runs)),
            ("before_switch", positions.map(|positions| positions.before_switch)),
            ("after_switch", positions.map(|positions| positions.after_switch)),
        ];
        counts.into_iter().for_each(|(name, count)| self.count(name, count));
        for (place, language) in self.languages.iter().enumerate() {
            let (words, share, interval, insertions) = (figures.share(place))
                .map_or((0, 0.0, None, 0), |found| {
                    (found.words, found.share, found.interval, found.insertions)
                });
            self.count(format_args!("words_{language}"), Some(words));
            self.estimate(format_args!("share_{language}"), Some(share), interval);
            self.count(format_args!("insertions_{language}"), Some(insertions));
        }
        let values = runs.map_or([None; 9], |runs| runs.measures.into_array());
        let intervals =
            runs.and_then(|runs| runs.intervals.as_ref()).map_or([None; 9], |all| all.into_array());
        for ((measure, value), interval) in MEASURES.iter().zip(values).zip(intervals) {
            self.estimate(measure.key, value, interval);
        }
        self.text("resampled", resampled.map_or("", |unit| unit.as_str()));
    }

    fn estimate(&mut self, name: impl Display, value: Option<f64>, interval: Option<Interval>) {
        self.number(&name, value);
        self.number(format_args!("{name}_low"), interval.map(|[low, _]| low));
        self.number(format_args!("{name}_high"), interval.map(|[_, high]| high));
    }

    fn text(&mut self, name: &str, value: impl Into<Cow<'a, str>>) {
        self.push(name, Cell::Text(value.into()));
    }

    fn count(&mut self, name: impl Display, count: Option<u64>) {
        self.push(name, count.map_or(Cell::Text("".into()), Cell::Integer));
    }

    /// Eight decimals hide the noise of floating point.
    fn number(&mut self, name: impl Display, value: Option<f64>) {
        let rounded = |value: f64| if value.fract() == 0.0 { value } else { (value * 1e8).round() / 1e8 };
        self.push(name, value.map_or(Cell::Text("".into()), |value| Cell::Number(rounded(value))));
    }

    fn push(&mut self, name: impl Display, cell: Cell<'a>) {
        self.cells.push(cell);
        if let Some(names) = &mut self.names {
            names.push(name.to_string());
        }
    }
}
