//! Recognises the "X wrote:" line over a quotation.

use super::phrases::{ON, WROTE, entries, fold, has_clock, has_year};
use super::plain::Line;

/// The most bytes in an attribution's line. Longer ones are prose.
const MAX_BYTES: usize = 320;
/// The most lines that an attribution is wrapped over.
const MAX_LINES: usize = 3;
/// The most words beside the verb when there is neither date nor address. More takes in the writer's own lead-ins.
const MAX_NAME_WORDS: usize = 5;
/// The most words in lower case, such as weekdays, months and prepositions, beside a date or an address.
const MAX_FILLER_WORDS: usize = 9;

/// An attribution, found from its last line.
pub(super) struct Attribution {
    /// The index of its first line.
    pub start: usize,
    /// Whether only a program would have written it, so that it counts even with no quotation after it.
    pub is_certain: bool,
}

/// The attribution that ends with line `last`, if there is one.
pub(super) fn ending_at(lines: &[Line], last: usize, quote_follows: bool) -> Option<Attribution> {
    let mut text = lines[last].text.trim();
    if text.len() > MAX_BYTES || !quote_follows && !text.ends_with([':', '：']) {
        return None;
    }
    let mut start = last;
    let joined;
    if let Some(first) = wrapped_start(lines, last) {
        joined = lines[first..=last].iter().map(|line| line.text.trim()).collect::<Vec<_>>().join(" ");
        (start, text) = (first, &joined);
    }
    let folded = fold(text);
    let verb = entries(WROTE).filter(|verb| has_phrase(&folded, verb)).max_by_key(|verb| verb.len());
    let has_colon = text.ends_with([':', '：']);
    let has_address = has_address(text);
    let is_dated = has_year(text) || has_clock(text);
    let words =
        || text.split_whitespace().filter(|word| word.contains(char::is_alphabetic) && !word.contains('@'));
    let others =
        || words().filter(|word| !verb.is_some_and(|verb| verb.contains(fold(word).trim_end_matches(':'))));
    let lower_case = others().filter(|word| word.starts_with(char::is_lowercase)).count();
    let is_attribution = match verb {
        _ if lower_case > MAX_FILLER_WORDS => false,
        Some(verb) if has_address || is_dated => {
            let is_closed = has_colon || text.ends_with('>') || folded.trim_end_matches('.').ends_with(verb);
            is_closed
                && (has_address
                    || lower_case <= 2
                    || opens_with_date(text)
                    || has_year(text) && has_clock(text))
        }
        Some(_) => {
            let count = others().count();
            let ends_in_name = others().next_back().is_some_and(|word| !word.starts_with(char::is_lowercase));
            has_colon && (count == 1 || count <= MAX_NAME_WORDS && lower_case <= 1 && ends_in_name)
        }
        // In any other language, a date and an address say enough.
        None => has_address && has_year(text) && (has_colon || text.ends_with('>')),
    };
    let is_certain = has_colon && has_year(text) && (has_address || has_clock(text) && opens_with_date(text));
    (is_attribution && (quote_follows || is_certain)).then_some(Attribution { start, is_certain })
}

/// The earlier line that holds the date, if line `last` is only the end of an attribution.
fn wrapped_start(lines: &[Line], last: usize) -> Option<usize> {
    let tail = lines[last].text.trim();
    if opens_with_date(tail) && has_year(tail) {
        return None;
    }
    let is_unfinished = |line: &Line| {
        let text = line.text.trim_end();
        !line.quoted && !text.is_empty() && text.len() <= MAX_BYTES && !text.ends_with(['.', '?', '!', ':'])
    };
    let is_start = |text: &str| {
        let breaks_at_address = text.ends_with('<') || has_address(text) || tail.starts_with('<');
        let is_dated = has_year(text) || has_clock(text);
        opens_with_date(text) && has_year(text)
            || is_dated && breaks_at_address
            || text.ends_with('>') && has_address(text)
    };
    (last.saturating_sub(MAX_LINES - 1)..last)
        .rev()
        .take_while(|&at| is_unfinished(&lines[at]))
        .find(|&at| is_start(lines[at].text.trim()))
}

fn opens_with_date(text: &str) -> bool {
    let first = fold(text.split([' ', ',']).next().unwrap_or_default());
    first.starts_with(|c: char| c.is_ascii_digit()) || entries(ON).any(|word| word == first)
}

/// Whether `text` holds a mail address.
pub(super) fn has_address(text: &str) -> bool {
    text.split_whitespace()
        .any(|word| word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.')))
}

/// Whether `phrase` stands in `text` other than inside a word of a script that has capitals, and so spaces.
fn has_phrase(text: &str, phrase: &str) -> bool {
    let needs_spaces = phrase.starts_with(char::is_lowercase);
    text.match_indices(phrase).any(|(at, _)| {
        let is_inside = text[..at].ends_with(char::is_alphabetic)
            || text[at + phrase.len()..].starts_with(char::is_alphabetic);
        !(needs_spaces && is_inside)
    })
}
