//! Reads word lists, samples and labelled tokens.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail};
use langseam::{Hints, Languages};
use langseam_formats::{Encoding, ReadOptions, open, read_to_string};

use crate::flags::{Learning, is_code};

/// What the first cell of a word list's header may be.
const WORD_HEADINGS: [&str; 6] = ["word", "words", "form", "token", "lemma", "term"];
/// How many lines may stand above a word list's header.
const TITLE_LINES: usize = 5;

pub(crate) fn read(flags: &Learning, encoding: Option<&'static Encoding>) -> Result<Hints> {
    let mut hints = Hints::default();
    let mut codes = Codes(match &flags.languages {
        Some(Languages::Codes(codes)) => codes.clone(),
        _ => Vec::new(),
    });
    let text = |path: &Path| -> Result<String> {
        let text = read_to_string(Box::new(File::open(path)?), encoding)?;
        if !text.contains(char::is_alphabetic) {
            bail!("the file holds no words");
        }
        Ok(text)
    };
    let name = |path: &Path| path.display().to_string();
    for (code, path) in &flags.words {
        let (code, list) = (codes.spelling(code), text(path).with_context(|| name(path))?);
        word_list(&list, |word, count| hints.add_word(code, word, count)).with_context(|| name(path))?;
    }
    for (code, path) in &flags.sample {
        hints.add_sample(codes.spelling(code), &text(path).with_context(|| name(path))?);
    }
    for path in &flags.labels {
        labels(path, encoding, |code, form| hints.add_label(codes.spelling(code), form))
            .with_context(|| name(path))?;
    }
    Ok(hints)
}

/// The codes met so far, so that `DE` and `de` are one language, spelt as it was first given.
struct Codes(Vec<String>);

impl Codes {
    fn spelling(&mut self, code: &str) -> &str {
        let at = self.0.iter().position(|known| known.eq_ignore_ascii_case(code)).unwrap_or_else(|| {
            self.0.push(code.to_owned());
            self.0.len() - 1
        });
        &self.0[at]
    }
}

/// Reports the language and form of each token of a file that is labelled with a language.
fn labels(path: &Path, encoding: Option<&'static Encoding>, mut add: impl FnMut(&str, &str)) -> Result<()> {
    let options = ReadOptions { labelled: true, encoding, ..ReadOptions::default() };
    let mut reader = open(Box::new(File::open(path)?), path, &options)?;
    let mut found = false;
    while reader.advance()? {
        for given in reader.document().given() {
            if let Some(code) = given.language().filter(|code| is_code(code)) {
                add(code, given.form);
                found = true;
            }
        }
    }
    if !found {
        bail!("no token is labelled with a language; write a token a line, then a tab and a code such as de");
    }
    Ok(())
}

/// Reports each word of a list, with its count if it has one.
///
/// Cells may be quoted and separated by tabs, commas, semicolons or spaces. The count follows the word or, as
/// `uniq -c` writes it, precedes it. Comments, a header and a title above the header are passed over.
fn word_list(text: &str, mut add: impl FnMut(&str, Option<f64>)) -> Result<()> {
    let lines =
        text.lines().zip(1..).flat_map(|(line, number)| line.split('\r').map(move |line| (line, number)));
    let rows =
        lines.filter(|(line, _)| !line.trim_start().starts_with('#')).map(|(line, n)| (cells(line), n));
    let rows = rows.filter(|(cells, _)| !cells.is_empty());
    let is_header = |cells: &[&str]| {
        cells.len() > 1
            && cells.iter().all(|cell| count(cell).is_none())
            && cells
                .iter()
                .take(2)
                .any(|cell| WORD_HEADINGS.iter().any(|name| cell.eq_ignore_ascii_case(name)))
    };
    let header = rows.clone().take(TITLE_LINES + 1).position(|(cells, _)| is_header(&cells));
    for (cells, line) in rows.skip(header.map_or(0, |at| at + 1)) {
        let Some(at) = cells.iter().position(|cell| count(cell).is_none()) else { continue };
        let after = cells[at + 1..].iter().find_map(|cell| count(cell));
        match after.or_else(|| count(cells[..at].last()?)) {
            Some(count) if count < 0.0 => {
                bail!(
                    "line {line}: the count {count} is negative; give how often the word occurs, or no count"
                )
            }
            Some(count) => cells[at].split_whitespace().for_each(|word| add(word, Some(count))),
            None if header.is_some() => cells[at].split_whitespace().for_each(|word| add(word, None)),
            None => cells.iter().flat_map(|cell| cell.split_whitespace()).for_each(|word| add(word, None)),
        }
    }
    Ok(())
}

/// A line's cells that are not empty, by the strongest separator that it holds.
fn cells(line: &str) -> Vec<&str> {
    // A comma between digits belongs to a number, and one inside quotes to its cell.
    let digit_at = |at: usize| line.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let in_number = |at: usize| at > 0 && digit_at(at - 1) && digit_at(at + 1);
    let comma = line.match_indices(',').any(|(at, _)| !in_number(at)).then_some(',');
    let separator = ['\t', ';'].into_iter().find(|&c| line.contains(c)).or(comma).unwrap_or(' ');
    let mut quoted = false;
    let cells = line.split(|c| {
        quoted ^= c == '"';
        c == separator && (!quoted || c == '\t')
    });
    cells.map(|cell| cell.trim().trim_matches('"').trim()).filter(|cell| !cell.is_empty()).collect()
}

/// A count or a frequency, with its digits grouped or a decimal comma if need be.
fn count(cell: &str) -> Option<f64> {
    if !cell.trim_start_matches(['-', '.']).starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let cell = cell.trim_end_matches('%').replace([' ', '\'', '\u{a0}', '\u{202f}'], "");
    let mut groups = cell.split([',', '.']);
    let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && first != "0");
    let grouped = leads && groups.all(|group| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit()));
    let plain = match cell.rfind([',', '.']) {
        Some(at) if !grouped => format!("{}.{}", cell[..at].replace([',', '.'], ""), &cell[at + 1..]),
        _ => cell.replace([',', '.'], ""),
    };
    plain.parse().ok().filter(|count: &f64| count.is_finite())
}
