//! Finds addresses, phone numbers and links in text.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

/// The digits of a phone number, from a local one to the longest that E.164 allows.
const PHONE_DIGITS: RangeInclusive<usize> = 7..=15;
/// The most characters between two digits of one number, as in `) - `.
const LONGEST_GAP: usize = 4;
/// The ends of a bare host that are longer than a country's.
const DOMAINS: [&str; 11] = ["com", "org", "net", "edu", "gov", "info", "biz", "app", "dev", "xyz", "online"];
/// File types that look like a country's domain.
const FILE_TYPES: [&str; 5] = ["gz", "js", "md", "sh", "ts"];

/// Something in a text that could tell who a person is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    /// An e-mail address.
    Address,
    /// A phone number.
    Phone,
    /// A link.
    Link,
}

impl Identity {
    /// What is shown in its place.
    pub fn placeholder(self) -> &'static str {
        ["[address]", "[phone]", "[link]"][self as usize]
    }
}

/// `text` with a placeholder for each address, phone number and link.
pub(crate) fn mask(text: &str) -> Cow<'_, str> {
    let (mut masked, mut done) = (String::new(), 0);
    for (place, identity) in find_identities(text) {
        masked.extend([&text[done..place.start], identity.placeholder()]);
        done = place.end;
    }
    if done == 0 { text.into() } else { (masked + &text[done..]).into() }
}

/// The byte ranges that [`mask`] replaces, in order and without overlap. One may span several tokens.
pub(crate) fn find_identities(text: &str) -> Vec<(Range<usize>, Identity)> {
    let mut found = Vec::new();
    // Most messages have no sign of any, which one pass without decisions shows.
    let bytes = text.as_bytes();
    let (mut at_sign, mut inner_stop, mut digit) = (false, false, false);
    for (&byte, &next) in bytes.iter().zip(bytes.get(1..).unwrap_or_default()) {
        at_sign |= byte == b'@';
        inner_stop |= (byte == b'.') & (next != b' ') | (byte == b':') & (next == b'/');
        digit |= byte.is_ascii_digit();
    }
    let is_ascii = text.is_ascii();
    if at_sign || !is_ascii {
        addresses(text, &mut found);
    }
    if inner_stop {
        links(text, &mut found);
    }
    if digit || !is_ascii {
        phones(text, &mut found);
    }
    found.sort_by_key(|(place, _)| place.start);
    found.dedup_by(|(later, _), (kept, _)| {
        let overlaps = later.start < kept.end;
        kept.end = if overlaps { kept.end.max(later.end) } else { kept.end };
        overlaps
    });
    found
}

type Found = Vec<(Range<usize>, Identity)>;

fn addresses(text: &str, found: &mut Found) {
    let within = |more: &'static str| move |c: char| c.is_alphanumeric() || more.contains(c);
    for (at, sign) in text.match_indices(['@', '＠']) {
        let start = text[..at].trim_end_matches(within("._%+-'=")).len();
        let rest = &text[at + sign.len()..];
        let host = &rest[..rest.len() - rest.trim_start_matches(within("._-")).len()];
        let host = host.trim_end_matches(['.', '_', '-']);
        // Spanish writes `amig@s`.
        if text[start..at].contains(char::is_alphanumeric) && host.trim_start_matches("s.").len() > 2 {
            found.push((start..at + sign.len() + host.len(), Identity::Address));
        }
    }
}

fn links(text: &str, found: &mut Found) {
    let mut next = 0;
    for chunk in text.split_inclusive(char::is_whitespace) {
        let start = next;
        next += chunk.len();
        if !chunk.bytes().any(|byte| matches!(byte, b'.' | b':')) {
            continue;
        }
        let chunk = chunk.trim_end();
        let closing = |c: char| ".,;:!?)]}>\"'»”’".contains(c);
        let body = chunk.trim_end_matches(closing);
        if let Some(at) = body.find("://") {
            let scheme = body[..at].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
            found.push((start + scheme..start + body.len(), Identity::Link));
        }
        if body.contains('.') {
            // The tokeniser tells a host from a missing space after a full stop.
            let hosts =
                langseam_core::tokenize(chunk).into_iter().filter(|token| is_link(&chunk[token.clone()]));
            found.extend(hosts.map(|token| (start + token.start..start + token.end, Identity::Link)));
        }
    }
}

fn is_link(token: &str) -> bool {
    let token = token.to_lowercase();
    let host = token.split(['/', ':', '?', '#', '\'', '’']).next().unwrap_or_default();
    let is_domain = |last: &str| {
        let letters = last.len() > 1 && last.bytes().all(|byte| byte.is_ascii_lowercase());
        let country = last.len() == 2 && !FILE_TYPES.contains(&last);
        letters && (country || DOMAINS.contains(&last) || token[host.len()..].starts_with('/'))
    };
    let named = host.rsplit_once('.').is_some_and(|(name, last)| !name.is_empty() && is_domain(last));
    !host.contains('@') && (named || host.starts_with("www."))
}

/// Whether a character may stand between a number's digits. Chat exports put direction marks there too.
fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '-' | '.' | '/' | '(' | ')' | '\u{a0}' | '\u{2009}'..='\u{2015}' | '\u{202a}'..='\u{202f}')
}

fn phones(text: &str, found: &mut Found) {
    let (mut groups, mut next) = (Vec::<Range<usize>>::new(), 0);
    while let Some(start) = text[next..].find(char::is_numeric).map(|at| next + at) {
        let joined = groups.last().is_some_and(|last| {
            let gap = &text[last.end..start];
            gap.chars().all(is_gap) && gap.chars().count() <= LONGEST_GAP
        });
        if !joined {
            numbers(text, &groups, found);
            groups.clear();
        }
        next = text.len() - text[start..].trim_start_matches(char::is_numeric).len();
        groups.push(start..next);
    }
    numbers(text, &groups, found);
}

/// Adds the phone numbers among neighbouring groups of digits, which may hold dates too.
fn numbers(text: &str, groups: &[Range<usize>], found: &mut Found) {
    let (mut from, mut at) = (0, 0);
    while at < groups.len() {
        // A date inside a number, as in `06.12.34.56.78`, is part of it.
        let date = if at == 0 || text[groups[at - 1].end..groups[at].start] == *" " {
            date(text, &groups[at..])
        } else {
            0
        };
        let international = text[..groups[from].start].ends_with('+');
        if date > 0 && !international {
            found.extend(phone(text, &groups[from..at]));
            from = at + date;
        }
        at += date.max(1);
    }
    found.extend(phone(text, &groups[from..]));
}

/// How many groups at the start are a date or a range of years.
fn date(text: &str, groups: &[Range<usize>]) -> usize {
    let gap = |at: usize| groups.get(at + 1).map(|next| &text[groups[at].end..next.start]);
    let count = 1 + (0..3).take_while(|&at| gap(at).is_some_and(|gap| gap != " ")).count();
    let within = |at: usize, digits: usize, range: RangeInclusive<u32>| {
        groups[at].len() <= digits
            && text[groups[at].clone()].parse().is_ok_and(|value| range.contains(&value))
    };
    let (year, day) = (|at| within(at, 4, 1800..=2099), |at| within(at, 2, 1..=31));
    let is_date = match count {
        2 => year(0) && year(1),
        3 => gap(0) == gap(1) && day(1) && (year(0) && day(2) || day(0) && (year(2) || within(2, 2, 0..=99))),
        _ => false,
    };
    if is_date { count } else { 0 }
}

fn phone(text: &str, groups: &[Range<usize>]) -> Option<(Range<usize>, Identity)> {
    let (start, end) = (groups.first()?.start, groups.last()?.end);
    let digits: usize = groups.iter().map(|group| text[group.clone()].chars().count()).sum();
    // Too many digits in one group are an id, but in several they may be two numbers.
    let fits = PHONE_DIGITS.contains(&digits) || digits > *PHONE_DIGITS.end() && groups.len() > 1;
    let before = &text[..start];
    let before = before.strip_suffix('+').unwrap_or(before);
    let before = before.strip_suffix('(').filter(|_| text[start..end].contains(')')).unwrap_or(before);
    fits.then_some((before.len()..end, Identity::Phone))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn addresses_numbers_and_links_are_masked() {
        for (text, masked) in [
            ("an Ana <ana.b+x@example.org>.", "an Ana <[address]>."),
            ("мила@пример.бг, root@localhost", "[address], [address]"),
            ("+49 170 555 0123, (305) 555-0142 or 555-0142.", "[phone], [phone] or [phone]."),
            ("\u{202a}+1 (305) 555\u{2011}0142\u{202c}", "\u{202a}[phone]\u{202c}"),
            ("06.12.10.11.12 und 030/5550123 und ٠٥٥٥٠١٢٣٤٥", "[phone] und [phone] und [phone]"),
            ("am 28.01.2024 0170 5550123 0170 5550124", "am 28.01.2024 [phone]"),
            ("(https://example.org/a?b=ana@example.org), www.example.bg", "([link]), [link]"),
            ("see example.com/ana or\u{a0}example.de!", "see [link] or\u{a0}[link]!"),
            ("mail/ana@example.org/1.eml:3", "mail/[address]/1.eml:3"),
        ] {
            assert_eq!(mask(text), masked);
        }
    }

    #[test]
    fn dates_files_and_words_stay() {
        for text in [
            "2024-01-28T15:30:00, 2024-01-28 15:30, 28/01/2024, 1.2.24 10:15, 1990-1995",
            "amig@s, @ana, z.B. 3.14 or 123456, 1234567890123456789",
            "corpus/a.txt:3 b.txt.gz:12 herring1.cha",
        ] {
            assert_eq!(mask(text), text);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_is_found_slices_the_text_in_order(text in "(ab|я|@|＠|\\.|de|://|12|2024|[ ()+\n\u{a0}-]){0,30}") {
            let mut done = 0;
            for (place, _) in find_identities(&text) {
                prop_assert!(done <= place.start && text.get(place.clone()).is_some_and(|part| !part.is_empty()));
                done = place.end;
            }
        }
    }
}
