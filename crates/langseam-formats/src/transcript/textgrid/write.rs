//! Adds a language tier for each chosen tier, with the same intervals.

use std::fmt::{Display, Write};
use std::io;

use super::parse::Tier;
use super::speech::{Speech, is_word};
use super::tiers::SUFFIX;
use crate::lines::line_end;
use crate::transcript::labels::{Label, Labels};
use crate::transcript::splicer::Splicer;

const CLASS: &str = "\"IntervalTier\"";

/// Returns whether any tier of an earlier run was kept, which its owner may have corrected.
pub(in crate::transcript) fn write(
    splicer: &mut Splicer<'_>,
    labels: &Labels,
    wanted: &[String],
    replace: bool,
) -> io::Result<bool> {
    let source = splicer.source();
    let speech = Speech::parse(source, wanted).map_err(io::Error::other)?;
    let (grid, values) = (&speech.grid, values(&speech, source, labels));
    let (mut earlier, new): (Vec<_>, Vec<_>) =
        speech.chosen.iter().zip(&values).partition(|(chosen, _)| chosen.ours.is_some());
    if !new.is_empty() {
        *splicer.cut(grid.size.clone())? += &(grid.tiers.len() + new.len()).to_string();
    }
    let mut lines = Lines { splicer, is_long: grid.is_long, line_end: line_end(source), after_value: true };
    earlier.sort_by_key(|(chosen, _)| chosen.ours);
    for (chosen, values) in earlier.iter().filter(|_| replace) {
        *lines.splicer.cut(grid.tiers[chosen.ours.unwrap_or_default()].source.clone())? += CLASS;
        lines.tier(&grid.tiers[chosen.tier], values)?;
    }
    let end = grid.tiers.last().map_or(0, |last| last.source.end);
    lines.splicer.cut(end..end)?;
    for (number, (chosen, values)) in (grid.tiers.len() + 1..).zip(new) {
        lines.heading(1, "item", number)?;
        lines.value(2, "class", CLASS)?;
        lines.tier(&grid.tiers[chosen.tier], values)?;
    }
    Ok(!replace && !earlier.is_empty())
}

/// For each interval of each chosen tier: its one language, or else that of each word.
fn values(speech: &Speech, source: &str, labels: &Labels) -> Vec<Vec<Box<str>>> {
    let count = |tier: usize| speech.grid.tiers[tier].intervals.len();
    let mut values: Vec<_> =
        speech.chosen.iter().map(|chosen| vec![Box::default(); count(chosen.tier)]).collect();
    let (mut labels, mut words) = (labels.from(0), String::new());
    for &[number, index] in &speech.order {
        let tokens = speech.tokens(source, [number, index], &mut words).into_iter().zip(&mut labels);
        let mut own: Vec<_> = tokens
            .filter(|(token, _)| is_word(&words[token.clone()]))
            .map(|(_, label)| Label::tier_value(label))
            .collect();
        if own.windows(2).all(|pair| pair[0] == pair[1]) {
            own.truncate(1);
        }
        values[number][index] = own.join(" ").into();
    }
    values
}

/// Inserts lines as Praat lays them out, each with its line end before it.
struct Lines<'a, 'b> {
    splicer: &'a mut Splicer<'b>,
    is_long: bool,
    line_end: &'b str,
    after_value: bool,
}

impl Lines<'_, '_> {
    fn heading(&mut self, depth: usize, name: &str, number: usize) -> io::Result<()> {
        if self.is_long {
            self.line(depth, format_args!("{name} [{number}]:"))?;
            self.after_value = false;
        }
        Ok(())
    }

    fn value(&mut self, depth: usize, name: &str, value: impl Display) -> io::Result<()> {
        if self.is_long { self.line(depth, format_args!("{name} = {value}")) } else { self.line(0, value) }
    }

    fn line(&mut self, depth: usize, content: impl Display) -> io::Result<()> {
        // In the long form Praat puts a space after a value, and some other programs count on it.
        let space = if std::mem::replace(&mut self.after_value, true) && self.is_long { " " } else { "" };
        let (line_end, indent) = (self.line_end, 4 * depth);
        write!(self.splicer.cut(0..0)?, "{space}{line_end}{:indent$}{content}", "").map_err(io::Error::other)
    }

    fn times(&mut self, depth: usize, [start, end]: [f64; 2]) -> io::Result<()> {
        self.value(depth, "xmin", start)?;
        self.value(depth, "xmax", end)
    }

    /// All but the class of the language tier for `tier`.
    fn tier(&mut self, tier: &Tier, values: &[Box<str>]) -> io::Result<()> {
        self.value(2, "name", format_args!("\"{}{SUFFIX}\"", tier.name.replace('"', "\"\"")))?;
        self.times(2, tier.seconds)?;
        self.value(2, "intervals: size", values.len())?;
        for (number, (interval, value)) in (1..).zip(tier.intervals.iter().zip(values)) {
            self.heading(2, "intervals", number)?;
            self.times(3, interval.seconds)?;
            self.value(3, "text", format_args!("\"{value}\""))?;
        }
        Ok(())
    }
}
