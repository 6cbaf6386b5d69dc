//! Recognises the "X wrote:" line over a quotation.

use super::phrases::{COLONS, ON, RULES, WROTE, fold, has_clock, has_year, is_framed};
use super::plain::Line;

/// The most bytes in an attribution's line. Longer ones are prose.
const MAX_BYTES: usize = 320;
/// The most lines that an attribution is wrapped over.
const MAX_LINES: usize = 3;
/// The most words beside the verb when there is neither date nor address. More takes in the writer's own lead-ins.
const MAX_NAME_WORDS: usize = 5;
/// The most words in lower case, such as weekdays, months and prepositions, beside a date and an address.
const MAX_FILLER_WORDS: usize = 9;
/// The same beside a date alone, which a sentence of the writer's may have too.
const MAX_DATE_WORDS: usize = 4;
/// The same where a date and time alone are taken as ground to drop all that follows.
const MAX_CERTAIN_WORDS: usize = 2;

/// An attribution, found from its last line.
pub(super) struct Attribution {
    /// The index of its first line.
    pub start: usize,
    /// How many bytes of that line come before it, where the writer typed right in front of it.
    pub own_bytes: usize,
    /// Whether only a program would have written it, so that it counts even with no quotation after it.
    pub is_certain: bool,
}

/// The attribution that ends with line `last`, if there is one.
pub(super) fn ending_at(lines: &[Line], last: usize, quote_follows: bool) -> Option<Attribution> {
    let tail = lines[last].text.trim();
    if tail.len() > MAX_BYTES || !quote_follows && !tail.ends_with(COLONS) && !is_framed(tail) {
        return None;
    }
    let start = wrapped_start(lines, last).unwrap_or(last);
    let own_bytes = own_prefix(&lines[start].text);
    let mut text = lines[start].text[own_bytes..].trim().to_owned();
    lines[start + 1..=last].iter().for_each(|line| text.extend([" ", line.text.trim()]));
    let is_certain = certainty(&text, quote_follows)?;
    (quote_follows || is_certain).then_some(Attribution { start, own_bytes, is_certain })
}

/// Whether `text` is certainly an attribution or only likely one; `None` if it is none.
fn certainty(text: &str, quote_follows: bool) -> Option<bool> {
    let is_framed = is_framed(text) && text.ends_with(RULES);
    let text = text.trim_matches(RULES).trim();
    let (has_address, has_year, has_clock) = (has_address(text), has_year(text), has_clock(text));
    if !(quote_follows || has_year || is_framed) {
        return None;
    }
    let is_closed = is_framed || text.ends_with(COLONS);
    let folded = fold(text);
    let verb = WROTE.iter().find(|verb| has_phrase(&folded, verb));
    let is_verb = |word: &str| verb.is_some_and(|verb| verb.contains(fold(word).trim_end_matches(':')));
    let is_lower = |word: &&str| word.starts_with(char::is_lowercase);
    let words: Vec<_> = (text.split_whitespace())
        .filter(|word| word.contains(char::is_alphabetic) && !word.contains('@') && !is_verb(word))
        .collect();
    let lower_case = words.iter().copied().filter(is_lower).count();
    let ends_in_name = !words.last().is_some_and(is_lower);
    let is_attribution = match verb {
        _ if lower_case > MAX_FILLER_WORDS => false,
        // In any other language, a date and an address in brackets say enough.
        None => has_address && has_year && text.contains('>') && (is_closed || text.ends_with('>')),
        Some(verb) if !is_closed && !folded.trim_end_matches('.').ends_with(verb) => {
            has_address && text.ends_with('>')
        }
        Some(_) if has_year && (has_address || has_clock) => true,
        Some(_) if has_year || has_clock => lower_case <= 1 || ends_in_name && lower_case <= MAX_DATE_WORDS,
        Some(_) if has_address => lower_case <= 1,
        Some(_) => {
            is_closed
                && (words.len() == 1 || words.len() <= MAX_NAME_WORDS && lower_case <= 1 && ends_in_name)
        }
    };
    let is_stamped = has_clock && opens_with_date(text) && lower_case <= MAX_CERTAIN_WORDS;
    let is_addressed = has_address && (has_clock || verb.is_some());
    is_attribution.then_some(is_framed || is_closed && has_year && (is_addressed || is_stamped))
}

/// The length of what stands before the "On" of "Thanks! On 4 May 2004, ...".
fn own_prefix(line: &str) -> usize {
    if opens_with_date(line.trim_start()) || !has_year(line) {
        return 0;
    }
    let opens_date = |&at: &usize| {
        let mut words = line[at..].split(' ');
        words.next().is_some_and(|word| word.starts_with(char::is_uppercase) && ON.contains(&fold(word)))
            && words.take(3).any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
    };
    let at = line.match_indices(' ').map(|(at, _)| at + 1).find(opens_date).unwrap_or(0);
    line[..at].trim_end().trim_end_matches(RULES).len()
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
    first.starts_with(|c: char| c.is_ascii_digit()) || ON.contains(&first)
}

/// Whether `text` holds a mail address.
pub(super) fn has_address(text: &str) -> bool {
    text.split_whitespace()
        .any(|word| word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.')))
}

/// Whether `phrase` stands in `text` other than inside a word of a script that has capitals, and so spaces.
fn has_phrase(text: &str, phrase: &str) -> bool {
    let needs_spaces = phrase.starts_with(char::is_lowercase);
    text.contains(phrase)
        && text.match_indices(phrase).any(|(at, _)| {
            let is_inside = text[..at].ends_with(char::is_alphabetic)
                || text[at + phrase.len()..].starts_with(char::is_alphabetic);
            !(needs_spaces && is_inside)
        })
}
