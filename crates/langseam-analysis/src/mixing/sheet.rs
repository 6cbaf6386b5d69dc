//! The figures as one CSV table: a row for the corpus, and one for each group.

use std::fmt::Display;
use std::io::{self, Write};

use langseam_formats::put_csv_cell;

use super::results::{Breakdown, Figures, Group, Interval, MEASURES, Stats};

impl Stats {
    /// Writes CSV in which no text can pass for a formula.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        let all = Breakdown { by: "overall".into(), notes: self.notes.clone(), ..Breakdown::default() };
        let overall = Group { name: String::new(), typical: Vec::new(), figures: self.overall.clone() };
        let mut row = Row { line: Vec::new(), is_header: true };
        row.write(&all, &overall, false, &mut out)?;
        row.is_header = false;
        row.write(&all, &overall, true, &mut out)?;
        for breakdown in &self.breakdowns {
            let mut groups = breakdown.groups.iter().enumerate();
            groups.try_for_each(|(at, group)| row.write(breakdown, group, at == 0, &mut out))?;
        }
        Ok(())
    }
}

/// Writes each column's value, or its name.
struct Row {
    line: Vec<u8>,
    is_header: bool,
}

impl Row {
    fn write(
        &mut self,
        breakdown: &Breakdown,
        group: &Group,
        with_notes: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.line.clear();
        self.text("by", &breakdown.by);
        self.text("group", &group.name);
        self.figures(&group.figures);
        let test = breakdown.effect.and_then(|effect| effect.test);
        self.number("cramers_v", breakdown.effect.map(|effect| rounded(effect.cramers_v)));
        self.number("p_value", test.map(|test| rounded(test.p_value)));
        self.text("moved", test.map_or("", |test| test.moved.as_str()));
        self.text("typical", &group.typical.join(" "));
        self.text("notes", &if with_notes { breakdown.notes.join(" ") } else { String::new() });
        self.line.pop();
        self.line.push(b'\n');
        out.write_all(&self.line)
    }

    fn figures(&mut self, Figures { words, languages, insertions, runs, positions, resampled }: &Figures) {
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
        counts.into_iter().for_each(|(name, count)| self.number(name, count));
        for share in languages {
            self.number(format_args!("words_{}", share.language), Some(share.words));
            self.estimate(format_args!("share_{}", share.language), Some(share.share), share.interval);
            self.number(format_args!("insertions_{}", share.language), Some(share.insertions));
        }
        let values = runs.map_or([None; 9], |runs| runs.measures.to_array());
        let intervals = runs.and_then(|runs| runs.intervals.as_ref()).map_or([None; 9], |all| all.to_array());
        for ((measure, value), interval) in MEASURES.iter().zip(values).zip(intervals) {
            self.estimate(measure.key, value, interval);
        }
        self.text("resampled", resampled.map_or("", |unit| unit.as_str()));
    }

    fn estimate(&mut self, name: impl Display, value: Option<f64>, interval: Option<Interval>) {
        self.number(&name, value.map(rounded));
        self.number(format_args!("{name}_low"), interval.map(|[low, _]| rounded(low)));
        self.number(format_args!("{name}_high"), interval.map(|[_, high]| rounded(high)));
    }

    fn text(&mut self, name: &str, value: &str) {
        put_csv_cell(&mut self.line, if self.is_header { name } else { value });
        self.line.push(b',');
    }

    /// A number is never escaped, so that a negative one stays a number.
    fn number(&mut self, name: impl Display, value: Option<impl Display>) {
        if self.is_header {
            return self.text(&name.to_string(), "");
        }
        if let Some(value) = value {
            write!(self.line, "{value}").expect("a vector takes any bytes");
        }
        self.line.push(b',');
    }
}

/// To eight decimals, which hides the noise of floating point.
fn rounded(value: f64) -> f64 {
    (value * 1e8).round() / 1e8
}
