//! Turns the intervals of the chosen tiers into tokens, with the values of a language tier as their labels.

use langseam_core::code::is_code_or_und;

use super::parse::{Grid, Interval, Tier};
use super::speech::{Speech, is_word};
use super::tiers::Content;
use crate::limits::MAX_TEXTGRID_BYTES;
use crate::speech::Turn;
use crate::token_table::Table;
use crate::transcript::whole::Transcript;
use crate::{Error, ReadOptions};

/// The most bytes that a language tier takes for a token. An interval that spans many others is looked at for
/// each of them, so a longer text there would take quadratic time.
const LABEL_BYTES: usize = 32;

pub(super) struct TextGrid {
    speech: Speech,
    /// A tier that gives the languages of the only chosen one.
    lone_gold: Option<usize>,
    /// How many intervals have been read, and the last that had tokens.
    done: usize,
    last: Option<[usize; 2]>,
    turn: Turn,
    words: String,
}

impl Transcript for TextGrid {
    const COLUMNS: &[&str] = &["label"];
    const MAX_BYTES: usize = MAX_TEXTGRID_BYTES;

    fn parse(text: &str, options: &ReadOptions) -> Result<Self, Error> {
        let speech = Speech::parse(text, &options.tiers)?;
        let lone_gold = language_tier(&speech.grid).filter(|_| speech.chosen.len() == 1);
        Ok(Self { speech, lone_gold, done: 0, last: None, turn: Turn::default(), words: String::new() })
    }

    fn next_utterance(&mut self, text: &str, table: &mut Table) -> Result<bool, Error> {
        let Self { speech, turn, words, .. } = self;
        let Some(&[number, index]) = speech.order.get(self.done) else { return Ok(false) };
        self.done += 1;
        let (chosen, interval) = (&speech.chosen[number], speech.interval([number, index]));
        let tokens = speech.tokens(text, [number, index], words);
        if tokens.is_empty() {
            return Ok(true);
        }
        // In a tier of words, a sentence lasts until a pause.
        let follows = self.last.replace([number, index]) == Some([number, index.wrapping_sub(1)]);
        if !(follows && chosen.content == Content::Words) {
            table.end_sentence();
        }
        let [start, end] = interval.seconds.map(|seconds| Some((seconds * 1000.0).round() as u64));
        turn.set_speaker(&chosen.speaker);
        turn.set_milliseconds(start, end);
        turn.changes(|line| table.push_comment(line));
        let gold =
            chosen.ours.or(self.lone_gold).and_then(|at| interval_during(&speech.grid.tiers[at], interval));
        let gold = gold.filter(|gold| gold.bytes() <= LABEL_BYTES * tokens.len()).map(|gold| gold.text(text));
        let values: Vec<_> = gold.iter().flat_map(|gold| gold.split_whitespace()).collect();
        let count = tokens.iter().filter(|&token| is_word(&words[token.clone()])).count();
        let mut values =
            values.iter().cycle().take(if [1, count].contains(&values.len()) { count } else { 0 });
        for (at, token) in tokens.iter().enumerate() {
            if at > 0 && tokens[at - 1].end == token.start {
                table.join_next();
            }
            let form = &words[token.clone()];
            let value = is_word(form).then(|| values.next()).flatten();
            table.push_token(form, [value.map_or("_", |value| label(value)), ""]);
        }
        Ok(true)
    }
}

/// The label that a value of a language tier stands for.
fn label(value: &str) -> &str {
    match value {
        "name" | "mixed" | "ambiguous" | "foreign" | "other" => value,
        _ if is_code_or_und(value) => value,
        _ if value.split('+').all(is_code_or_und) => "mixed",
        _ => "_",
    }
}

fn language_tier(grid: &Grid) -> Option<usize> {
    let is_named = |tier: &Tier| {
        ["lang", "language", "languages"].iter().any(|name| tier.name.eq_ignore_ascii_case(name))
    };
    grid.tiers.iter().position(is_named)
}

/// The interval of `tier` that holds all of `inner`.
fn interval_during<'a>(tier: &'a Tier, inner: &Interval) -> Option<&'a Interval> {
    // Boundaries that were set by hand differ a little.
    const TOLERANCE_SECONDS: f64 = 0.02;
    let [start, end] = inner.seconds;
    let found =
        tier.intervals.get(tier.intervals.partition_point(|one| one.seconds[1] <= start.midpoint(end)))?;
    (found.seconds[0] <= start + TOLERANCE_SECONDS && end <= found.seconds[1] + TOLERANCE_SECONDS)
        .then_some(found)
}
