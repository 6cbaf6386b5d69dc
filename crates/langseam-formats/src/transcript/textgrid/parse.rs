//! The tiers of a TextGrid, with their places in the source, which no library for the format keeps.
//!
//! As Praat's manual says, only free-standing numbers, strings and flags count, and all else is a comment. So one
//! parser reads both forms.

use std::borrow::Cow;
use std::ops::Range;

use crate::Error;
use crate::limits::{MAX_NAME_BYTES, MAX_UTTERANCE_BYTES};
use crate::lines::invalid_at;

#[derive(Debug, Default)]
pub(super) struct Grid {
    pub is_long: bool,
    /// Where the number of tiers stands.
    pub size: Range<usize>,
    pub tiers: Vec<Tier>,
}

#[derive(Debug)]
pub(super) struct Tier {
    pub name: String,
    pub seconds: [f64; 2],
    /// Empty in a tier of points.
    pub intervals: Vec<Interval>,
    /// From its first value to its last.
    pub source: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Interval {
    pub seconds: [f64; 2],
    text: Range<usize>,
}

impl Interval {
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn text<'a>(&self, source: &'a str) -> Cow<'a, str> {
        unquoted(&source[self.text.clone()])
    }
}

fn unquoted(string: &str) -> Cow<'_, str> {
    let inside = &string[1..string.len() - 1];
    if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() }
}

struct Values<'a> {
    source: &'a str,
    /// Where the last value stands.
    last: Range<usize>,
}

impl<'a> Values<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let mut rest = &self.source[self.last.end..];
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '=');
            let word = || rest.find(|c: char| c.is_whitespace() || c == '=').unwrap_or(rest.len());
            let (length, is_value) = match rest.as_bytes().first()? {
                b'"' => (string_length(rest)?, true),
                b'!' => (rest.find(['\n', '\r'])?, false),
                b'0'..=b'9' | b'-' | b'+' | b'<' => (word(), true),
                _ => (word(), false),
            };
            if is_value {
                let start = self.source.len() - rest.len();
                self.last = start..start + length;
                return Some(&rest[..length]);
            }
            rest = &rest[length..];
        }
    }

    fn expect<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Error> {
        let next = self.next();
        next.and_then(read).ok_or_else(|| match next {
            Some(_) => self.broken(&format!("{what} should stand here")),
            None => self.broken(&format!("it ends where {what} should follow")),
        })
    }

    fn broken(&self, cause: &str) -> Error {
        let problem =
            format!("this is not a whole TextGrid: {cause}; save it again from Praat as a text file");
        invalid_at(self.source, self.last.start, problem)
    }

    fn string(&mut self) -> Result<Cow<'a, str>, Error> {
        self.expect("a text in quotes", |value| value.starts_with('"').then(|| unquoted(value)))
    }

    fn time(&mut self) -> Result<f64, Error> {
        self.expect("a time such as 1.25", |value| value.parse().ok().filter(|time: &f64| time.is_finite()))
    }

    fn count(&mut self) -> Result<usize, Error> {
        self.expect("a count", |value| value.parse().ok())
    }
}

/// The length of the string that `text` starts with, in which a quote is written twice.
fn string_length(text: &str) -> Option<usize> {
    let mut end = 0;
    while text[end..].starts_with('"') {
        end += 2 + text[end + 1..].find('"')?;
    }
    Some(end)
}

pub(super) fn parse(source: &str) -> Result<Grid, Error> {
    let mut values = Values { source, last: 0..0 };
    values.expect("\"ooTextFile\"", |value| value.starts_with("\"ooTextFile").then_some(()))?;
    values.expect("\"TextGrid\"", |value| (value == "\"TextGrid\"").then_some(()))?;
    values.time()?;
    let is_long = source[..values.last.start].contains("xmin");
    values.time()?;
    if values.expect("<exists>", |value| value.strip_prefix('<'))? == "absent>" {
        return Ok(Grid::default());
    }
    let (count, mut tiers) = (values.count()?, Vec::new());
    let size = values.last.clone();
    for _ in 0..count {
        let classes = ["\"TextTier\"", "\"IntervalTier\""];
        let has_intervals =
            values.expect("a tier's class", |value| classes.iter().position(|&c| c == value))? == 1;
        let (start, name) = (values.last.start, values.string()?.into_owned());
        if name.len() > MAX_NAME_BYTES {
            return Err(values.broken(&format!("a tier's name is longer than {MAX_NAME_BYTES} bytes")));
        }
        let (seconds, mut intervals) = ([values.time()?, values.time()?], Vec::new());
        for _ in 0..values.count()? {
            let (start, end) = (values.time()?, has_intervals.then(|| values.time()).transpose()?);
            if values.string()?.len() > MAX_UTTERANCE_BYTES {
                let problem =
                    format!("the interval's text is larger than {} MiB; split it", MAX_UTTERANCE_BYTES >> 20);
                return Err(invalid_at(source, values.last.start, problem));
            }
            intervals.extend(end.map(|end| Interval { seconds: [start, end], text: values.last.clone() }));
        }
        tiers.push(Tier { name, seconds, intervals, source: start..values.last.end });
    }
    match values.next() {
        Some(_) => Err(values.broken("it has more tiers or intervals than it says")),
        None => Ok(Grid { is_long, size, tiers }),
    }
}
