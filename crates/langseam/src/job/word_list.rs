//! Reads word lists as people save them.

use crate::error::{JobError, Result};

/// A header has one of these headings and one of the others. A lone `word` may well be a word of the list.
const WORD_HEADINGS: [&str; 6] = ["word", "words", "form", "token", "lemma", "term"];
const OTHER_HEADINGS: [&str; 8] = ["count", "counts", "freq", "frequency", "n", "rank", "pos", "gloss"];
/// How many lines may stand above a word list's header.
const TITLE_LINES: usize = 5;

/// Reports each word of a list, with its count if it has one.
///
/// Cells may be quoted and separated by tabs, commas, semicolons or spaces. The count follows the word or, as
/// `uniq -c` writes it, precedes it. Comments, a header and a title above the header are passed over.
pub(super) fn word_list(text: &str, mut add: impl FnMut(&str, Option<f64>)) -> Result<()> {
    let lines =
        text.lines().zip(1..).flat_map(|(line, number)| line.split('\r').map(move |line| (line, number)));
    let rows =
        lines.filter(|(line, _)| !line.trim_start().starts_with('#')).map(|(line, n)| (cells(line), n));
    let rows = rows.filter(|(cells, _)| !cells.is_empty());
    let has = |cells: &[&str], names: &[&str]| {
        cells.iter().any(|cell| names.contains(&cell.to_lowercase().as_str()))
    };
    let is_header = |cells: &[&str]| has(cells, &WORD_HEADINGS) && has(cells, &OTHER_HEADINGS);
    // In a table, the cells after a word are its gloss or tag, which are not of its language.
    let is_table =
        rows.clone().filter(|(cells, _)| cells.len() > 1).nth(1).is_some() && text.contains(['\t', ';']);
    let header = rows.clone().take(TITLE_LINES + 1).position(|(cells, _)| is_header(&cells));
    for (cells, line) in rows.skip(header.map_or(0, |at| at + 1)) {
        let Some(at) = cells.iter().position(|cell| count(cell).is_none()) else { continue };
        let after = cells[at + 1..].iter().find_map(|cell| count(cell));
        match after.or_else(|| count(cells[..at].last()?)) {
            Some(count) if count < 0.0 => {
                let remedy = "give how often the word occurs, or no count";
                return Err(JobError::input(format!("line {line}: the count {count} is negative; {remedy}")));
            }
            Some(count) => cells[at].split_whitespace().for_each(|word| add(word, Some(count))),
            None if header.is_some() || is_table => {
                cells[at].split_whitespace().for_each(|word| add(word, None))
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<(String, Option<f64>)> {
        let mut found = Vec::new();
        word_list(text, |word, count| found.push((word.to_owned(), count))).unwrap();
        found
    }

    #[test]
    fn counted_lists_read_the_same_however_they_are_saved() {
        for text in [
            "und\t1200\n3ala\t7\n",
            "# German\r\n\r\nund 1200\r\n3ala 7",
            "My list\n\nWord;Count\nund;1.200\n;\n3ala;7,0\n",
            "\"word\",\"count\"\r\"und\",\"1,200\"\r\"3ala\",\"7\"\r",
            "und,1200\n3ala,7\n",
            "   1200 und\n      7 3ala\n",
            "1\tund\t1 200\n2\t3ala\t7\n",
        ] {
            assert_eq!(read(text), [("und".into(), Some(1200.0)), ("3ala".into(), Some(7.0))], "{text:?}");
        }
    }

    #[test]
    fn plain_lists_may_have_several_words_a_line() {
        for text in
            ["word\nof\nmouth\n", "word, of, mouth", " word of \n\nmouth ", "word\tWort\nof\tvon\nmouth"]
        {
            assert_eq!(read(text), ["word", "of", "mouth"].map(|word| (word.to_owned(), None)), "{text:?}");
        }
    }

    #[test]
    fn a_negative_count_is_refused() {
        assert!(word_list("a\t1\nb\t-3.2\n", |_, _| ()).unwrap_err().to_string().starts_with("line 2"));
    }
}
